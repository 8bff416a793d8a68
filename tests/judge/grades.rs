//! `grade`.

use serde_json::Value;

use crate::common::{BINARY, Folder, Run};
use crate::judge::gallery::MISTAKES;
use crate::judge::{ORACLE, assert_says, entrant, python, shell};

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
    let mut args = vec!["grade"];
    args.extend(entrants.iter().flat_map(|entrant| ["--entrant", entrant]).chain(options.split_whitespace()));
    folder.cardnim_with(&args, "")
}

fn grade(entrants: &[String], options: &str) -> Vec<Value> {
    let run = grade_in(&Folder::new(), entrants, &format!("--json {options}"));
    assert_eq!((run.status, &run.json()["complete"]), (0, &true.into()), "{}", run.transcript());
    run.json()["entrants"].as_array().unwrap().clone()
}

fn score(entrant: &Value) -> f64 {
    entrant["score"].as_f64().unwrap()
}

#[test]
fn each_mistake_ranks_below_a_right_solver_and_above_every_guesser() {
    let mut entrants = vec![entrant("right=", &python("examples/solver.py"))];
    entrants
        .extend(MISTAKES.map(|(name, ..)| {
            entrant(&format!("{name}="), &python(&format!("examples/mistakes/{name}.py")))
        }));
    entrants.extend(
        GUESSERS.map(|name| {
            entrant(&format!("{name}="), &python(&format!("tests/judge/mocks/guesser.py {name}")))
        }),
    );
    for options in ["--suite any", "--suite any --seed 107", "--suite openings midgames any --seed 8"] {
        let grades = grade(&entrants, &format!("{options} --shrink-time 0.001"));
        let shown = Value::from_iter(grades.iter().map(|one| format!("{} {}", one["name"], one["score"])));
        let (mistakes, guessers) = grades[1..].split_at(MISTAKES.len());
        assert!(score(&grades[0]) == 1.0 && grades[0]["smallest_failure"].is_null());
        assert!(mistakes.iter().all(|one| (0.15..0.9).contains(&score(one))), "{options}: {shown}");
        assert!(guessers.iter().all(|one| score(one) < 0.1), "{options}: {shown}");
        // By the count alone, a guesser would beat them all.
        let most = |some: &[Value]| some.iter().map(|one| one["passed"].as_u64()).max();
        assert!(most(guessers) > most(mistakes));
    }
}

