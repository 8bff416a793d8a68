//! For each kind of claim, the right value passes and a wrong one fails.

use cardnim::{Engine, Report, Scenario, Solver, Status};

use crate::library::generators::solver;

const TEN: &str = "stones: 10\nplayers: [{cards: 1..5}, {cards: 1..5}]";
const THREE_PLAYERS: &str = "stones: 2\nplayers: [{cards: [1, 3]}, {cards: [1]}, {cards: [1]}]";
const RANGE: &str = "stones: 1..14\nplayers: [{cards: 1..3}, {cards: 1..3}]";
const OUTLASTED: &str = "stones: 3..50\nplayers: [{cards: [1, 1]}, {cards: [1]}]";

/// The game, the claim up to its last value, the right value, and wrong ones.
const CASES: &[(&str, &str, &str, &[&str])] = &[
    (TEN, "winner", "Alice", &["Bob", "nobody"]),
    (THREE_PLAYERS, "winner", "nobody", &["Alice", "Bob", "Carol"]),
    (TEN, "after: [5], winner", "Bob", &["Alice"]),
    (THREE_PLAYERS, "team: [Alice, Carol], team_wins", "true", &["false"]),
    (THREE_PLAYERS, "team: Bob, team_wins", "false", &["true"]),
    (TEN, "winning_moves", "[4]", &["[]", "[5]", "[4, 5]", "[4, 9]"]),
    (TEN, "after: [5, 5], winning_moves", "[]", &["[1]"]),
    (THREE_PLAYERS, "team: [Alice, Carol], winning_moves", "3", &["1", "[1, 3]", "[]"]),
    (
        RANGE,
        "winning_piles",
        "[1..3, 6, 7, 11]",
        &["[1..3, 6, 7]", "[1..4, 6, 7, 11]", "[1..3, 6, 7, 11, 14]", "[1..3, 6, 7, 11, 99]"],
    ),
    (
        RANGE,
        "team: Bob, winning_piles",
        "[4, 5, 8..10, 12..14]",
        &["[4, 5, 8..10, 12, 13]", "[1..3, 6, 7, 11]"],
    ),
    (OUTLASTED, "winning_piles", "3..50", &["3..49", "[3..20, 22..50]", "2..50"]),
    (RANGE, "mover", "Alice", &["Bob", "nobody"]),
    (TEN, "after: [4], over", "false", &["true"]),
    (TEN, "after: [5, 5], over", "true", &["false"]),
    (TEN, "after: [4, 2], stones_left", "4", &["0", "6"]),
    (TEN, "after: [5, 5], mover", "nobody", &["Alice", "Bob"]),
    (THREE_PLAYERS, "after: [3], out", "[Alice]", &["[]", "[Bob]", "[Alice, Bob]"]),
];

fn check(game: &str, claim: &str, solver: &Solver) -> Report {
    Scenario::parse(&format!("name: test\n{game}\nexpect: {{{claim}}}")).unwrap()[0].check_with(solver)
}

#[test]
fn the_right_value_passes_and_each_wrong_one_fails() {
    for &engine in Engine::ALL {
        for (game, key, right, wrong) in CASES {
            let report = check(game, &format!("{key}: {right}"), &solver(engine));
            assert_eq!(
                (report.status(), report.engines()),
                (Status::Passed, &[engine][..]),
                "{key}: {report}"
            );
            for value in *wrong {
                let report = check(game, &format!("{key}: {value}"), &solver(engine));
                assert_eq!(report.status(), Status::Failed, "{engine} on {key}: {value}");
            }
        }
    }
}

#[test]
fn a_claim_must_hold_at_every_pile_of_a_range() {
    let status = |stones: &str, claim: &str| {
        check(
            &format!("stones: {stones}\nplayers: [{{cards: 1..3}}, {{cards: 1..3}}]"),
            claim,
            &Solver::new(),
        )
        .status()
    };
    assert_eq!(status("12..1000000000", "winner: Bob"), Status::Passed);
    assert_eq!(status("8..1000000000", "winner: Bob"), Status::Failed);
    assert_eq!(status("13..1000000000", "stones_left: 13"), Status::Failed);
}

#[test]
fn a_line_that_is_illegal_inside_a_range_is_invalid() {
    let game = "stones: 2..4\nplayers: [{cards: [1, 3]}, {cards: [1]}, {cards: [1]}]";
    assert_eq!(check(game, "after: [3, 1], over: false", &Solver::new()).status(), Status::Invalid);
}

#[test]
fn small_scenarios_run_on_every_engine_and_large_ones_on_those_that_can_afford_them() {
    assert_eq!(check(TEN, "winner: Alice", &Solver::new()).engines(), Engine::ALL);
    let report =
        check("stones: 44\nplayers: [{cards: 1..10}, {cards: 1..10}]", "winner: Bob", &Solver::new());
    assert_eq!((report.status(), report.engines()), (Status::Passed, &Engine::ALL[1..]));
}
