//! Any text is refused with a printable message, or is a position that prints and reads back unchanged.
#![no_main]

use cardnim::{HouseRules, Position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Position>() {
        Ok(position) => {
            assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
            // A request of the line protocol leaves the rules to its reader.
            let request: Position = format!("{position:#}").parse().expect("a request is a position");
            assert_eq!(request.rules(), HouseRules::default());
            assert_eq!(request.under(position.rules()), Ok(position));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
});
