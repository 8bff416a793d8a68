//! `judge`, `grade`, `match`, `oracle`, `generate` and `play` under house rules.

use cardnim::judge::{Judge, Reply, Suite};
use cardnim::{Seat, Solver, Status};

use crate::common::{BINARY, Folder, cardnim};
use crate::judge::{ORACLE, assert_says, enter, entrant, judge, judge_in, only_failure, python, shell};

fn solver(rules: &str) -> Vec<String> {
    python(&format!("examples/house_rules.py {rules}"))
}

#[test]
fn a_solver_that_shares_no_code_passes_under_each_rule() {
    for (rules, suites) in [
        ("misere", "midgames,any"),
        ("pool", "openings,midgames,any,multiplayer"),
        ("pass-on", "openings,midgames,any,multiplayer"),
        ("no-overdraw", "multiplayer"),
    ] {
        let run = judge(&format!("--rules {rules} --suite {suites} --json"), &solver(rules));
        assert!(run.status == 0 && run.json()["judged"].as_u64() > Some(400), "{}", run.transcript());
        assert_eq!(run.json()["rules"][0], rules);
    }
}

#[test]
fn a_solver_of_the_plain_game_fails_at_the_smallest_position() {
    for (rules, suite, position) in
        [("misere", "openings", "1 1 1"), ("pool", "any", "2 1 1"), ("pass-on", "any", "2 1 -")]
    {
        let failure = only_failure(&judge(&format!("--rules {rules} --suite {suite} --json"), ORACLE));
        assert_eq!((&failure["position"], &failure["rules"][0]), (&position.into(), &rules.into()));
        assert_says(&failure["text"], &format!("{position} under {rules}"));
    }
    let overdraws = shell("while read line; do echo move 9; done");
    let failure = only_failure(&judge(
        "--rules no-overdraw --suite none --position 3 1,9 1 --shrink-time 0.1 --json",
        &overdraws,
    ));
    assert_says(&failure["verdict"], "illegal-move");
}

#[test]
fn generated_puzzles_become_a_worksheet_a_fixture_and_a_judged_solver() {
    let folder = Folder::new();
    folder.write("puzzles.yaml", cardnim("generate --rules pass-on --unique").stdout);
    let sheet = folder.cardnim("explain puzzles.yaml --format markdown").stdout;
    assert_eq!(sheet.matches("House rule pass-on").count(), 20);
    assert_eq!(folder.cardnim("check puzzles.yaml --verified --json").json()["verified"], 20);
    let run = judge_in(&folder, "--suite puzzles.yaml", &solver("pass-on"));
    assert!(run.status == 0 && run.stdout.contains("Judged under pass-on."), "{}", run.transcript());
    assert_eq!(judge_in(&folder, "--suite puzzles.yaml --save wrong.yaml", ORACLE).status, 1);
    assert_says(String::from_utf8(folder.read("wrong.yaml")).unwrap(), "rules: [pass-on]");
    assert_eq!(folder.cardnim("check wrong.yaml").status, 0);
}

#[test]
fn a_puzzle_under_pass_on_may_last_longer_than_the_hand() {
    let text = cardnim("generate --rules pass-on --suite any --turns 7..12 --count 1").stdout;
    // No hand of that suite has over six cards.
    assert_says(text, "winner: Alice");
}

#[test]
fn scenarios_under_other_rules_are_left_out_and_no_pass() {
    let folder = Folder::new();
    folder.cardnim("new 10/5 --out mixed.yaml");
    folder.cardnim("new 12/6 --rules pool --out mixed.yaml");
    for (options, rules, cause) in
        [("", "none", "it is about pool"), ("--rules pool", "pool", "it is about the plain game")]
    {
        let run = judge_in(
            &folder,
            &format!("--suite mixed.yaml {options}"),
            &[BINARY, "oracle", "--rules", rules],
        );
        assert!(run.status == 3 && run.stdout.contains(cause), "{}", run.transcript());
    }
}

