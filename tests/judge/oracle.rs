//! `oracle`.

use crate::common::Folder;
use crate::judge::assert_says;

#[test]
fn every_line_gets_one_reply() {
    let too_long = format!("1 {}1 1", "1,".repeat(600_000));
    let exchanges = [
        ("\u{feff}10 1..5 1..5", "win 4"),
        ("5 1,2,3 1-3\r", "loss"),
        ("10/5", "win 4"),
        ("", "error "),
        ("100 25", "error "),
        // No card fits, though the first player is also the only one left in the second.
        ("5 9 2", "loss"),
        ("1 - -", "loss"),
        ("\u{1b}\u{2028} 1 1", "error "),
        (&too_long, "error the line is over the limit"),
        ("2 1,3 1 1", "loss"),
        ("3 1,5 9", "win 1"),
    ];
    let input = exchanges.map(|(request, _)| request).join("\n");
    let run = Folder::new().cardnim_with(&["oracle"], &input);
    assert_eq!((run.status, run.stdout.lines().count()), (2, exchanges.len()), "{}", run.transcript());
    for (reply, (_, expected)) in run.stdout.lines().zip(exchanges) {
        assert!(
            reply == expected || (expected.starts_with("error") && reply.starts_with(expected)),
            "{reply}"
        );
    }
}

#[test]
fn giving_up_is_an_error_and_never_a_guess() {
    let args = ["oracle", "--engine", "reference", "--timeout", "0.01"];
    let run = Folder::new().cardnim_with(&args, "300 1..30 1..30\n5 9 2\n");
    assert_eq!(run.status, 3);
    assert_says(run.stdout, "error gave up at the time limit (see --timeout)\nloss\n");
}