#[test]
fn a_program_is_started_again_after_it_fails() {
    let failing = |how: &str| {
        let script = format!(r#"while read line; do [ "$line" = "3 1,2 1,2" ] && {how}; echo loss; done"#);
        entrant(&format!("{}=", &how[..4]), &shell(&script))
    };
    // All four are lost.
    let positions = "--position 2 1 1 --position 3 1,2 1,2 --position 4 1..3 1..3 --position 5 1..3 1..3";
    let grades = grade(
        &[failing("exit 1"), failing("echo log"), failing("sleep 600")],
        &format!("--suite none {positions} --timeout 3 --shrink-time 0.001"),
    );
    for (one, verdict) in grades.iter().zip(["crash", "unreadable-reply", "timeout"]) {
        assert_eq!(
            [&one["smallest_failure"]["verdict"], &one["smallest_failure"]["position"]],
            [verdict, "3 1,2 1,2"]
        );
        assert_eq!((&one["passed"], score(one)), (&3.into(), 0.75));
    }
}

#[test]
fn a_right_solver_that_crashes_on_an_empty_hand_keeps_the_rest() {
    let grades = grade(&[entrant("a=", &python("tests/judge/mocks/fragile.py"))], "--suite any");
    assert_eq!([&grades[0]["passed"], &grades[0]["failed"]], [1823, 246]);
    assert_eq!((score(&grades[0]), &grades[0]["smallest_failure"]["position"]), (0.8811, &"1 1 -".into()));
}

#[test]
fn one_failure_is_enough_to_fall_short_of_1_and_is_shrunk() {
    let script = r#"sed -u 's/^3[0-9][0-9] .*/1 2 1/' | "$0" oracle"#;
    let grades =
        grade(&[entrant("a=", &shell(script)), "cardnim".into()], "--position 310 310 1 --shrink-time 60");
    assert!((0.999..1.0).contains(&score(&grades[0])) && score(&grades[1]) == 1.0);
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
fn bots_are_graded_on_games() {
    let mock = |name: &str| {
        entrant(&format!("{name}=http:"), &python(&format!("tests/judge/mocks/bot.py json {name}")))
    };
    let entrants =
        [entrant("own=http:", &[BINARY, "bot"]), mock("late-slip"), mock("greedy"), entrant("line=", ORACLE)];
    let grades = grade(
        &entrants,
        "--suite none --position 10 1..5 1..5 --position 24 1..7 1..7 --position 3 1..3 1..3",
    );
    let scores = Vec::from_iter(grades.iter().map(score));
    assert!(
        scores[0] == 1.0 && scores[3] == 1.0 && 0.0 < scores[1] && scores[1] < 1.0 && scores[2] == 0.0,
        "{scores:?}"
    );
    assert_eq!(grades[1]["smallest_failure"]["verdict"], "win-thrown-away");
    assert!(grades[2]["passed"].as_u64() >= Some(3));
    assert_says(grade_in(&Folder::new(), &entrants, "--suite any").stderr, "cannot set up the suite `any`");
}

#[test]
fn what_the_judge_cannot_solve_is_left_out_and_said() {
    let (folder, entrants) = (Folder::new(), [entrant("a=", ORACLE)]);
    let options = "--json --suite none --engine retrograde --memory 64M --position 300 1..30 1..30";
    assert_eq!(grade_in(&folder, &entrants, options).status, 3);
    let run = grade_in(&folder, &entrants, &format!("{options} --position 5 1..3 1..3"));
    assert_says(&run.stderr, "cannot solve 300 1..30 1..30, so it is left out");
    assert_eq!((run.status, &run.json()["complete"]), (3, &false.into()));
    assert_eq!(
        (run.json()["left_out"].as_array().unwrap().len(), &run.json()["entrants"][0]["total"]),
        (1, &1.into())
    );
}

#[test]
fn a_scenario_that_cannot_be_asked_leaves_the_grades_incomplete() {
    let options = format!("--json --suite {}/fixtures/variants/cash.yaml --position 1/1", crate::judge::ROOT);
    let run = grade_in(&Folder::new(), &[entrant("a=", ORACLE)], &options);
    assert_eq!((run.status, &run.json()["complete"]), (3, &false.into()));
    assert_says(&run.json()["gaps"][0], "cash.yaml:1: this scenario is about the cash game");
}

#[test]
fn a_folder_is_graded_by_name_and_every_cell_stays_text() {
    let folder = Folder::new();
    for name in
        ["=1+1.sh", "007.sh", "Zoë, \"Z\".sh", "a b.sh", "a b.txt", "x;@y\n.sh", ".hidden", "__pycache__/a"]
    {
        folder.write(&format!("class/{name}"), r#"exec "$1" oracle"#);
    }
    let mut args = Vec::from_iter(
        "grade --folder class --suite none --position 1/1 --position 2/1 --format csv".split(' '),
    );
    let run = entrant("sh {} ", &[BINARY]);
    args.extend(["--run", &run, "--entrant", r"-2=.\a;=1+1;\ @b", "--entrant", "guesser=yes win"]);
    let expected = "\u{feff}name,score,total,passed,failed,unknown,not_reached,smallest_failure
'-2,0,0,0,0,0,0,cannot start `.\\a;'=1+1;' @b`: No such file or directory (os error 2) (give the command's words without quotes around them)
guesser,0.5,2,1,1,0,0,wrong outcome at 2 1 1
'007,1,2,2,0,0,0,\n'=1+1,1,2,2,0,0,0,\n\"Zoë, \"\"Z\"\"\",1,2,2,0,0,0,
a b.sh,1,2,2,0,0,0,\na b.txt,1,2,2,0,0,0,\nx;'@y\\n,1,2,2,0,0,0,\n";
    assert_eq!(folder.cardnim_with(&args, "").stdout, expected);
}
