//! The judge as a contest server, against the mock bot.

use std::collections::HashSet;
use std::net::TcpListener;

use serde_json::json;

use crate::common::{BINARY, Folder, Run};
use crate::judge::{assert_says, judge, judge_in, only_failure, python, shell};

const HABITS: [(&str, &str); 6] = [
    ("tcp", "bare"),
    ("tcp", "newline"),
    ("tcp", "eager"),
    ("http", "json"),
    ("http", "form"),
    ("http", "query"),
];
const ONE_OF_EACH: [(&str, &str); 2] = [HABITS[0], HABITS[3]];
const TEN_STONES: &str = "--suite none --position 10 1..5 1..5";

fn mock_in(folder: &Folder, (protocol, habit): (&str, &str), strategy: &str, options: &str) -> Run {
    let bot = python(&format!("tests/judge/mocks/bot.py {habit} {strategy} {{port}}"));
    judge_in(folder, &format!("--json --protocol {protocol} {options}"), &bot)
}

fn mock(habit: (&str, &str), strategy: &str, options: &str) -> Run {
    mock_in(&Folder::new(), habit, strategy, options)
}

#[test]
fn a_right_bot_passes_in_either_seat_whatever_its_habits() {
    for habit in HABITS {
        // The second player wins the one with 5 stones. The last needs a card of two digits.
        let run =
            mock(habit, "right", &format!("{TEN_STONES} --position 5 1..3 1..3 --position 11 1..11 1..11"));
        assert_eq!((run.status, &run.json()["judged"]), (0, &9.into()), "{habit:?}: {}", run.transcript());
    }
}

#[test]
fn the_first_move_that_throws_the_win_away_is_named_and_saved() {
    for habit in ONE_OF_EACH {
        let folder = Folder::new();
        let failure =
            only_failure(&mock_in(&folder, habit, "late-slip", &format!("{TEN_STONES} --save bot.yaml")));
        assert_eq!((&failure["verdict"], &failure["reply"]), (&"win-thrown-away".into(), &"move 1".into()));
        assert_eq!(
            (&failure["position"], &failure["confirmed"]),
            (&"4 1,2,3,5 1,3,4,5".into(), &true.into())
        );
        assert_eq!(
            failure["game"],
            json!({ "opening": "10 1,2,3,4,5 1,2,3,4,5", "seat": 1, "moves": [4, 2] })
        );
        assert_says(&failure["explanation"], "can force a win with 2, but 1 throws it away");
        assert_eq!(folder.cardnim("check bot.yaml").status, 0);
        let saved = folder.read("bot.yaml");
        let again = only_failure(&mock_in(&folder, habit, "late-slip", "--suite bot.yaml --save bot.yaml"));
        assert_eq!((&again["game"], folder.read("bot.yaml")), (&failure["game"], saved));
        assert_eq!(mock_in(&folder, habit, "right", "--suite bot.yaml").json()["suites"][0]["passed"], 4);
    }
}

#[test]
fn the_other_verdicts_stay_apart() {
    for habit in ONE_OF_EACH {
        for (strategy, verdict, clue) in [
            ("illegal", "illegal-move", "not in Alice's hand"),
            ("words", "unreadable-reply", "whole number"),
            ("crash", "crash", "out of cheese"),
        ] {
            let failure = only_failure(&mock(habit, strategy, TEN_STONES));
            assert_eq!(failure["verdict"], verdict, "{habit:?}");
            assert_says(&failure["explanation"], clue);
        }
    }
}

#[test]
fn a_bot_that_never_joins_times_out_with_a_hint() {
    for protocol in ["tcp", "http"] {
        let run =
            judge(&format!("--json --protocol {protocol} --port 0 --timeout 0.1"), &shell("exec sleep 600"));
        let failure = only_failure(&run);
        assert_eq!(failure["verdict"], "timeout");
        assert_says(&failure["explanation"], "never joined the game");
    }
}

#[test]
fn the_defence_varies() {
    let folder = Folder::new();
    assert_eq!(mock_in(&folder, HABITS[3], "right", "--suite none --position 24 1..7 1..7").status, 0);
    let log = String::from_utf8(folder.read("games.log")).unwrap();
    // The bot is second, so it holds every card only at its first move.
    let first_moves: HashSet<_> =
        log.lines().filter(|line| line.contains(" [1, 2, 3, 4, 5, 6, 7] [")).collect();
    assert!(first_moves.len() > 1, "{log}");
}

/// The bot after a pause, as a JVM's start takes.
fn slow_to_start(habit: (&str, &str), strategy: &str) -> Run {
    let mut command = ["sh", "-c", r#"sleep 1; exec "$@""#, "sh"].map(str::to_owned).to_vec();
    command.extend(python(&format!("tests/judge/mocks/bot.py {} {strategy} {{port}}", habit.1)));
    judge(&format!("--json --protocol {}", habit.0), &command)
}

#[test]
fn a_bot_that_is_slow_to_start_and_right_only_at_first_fails_with_no_flag() {
    let run = slow_to_start(HABITS[1], "first-move");
    assert_eq!((run.status, &run.json()["failures"][0]["verdict"]), (1, &"win-thrown-away".into()));
    assert!(run.json()["failures"][0]["game"]["moves"].as_array().unwrap().len() >= 2);
}

#[test]
#[ignore = "it sleeps for over two minutes, so .ci/slow has it"]
fn a_right_bot_that_is_slow_to_start_passes_with_no_flag() {
    let run = slow_to_start(HABITS[1], "right");
    assert_eq!((run.status, &run.json()["judged"]), (0, &126.into()), "{}", run.transcript());
}

#[test]
fn what_a_time_limit_cuts_short_is_not_passed() {
    let folder = Folder::new();
    let options = format!("{TEN_STONES} --time-limit 2 --junit j.xml");
    let run = mock_in(&folder, HABITS[1], "stall", &options);
    let (json, xml) = (run.json(), String::from_utf8(folder.read("j.xml")).unwrap());
    assert_eq!((run.status, &json["ok"], &json["complete"]), (3, &false.into(), &false.into()));
    let suite = ["status", "passed", "ended_early"].map(|key| json["suites"][0][key].clone());
    assert_eq!(json!(suite), json!(["incomplete", 0, 1]));
    assert_says(xml, "<error message=\"incomplete: 0 of 3 games passed, 3 not played within --time-limit");
    let line = judge("--time-limit 0.1", &shell("exec sleep 600"));
    assert_eq!(line.status, 3);
    assert_says(line.stdout, "not reached within --time-limit");
}

#[test]
fn a_scenario_that_no_server_can_set_up_is_left_out_and_no_pass() {
    let folder = Folder::new();
    folder.write("a.yaml", "name: midgame\nposition: 4 1,2 3\nexpect: {winner: Alice}");
    let run = judge_in(&folder, "--protocol http --suite a.yaml --position 2/1", &[BINARY, "bot"]);
    assert_eq!(run.status, 3, "{}", run.transcript());
    assert_says(&run.stdout, "left out: a.yaml:1: a contest game starts with two hands of 1..k");
    assert_says(&run.stdout, "3 of 3 games passed");
}

#[test]
fn a_port_in_use_is_bad_usage() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let run = judge(&format!("--protocol tcp --port {port}"), &["true"]);
    assert_eq!(run.status, 2);
    assert_says(run.stderr, &format!("cannot listen on port {port}"));
}
