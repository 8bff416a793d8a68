//! `grade`.

use serde_json::{Value, json};

use crate::common::{BINARY, Folder, Run};
use crate::judge::{FEW, ORACLE, assert_says, enter, entrant, python, shell};

const GUESSERS: [&str; 11] = [
    "win",
    "loss",
    "last-stone",
    "count",
    "sum",
    "remainder",
    "coin",
    "largest",
    "smallest",
    "middle",
    "random",
];

pub fn grade_in(folder: &Folder, entrants: &[String], options: &str) -> Run {
    enter(folder, &format!("grade {options}"), entrants)
}

fn grade(entrants: &[String], options: &str) -> Vec<Value> {
    let run = grade_in(&Folder::new(), entrants, &format!("--json {options}"));
    assert_eq!((run.status, &run.json()["complete"]), (0, &true.into()), "{}", run.transcript());
    run.json()["entrants"].as_array().unwrap().clone()
}

fn score(entrant: &Value) -> f64 {
    entrant["score"].as_f64().unwrap()
}

fn failed_groups(entrant: &Value) -> Vec<&str> {
    let failed = entrant["groups"].as_array().unwrap().iter().filter(|group| group["passed"] == false);
    failed.map(|group| group["name"].as_str().unwrap()).collect()
}

#[test]
fn a_guesser_passes_no_group() {
    let mut entrants =
        Vec::from(GUESSERS.map(|name| {
            entrant(&format!("{name}="), &python(&format!("tests/judge/mocks/guesser.py {name}")))
        }));
    entrants.push("sparring:0".into());
    for options in ["--suite openings midgames any multiplayer contest", "--suite any multiplayer --seed 107"]
    {
        for one in grade(&entrants, &format!("{options} --shrink-time 0.001")) {
            assert_eq!(score(&one), 0.0, "{options}: {} {}", one["name"], one["groups"]);
        }
    }
}