#[test]
fn what_cannot_serve_the_rules_refuses_them() {
    for (options, cause) in [
        ("--rules misere --protocol tcp", "play only the plain game"),
        ("--rules pool --protocol http", "play only the plain game"),
        ("--rules pool --suite ladder", "the suite `ladder`"),
        ("--rules misere --suite multiplayer", "for two players"),
        ("--rules pool --position 3 1 2", "needs equal hands"),
    ] {
        let run = judge(options, ORACLE);
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.transcript());
    }
    for command in ["grade", "match"] {
        let run = enter(
            &Folder::new(),
            &format!("{command} --rules pool"),
            &["cardnim".into(), entrant("bot=tcp:", &shell("true {port}"))],
        );
        assert!(run.status == 2 && run.stderr.contains("play only the plain game"), "{}", run.transcript());
    }
    let judge = Judge::new().with_suites([Suite::Multiplayer]).with_rules("misere".parse().unwrap());
    assert_eq!(judge.run(|_| Reply::Loss).status(), Status::Unknown);
}

#[test]
fn a_closure_is_given_positions_that_carry_the_rules() {
    let (mut solver, rules) = (Solver::new(), "misere,pool".parse().unwrap());
    let report = Judge::new().with_rules(rules).run(|position| {
        assert_eq!(position.rules(), rules);
        solver.winning_move(position, Seat::FIRST).unwrap().into()
    });
    report.assert_ok();
}

#[test]
fn last_years_solver_gets_no_marks() {
    let entrants = [entrant("new=", &[BINARY, "oracle", "--rules", "pool"]), entrant("old=", ORACLE)];
    let json = enter(&Folder::new(), "grade --rules pool --json", &entrants).json();
    assert_eq!(
        [0, 1].map(|index| json["entrants"][index]["score"].as_f64()),
        [Some(1.0), Some(0.0)],
        "{json}"
    );
}

#[test]
fn a_match_is_played_reviewed_and_resumed_under_its_rules() {
    let folder = Folder::new();
    // A bare `win` makes the referee ask where each card leads.
    let terse = shell("$0 oracle --rules misere,pass-on | while read verdict card; do echo $verdict; done");
    let entrants = ["cardnim".to_owned(), entrant("terse=", &terse)];
    let play =
        |options: &str| enter(&folder, &format!("match --json --out games {options}"), &entrants).json();
    for _ in 0..2 {
        let json = play("--rules misere,pass-on --opening 10/5 --opening 4/4");
        assert_eq!(json["games"].as_array().unwrap().len(), 4, "{json}");
        for game in json["games"].as_array().unwrap() {
            assert_eq!(
                (&game["winner"], &game["blunders"]),
                (&game["seats"][0], &serde_json::json!([])),
                "{game}"
            );
            assert_says(&game["link"], "&rules=misere,pass-on&");
        }
    }
    assert!(play("--opening 10/5")["games"][0]["rules"].is_null());
    assert_eq!(folder.read("games").iter().filter(|&&byte| byte == b'\n').count(), 1 + 4 + 2);
}

#[test]
fn the_usual_openings_of_a_match_are_won_under_its_rules() {
    let json =
        enter(&Folder::new(), "match --rules pool --json", &["a=cardnim".into(), "b=cardnim".into()]).json();
    let games = json["games"].as_array().unwrap();
    assert!(games.len() == 16 && games.iter().all(|game| game["winner"] == game["seats"][0]), "{json}");
}

#[test]
fn play_keeps_to_the_rules() {
    let play = |line: &str, typed| Folder::new().cardnim_with(&Vec::from_iter(line.split(' ')), typed).stdout;
    assert_says(play("play 3 1,9 1 --rules no-overdraw", "9\n"), "9 is larger than the pile");
    // Its game is lost, but it does not take the last stone while it has another card.
    assert_says(play("play 4 1,4 2 --rules misere --as Bob", ""), "Alice plays 1, leaving 3.");
}
