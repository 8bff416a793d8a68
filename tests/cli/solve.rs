use serde_json::json;

use crate::cli::transcripts;
use crate::common::cardnim;

#[test]
fn json_has_the_promised_keys() {
    let solve = |question: &str| cardnim(&format!("solve {question} --engine retrograde --json")).json();
    assert_eq!(
        solve("10 1..5 1..5"),
        json!({"winner": "Alice", "mover": "Alice", "move": 4, "over": false, "engine": "retrograde"})
    );
    assert_eq!(
        solve("2 1,3 1 1 --names A,B,C --team a,c --all-moves"),
        json!({"winner": null, "mover": "A", "move": 3, "over": false, "engine": "retrograde", "winning_moves": [3], "team_wins": true})
    );
    assert_eq!(
        solve("5 1..3 1..3 --after 1,3,Alice:2 --all-moves"),
        json!({"winner": "Bob", "mover": null, "move": null, "over": true, "engine": "retrograde", "winning_moves": []})
    );
}

#[test]
fn at_status_2_or_3_json_has_only_the_error() {
    for (arguments, status) in [
        ("0 1 1", 2),
        ("10 1 1 --engine oracle", 2),
        ("200 1..25 1..25 --engine retrograde --memory 1M", 3),
        ("200 1..25 1..25 --engine reference --timeout 0.01", 3),
    ] {
        let run = cardnim(&format!("solve {arguments} --json"));
        assert_eq!(run.status, status, "{arguments}");
        assert_eq!(run.json().as_object().unwrap().keys().collect::<Vec<_>>(), ["error"]);
    }
}

#[test]
fn text_restates_the_position() {
    insta::assert_snapshot!(transcripts(&[
        "solve 100 25 25",
        "solve 10 1..5 1-5 --after 4,Bob:2",
        "solve 5 9 - 2 3 --team Dave",
        "solve 9 1,2 1 --all-moves",
        "solve 5 1..3 1..3 --after 3,2 --team Alice",
    ]));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    insta::assert_snapshot!(transcripts(&[
        "solve 100 25",
        "solve 100",
        "solve ten 1..5 5..1 1,,2",
        "solve -3 1 1",
        "solve 1000000001 1 1",
        "solve 10 1..1000000000 99999999999999999999999",
        "solve 10 1 1 1 1 1 1 1 1 1",
        "solve 10 1..5 1..5 --after 4,6",
        "solve 10 1..5 1..5 --after Bob:4",
        "solve 10 1..5 1..5 --after 4,x",
        "solve 10 1..5 1..5 --names Ann",
        "solve 10 1..5 1..5 --names Ann,ann",
        "solve 10 1..5 1..5 --team Carol",
        "solve 10 1..5 1..5 --memory lots",
        "solve 10 1..5 1..5 --timeout 0",
        "solve 200 1..25 1..25 --engine retrograde --memory 1.5GiB --threads 1",
    ]));
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        let run = cardnim(&format!("completions {shell}"));
        assert!(run.status == 0 && run.stdout.contains("all-moves"), "{shell}");
    }
}

#[test]
fn a_usage_error_shows_invisible_characters() {
    for line in
        ["solve 5 1..3 1..3 --engine a\u{202e}b", "solve 5 1..3 1..3 --a\u{202e}b", "a\u{202e}b --json"]
    {
        let text = crate::common::cardnim(line).transcript();
        assert!(text.contains(r"a\u{202e}b") && !text.contains('\u{202e}'), "{text}");
    }
}
