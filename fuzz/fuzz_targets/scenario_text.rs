//! Any text is refused at one of its lines, or holds scenarios that survive being written, read and checked.
#![no_main]

use std::time::Duration;

use cardnim::{Scenario, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Scenario::parse(text) {
        Ok(scenarios) => {
            for scenario in scenarios {
                let written = scenario.to_string();
                let read_back =
                    Scenario::parse(&written).unwrap_or_else(|error| panic!("{error}\n{written}"));
                // A second reader's opinion. Numbers too large for it are no fault of the text.
                if let Ok(plain) = serde_yaml::from_str::<serde_yaml::Value>(&written) {
                    assert_eq!(plain["name"].as_str(), Some(scenario.name()), "{written}");
                }
                assert_eq!(read_back.iter().map(Scenario::to_string).collect::<Vec<_>>(), [written]);
                assert_eq!(read_back[0].name(), scenario.name());

                let mut solver = Solver::new().with_threads(1).with_memory(16 << 20);
                let report = solver
                    .within(Duration::from_millis(20), |solver| scenario.check_with(solver))
                    .to_string();
                assert!(!report.contains("THE ENGINES DISAGREE"), "{report}");
            }
        }
        Err(error) => {
            let lines = 1..=text.split(['\n', '\r']).count();
            assert!(error.line().is_some_and(|line| lines.contains(&line)), "{error:?}");
            assert!(!error.cause().contains(char::is_control), "{error:?}");
        }
    }
});
