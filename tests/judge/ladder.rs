//! The suite that measures reach.

use std::process::Command;
use std::time::Duration;

use cardnim::judge::{Judge, Reply, Suite};
use cardnim::{Seat, Solver};
use serde_json::{Value, json};

use crate::common::{BINARY, Folder};
use crate::judge::tournament::{play, rows};
use crate::judge::{ORACLE, ROOT, assert_says, enter, entrant, judge, only_failure, python, shell};

/// Right below 20 stones, which is all of the first two rungs, and then it does what `beyond` says.
fn up_to_20_stones(beyond: &str) -> String {
    format!(
        r#"while read pile hands; do [ $pile -lt 20 ] && echo $pile $hands | "$0" oracle || {beyond}; done"#
    )
}

#[test]
fn a_program_climbs_until_it_is_too_slow_and_that_is_no_failure() {
    let script = up_to_20_stones("sleep 600");
    let run = judge("--json --suite ladder --position 1/1 --timeout 2", &shell(&script));
    let json = run.json();
    assert_eq!((run.status, &json["complete"], &json["failures"]), (0, &true.into(), &json!([])), "{json}");
    assert_eq!([&json["reach"]["rung"], &json["reach"]["of"]], [2, 20]);
    assert_eq!(rows(&json["reach"]["rungs"], &["result"]), json!([["passed"], ["passed"], ["too slow"]]));
    assert_eq!(
        rows(&json["suites"], &["name", "status"]),
        json!([["ladder", "passed"], ["position", "passed"]])
    );
}

#[test]
fn a_wrong_answer_on_the_way_is_a_failure() {
    let run = judge("--suite ladder --shrink-time 0.001", &shell(&up_to_20_stones("echo loss")));
    assert_eq!(run.status, 1);
    assert_says(&run.stdout, "rung  stones  passed");
    assert_says(&run.stdout, "FAILED  ladder  reached rung 2 of 20");
}

#[test]
fn a_climb_that_checks_nothing_or_is_cut_short_is_no_pass() {
    let mute = judge("--json --suite ladder --timeout 0.1", &shell("cat > /dev/null; echo win"));
    assert_eq!((mute.status, &mute.json()["reach"]["rung"]), (3, &0.into()));
    assert_eq!(judge("--suite ladder --time-limit 1", &shell(&up_to_20_stones("sleep 600"))).status, 3);
}

#[test]
fn a_function_stops_after_its_first_slow_call() {
    let (mut solver, time) = (Solver::new(), Duration::from_secs(1));
    let report = Judge::new().with_suites([Suite::Ladder]).with_ladder_time(time).run(|position| {
        std::thread::sleep(if position.pile().get() >= 20 { time } else { Duration::ZERO });
        Reply::from(solver.winning_move(position, Seat::FIRST).unwrap())
    });
    report.assert_ok();
    assert_eq!(report.reach(), Some(2));
}

#[test]
fn a_bot_climbs_by_its_games() {
    let run = judge("--json --protocol http --suite ladder", &python("tests/judge/mocks/bot.py json greedy"));
    assert_eq!(
        (&only_failure(&run)["verdict"], &run.json()["reach"]["rung"]),
        (&"win-thrown-away".into(), &0.into())
    );
    let bot = [BINARY, "bot", "--", "sh", "-c", &up_to_20_stones("sleep 600"), BINARY];
    let run = judge("--json --protocol http --suite ladder --timeout 3", &bot);
    assert_eq!((run.status, &run.json()["reach"]["rung"]), (0, &2.into()), "{}", run.transcript());
}

#[test]
fn in_a_grade_each_rung_is_a_group_and_guessing_climbs_none() {
    let entrants = ["sparring:0", "sparring:60", "sparring:200"].map(String::from);
    let json = enter(&Folder::new(), "grade --json --suite ladder --shrink-time 0.001", &entrants).json();
    let reach = |one: &Value| json!([one["reach"]["rung"], one["score"]]);
    assert_eq!(
        Value::from_iter(json["entrants"].as_array().unwrap().iter().map(reach)),
        json!([[0, 0.0], [5, 0.25], [10, 0.5]])
    );
}

#[test]
fn a_solver_is_told_its_time() {
    let checks =
        |times: &str| format!(r#"[ "$CARDNIM_TIMEOUT $CARDNIM_CLOCK" = "{times}" ] && exec "$0" oracle"#);
    assert_eq!(judge("--suite none --position 1/1 --timeout 7.5", &shell(&checks("7.5 "))).status, 0);
    let json = play(&[entrant("a=", &shell(&checks("30 30"))), "cardnim".into()], "--opening 5/3 --clock 30");
    assert_eq!(rows(&json["standings"], &["forfeits"]), json!([[0], [0]]));
}

/// Builds a solver that is limited to as many positions as its argument says.
fn limited(folder: &Folder) -> String {
    let (source, built) = (format!("{ROOT}/tests/judge/mocks/limited.cpp"), folder.path("limited"));
    assert!(Command::new("c++").args(["-O2", &source, "-o"]).arg(&built).status().unwrap().success());
    built.display().to_string()
}

fn reach(options: &str, command: &[&str]) -> u64 {
    judge(&format!("--json --suite ladder {options}"), command).json()["reach"]["rung"].as_u64().unwrap()
}

#[test]
#[ignore = "it needs g++, which .ci/slow installs"]
fn a_solver_that_looks_at_more_positions_climbs_higher_and_100000_are_too_few_for_contest() {
    let folder = Folder::new();
    let limited = limited(&folder);
    let rungs = ["1000", "100000", "10000000"]
        .map(|limit| reach("--timeout 600 --shrink-time 0.001", &[&limited, limit]));
    assert!(0 < rungs[0] && rungs[0] < rungs[1] && rungs[1] < rungs[2] && rungs[2] < 16, "{rungs:?}");
    assert_eq!(judge("--suite contest --shrink-time 0.001", &[&*limited, "100000"]).status, 1);
    let bot = [BINARY, "bot", "--", &limited, "100000"];
    assert_eq!(judge("--protocol http --suite contest", &bot).status, 1);
}

#[test]
#[ignore = "it takes minutes, so .ci/slow has it"]
fn at_length_ours_tops_the_ladder_and_the_usual_tournament_ranks_the_others() {
    assert_eq!(reach("--timeout 600 --solver-timeout 600", ORACLE), 20);
    let folder = Folder::new();
    let limited = limited(&folder);
    let mut entrants = Vec::from(
        ["1000", "100000", "10000000"].map(|limit| entrant(&format!("{limit}="), &[&*limited, limit])),
    );
    entrants.push("cardnim".into());
    let expected = json!([[1, "cardnim"], [2, "10000000"], [3, "100000"], [4, "1000"]]);
    assert_eq!(rows(&play(&entrants, "")["standings"], &["place", "name"]), expected);
}
