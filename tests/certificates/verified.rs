//! Verified answers: `--verified`, `verify --expect`, and the proved checker's limits.

use std::fs;
use std::path::Path;
use std::time::Duration;

use cardnim::certificate::report;
use cardnim::{Engine, Scenario, SolveError, Solver, Status};
use serde_json::Value;
use tempfile::tempdir;

use crate::certificates::argued::{Argued, SEARCH};
use crate::certificates::generated::questions;
use crate::certificates::{cardnim, stored};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn json(folder: impl AsRef<Path>, words: &str) -> (i32, Value) {
    let (status, text) = cardnim(folder.as_ref(), &format!("{words} --json"));
    (status, serde_json::from_str(text.lines().next().unwrap()).unwrap())
}

#[test]
fn a_verified_answer_is_that_of_plain_minimax_at_any_point_of_a_game() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (mut position, team) in questions().take(400) {
        for _ in 0..rng.usize(..4) {
            let card = rng.choice(Vec::from_iter(position.moves()));
            position = card.map_or(position.clone(), |card| position.play(card).unwrap());
        }
        let (mut plain, mover) =
            (Solver::new().with_engine(Engine::Reference), position.mover().into_iter().collect());
        let answer = Solver::new().solve_verified(&position).unwrap();
        let moves = plain.winning_moves(&position, mover).unwrap();
        assert_eq!(answer.winner, plain.solve(&position).unwrap().winner, "{position:?}");
        assert!(answer.winning_move.map_or(moves.is_empty(), |card| moves.contains(&card)), "{position:?}");
        let team = team.unwrap_or(mover);
        assert_eq!(
            Solver::new().winning_moves_verified(&position, team),
            plain.winning_moves(&position, team)
        );
    }
}

#[test]
fn solve_says_the_same_with_the_flag_and_only_then_that_it_is_verified() {
    let questions = [
        "10 1..5 1..5",
        "10 1..4 1..4 --names Ann,Bo",
        "10 1..5 1..5 --after 4,2",
        "5 1..3 1..3 --after 1,3",
        "10 1..5 1..5 1..5 --team Alice,Carol",
        "13 1..5 1..5,20 1..5 --after 1,20 --team Bob",
        "1000000000 1,2,70000 9,9,2500000",
    ];
    for question in questions.map(|question| format!("solve {question} --all-moves --engine search")) {
        let (_, mut expected) = json(ROOT, &question);
        assert_eq!(expected["verified"], Value::Null);
        expected["verified"] = true.into();
        assert_eq!(json(ROOT, &format!("{question} --verified")), (0, expected));
    }
}

#[test]
fn what_cannot_be_verified_within_a_limit_is_unknown() {
    for limit in ["480 1..40 1..40 --timeout 0.2", "250 1..15 1..15 1..15 --memory 3M"] {
        let (status, reply) = json(ROOT, &format!("solve {limit} --verified"));
        assert!(status == 3 && reply["winner"].is_null() && reply["verified"] != true, "{reply}");
    }
}

/// The claim is true, by the mirror, so the checker cannot stop early.
#[test]
fn the_proved_checker_keeps_to_its_time_and_memory() {
    let costly = Argued::forged("1220 1..60 1..60", 1, &[SEARCH]).bytes();
    let timed = Solver::new().within(Duration::from_millis(50), |limits| report(&costly, limits));
    assert_eq!(timed, Err(SolveError::TimedOut));
    let large = [stored::read("article"), vec![0; 2 << 20]].concat();
    assert!(matches!(
        report(&large, &Solver::new().with_memory(3 << 20)),
        Err(SolveError::OutOfMemory { .. })
    ));
    assert!(report(&large, &Solver::new()).unwrap().contains("the file goes on"));
}