#[test]
fn a_solver_with_one_slip_keeps_the_groups_that_do_not_show_it() {
    let solvers =
        ["examples/solver.py", "examples/mistakes/repeats_dropped.py", "tests/judge/mocks/fragile.py"];
    let entrants = solvers.map(|file| entrant(&format!("{file}="), &python(file)));
    let options = "--suite any openings midgames --shrink-time 0.001";
    let mut grades = grade(&entrants, options);
    // It hangs where the other crashes, and that must not use up the time of the later groups.
    let hangs = entrant("hangs=", &shell(r#"sed -u '/ -$/d' | "$0" oracle"#));
    grades.extend(grade(&[hangs], &format!("{options} --timeout 2")));
    let empty = vec!["short or empty hands"];
    assert_eq!(
        Vec::from_iter(grades.iter().map(failed_groups)),
        [vec![], vec!["repeated cards"], empty.clone(), empty]
    );
    assert_eq!(Vec::from_iter(grades.iter().map(score)), [1.0, 0.8571, 0.8571, 0.8571]);
    assert!(grades[0]["smallest_failure"].is_null() && grades[0]["passed"] == grades[0]["total"]);
}

#[test]
fn a_program_is_started_again_for_the_next_group_after_it_fails() {
    let failing = |how: &str| {
        let script =
            format!(r#"read line; [ "$line" = "1 1 1" ] && {how}; {{ echo "$line"; cat; }} | "$0" oracle"#);
        entrant(&format!("{}=", &how[..4]), &shell(&script))
    };
    let grades = grade(
        &[failing("exit 1"), failing("echo log"), failing("sleep 600")],
        "--suite openings --timeout 1 --shrink-time 0.001",
    );
    for (one, verdict) in grades.iter().zip(["crash", "unreadable-reply", "timeout"]) {
        assert_eq!(
            [&one["smallest_failure"]["verdict"], &one["smallest_failure"]["position"]],
            [verdict, "1 1 1"]
        );
        assert_eq!((failed_groups(one), score(one)), (vec!["small openings"], 0.5));
    }
}

#[test]
fn positions_that_one_constant_reply_passes_are_refused() {
    for (positions, reply) in
        [("10/5", "`win`"), ("5/3 --position 3/2", "`loss`"), ("10/5 --position 9/5", "`move 4`")]
    {
        let run =
            grade_in(&Folder::new(), &["cardnim".into()], &format!("--suite none --position {positions}"));
        assert_eq!((run.status, run.stdout.as_str()), (2, ""));
        assert_says(run.stderr, &format!("a program that always replies {reply} would pass"));
    }
    let bot = [entrant("own=http:", &[BINARY, "bot"])];
    assert_says(grade_in(&Folder::new(), &bot, "--suite none --position 3/3").stderr, "always plays its");
}

#[test]
fn beside_a_suite_such_positions_join_its_last_group() {
    let script = r#"sed -u 's/^3[0-9][0-9] .*/1 2 1/' | "$0" oracle"#;
    let entrants = [entrant("a=", &shell(script)), "cardnim".into(), "b=yes win".into()];
    let grades = grade(&entrants, "--position 310 310 1 --shrink-time 60");
    assert_eq!(Vec::from_iter(grades.iter().map(score)), [0.75, 1.0, 0.0]);
    assert_eq!(failed_groups(&grades[0]), ["large midgames and position"]);
    let failure = &grades[0]["smallest_failure"];
    assert!(
        failure["found_at"] == "310 310 1" && failure["position"].as_str().unwrap().starts_with("300 "),
        "{failure}"
    );
}

#[test]
fn the_time_limit_ends_a_slow_program_in_the_midst_of_a_reply() {
    let grades = grade(&[entrant("a=", &shell("exec sleep 600"))], "--time-limit 0.1");
    assert_eq!([&grades[0]["failed"], &grades[0]["not_reached"]], [&0.into(), &grades[0]["total"]]);
    assert_eq!((score(&grades[0]), &grades[0]["suites"][1]["status"]), (0.0, &"incomplete".into()));
}

#[test]
fn the_grades_are_the_same_however_many_run_at_once() {
    let names = ["cache_without_turn", "empty_hand", "repeats_dropped"];
    let entrants =
        names.map(|name| entrant(&format!("{name}="), &python(&format!("examples/mistakes/{name}.py"))));
    let [alone, together] = [1, 3].map(|jobs| {
        let grades = grade(&entrants, &format!("--suite any --shrink-time 0.001 --jobs {jobs}"));
        Vec::from_iter(grades.iter().map(|one| json!([one["name"], one["groups"]])))
    });
    assert_eq!(alone, together);
}

#[test]
fn bots_are_graded_on_games() {
    let mock = |name: &str| {
        entrant(&format!("{name}=http:"), &python(&format!("tests/judge/mocks/bot.py json {name}")))
    };
    let entrants = [
        entrant("own=http:", &[BINARY, "bot", "--", BINARY, "oracle"]),
        mock("late-slip"),
        mock("greedy"),
        entrant("line=", ORACLE),
    ];
    let grades = grade(
        &entrants,
        "--suite none --position 10 1..5 1..5 --position 24 1..7 1..7 --position 3 1..3 1..3",
    );
    let scores = Vec::from_iter(grades.iter().map(score));
    assert_eq!(scores, [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(grades[1]["smallest_failure"]["verdict"], "win-thrown-away");
    assert_says(&grades[1]["repeat"][0], "cardnim judge --protocol http --suite none --position ");
    assert_says(grade_in(&Folder::new(), &entrants, "--suite any").stderr, "cannot set up the suite `any`");
}

#[test]
fn what_the_judge_cannot_solve_is_left_out_and_said() {
    let (folder, entrants) = (Folder::new(), [entrant("a=", ORACLE)]);
    let options = "--json --suite none --engine retrograde --memory 64M --position 300 1..30 1..30";
    assert_eq!(grade_in(&folder, &entrants, options).status, 3);
    let run = grade_in(&folder, &entrants, &format!("{options} --position 5 1..3 1..3 --position 10/5"));
    assert_says(&run.stderr, "cannot solve 300 1..30 1..30, so it is left out");
    assert_eq!((run.status, &run.json()["complete"]), (3, &false.into()));
    assert_eq!(
        (run.json()["left_out"].as_array().unwrap().len(), &run.json()["entrants"][0]["total"]),
        (1, &2.into())
    );
}

#[test]
fn a_scenario_that_cannot_be_asked_leaves_the_grades_incomplete() {
    let options = format!("--json {FEW} --suite {}/fixtures/variants/cash.yaml", crate::judge::ROOT);
    let run = grade_in(&Folder::new(), &[entrant("a=", ORACLE)], &options);
    assert_eq!((run.status, &run.json()["complete"]), (3, &false.into()));
    assert_says(&run.json()["gaps"][0], "cash.yaml:1: this scenario is about the cash game");
}