#[test]
fn a_claim_of_each_kind_is_verified_if_right_and_fails_if_wrong() {
    const TWO: &str = "players: [{cards: 1..5}, {cards: 1..5}]";
    const THREE: &str = "players: [{cards: 1..5}, {cards: 1..5}, {cards: 1..5}]";
    const SMALL: &str = "players: [{cards: 1..3}, {cards: 1..3}]";
    let cases = [
        ("10", TWO, "winner: ", "Alice", &["Bob", "nobody"][..]),
        ("10", THREE, "winner: ", "nobody", &["Alice", "Carol"]),
        ("45", THREE, "winner: ", "Carol", &["nobody"]),
        ("10", THREE, "team: [Alice, Carol], team_wins: ", "true", &["false"]),
        ("10", THREE, "team: [Bob], team_wins: ", "false", &["true"]),
        ("10", TWO, "winning_moves: ", "[4]", &["[]", "[3]", "[4, 5]"]),
        ("10", TWO, "after: [4], winning_moves: ", "[]", &["[2]"]),
        ("10", TWO, "wins_with: ", "[4]", &["[3]", "[3, 4]"]),
        ("10", TWO, "after: [4], stones_left: ", "6", &["5"]),
        ("10", TWO, "after: [4], mover: ", "Bob", &["Alice"]),
        ("10", TWO, "after: [4, 1, 5], over: ", "true", &["false"]),
        ("4", THREE, "after: [5], out: ", "[Alice]", &["[]", "[Bob]"]),
        ("1..3", SMALL, "winner: ", "Alice", &["Bob"]),
        ("12..1000000000", SMALL, "winner: ", "Bob", &["Alice"]),
        (
            "1..1000000000",
            SMALL,
            "winning_piles: ",
            "[1..3, 6, 7, 11]",
            &["[1..3, 6, 7]", "[1..3, 6, 7, 11, 500]"],
        ),
        ("1..99", SMALL, "team: [Bob], winning_piles: ", "[4, 5, 8..10, 12..99]", &["[4, 5, 8..10, 12..98]"]),
    ];
    let check = |stones: &str, players: &str, claim: &str| {
        let text = format!("name: it\nstones: {stones}\n{players}\nexpect: {{{claim}}}\n");
        let report = Scenario::parse(&text).unwrap()[0].check_verified(&Solver::new());
        (report.status(), report.is_verified())
    };
    for (stones, players, key, right, wrong) in cases {
        assert_eq!(check(stones, players, &format!("{key}{right}")), (Status::Passed, true), "{key}{right}");
        for value in wrong {
            assert_eq!(
                check(stones, players, &format!("{key}{value}")),
                (Status::Failed, false),
                "{key}{value}"
            );
        }
    }
    // Only the fourth pile of this range is Bob's.
    assert_eq!(check("1..4", SMALL, "winner: Alice"), (Status::Failed, false));
}

#[test]
fn check_reports_what_is_verified_and_what_is_not() {
    let (status, article) = json(ROOT, "check fixtures/article --verified");
    let scenarios = article["scenarios"].as_array().unwrap();
    assert!(status == 0 && scenarios.iter().all(|one| one["verified"] == true), "{article}");
    assert_eq!(json(ROOT, "check fixtures/article").1["verified"], 0);

    let folder = tempdir().unwrap();
    let hard =
        "name: hard\nstones: 5000\nplayers: [{cards: 1..200}, {cards: 1..200}]\nexpect: {winner: Bob}\n";
    fs::write(folder.path().join("hard.yaml"), hard).unwrap();
    let (status, run) = json(&folder, "check hard.yaml --verified --timeout 0.2");
    assert!(status == 3 && run["scenarios"][0]["verified"] == false, "{run}");

    let related = "name: nim\ngame: subtraction\nrules: {take: 1..3}\nstones: 4\nexpect: {winner: Bob}\n";
    fs::write(folder.path().join("related.yaml"), related).unwrap();
    let (status, run) = json(&folder, "check related.yaml --verified");
    let scenario = &run["scenarios"][0];
    assert!(status == 0 && scenario["verified"] == false && scenario["no_certificate"] == true, "{run}");
}

#[test]
fn verify_holds_a_certificate_to_what_is_expected() {
    let folder = Path::new(ROOT).join("tests/certificates/stored");
    let cases = [
        ("article.v2.cert --expect 10/5", 0, "Verified"),
        ("article.v1.cert --expect 10/5 --winner alice", 0, "Verified"),
        ("article.v2.cert --expect 10/5 --names Ann,Bo --winner Ann", 0, "Ann can force"),
        ("article.v2.cert --expect 11/5", 1, "it is about `10 1..5 1..5`, not `11 1..5 1..5`"),
        ("article.v2.cert --expect 10/5 --after 4", 1, "not `10 1..5 1..5` after 4"),
        ("article.v2.cert --expect 10/5 --winner Bob", 1, "it does not show that Bob can"),
        ("article.v2.cert --expect 10/5 --winner nobody", 1, "it does not show that nobody can"),
        ("over.v1.cert --expect 5/3", 1, "it is about `5 1..3 1..3` after 1 and 3, not"),
        ("over.v1.cert --expect 5/3 --after 1,3 --winner Bob", 0, "Verified"),
        ("nobody.v1.cert --expect 10/5 --names Ann,Bo --winner Bo", 1, "it is about `22 1..6 1..6 1..6`"),
        ("article.v2.cert --expect 10/5 --winner Zed", 2, "--winner: no player is named"),
        ("article.v2.cert --expect ten", 2, "--expect: "),
        ("article.v2.cert --winner Alice", 2, "--expect"),
    ];
    for (words, expected, said) in cases {
        let (status, text) = cardnim(&folder, &format!("verify {words}"));
        assert!(status == expected && text.contains(said), "{words}: {text}");
        if status < 2 {
            let (_, reply) = json(&folder, &format!("verify {words}"));
            assert!(reply["ok"] == (status == 0) && reply["verified"] == (status == 0), "{reply}");
        }
    }
}
