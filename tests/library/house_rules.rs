//! House rules: the engines against the reference, against minimax with a table, and against answers from elsewhere.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

use cardnim::{
    Card, Engine, HouseRules, IllegalMove, Position, Scenario, Seat, SolveError, Solver, Status, Team,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::library::generators::{cards, hands, position_of, seeded, solver, team};

const RULES: [&str; 11] = [
    "misere",
    "pool",
    "pass-on",
    "no-overdraw",
    "misere,pool",
    "misere,pass-on",
    "misere,no-overdraw",
    "pool,no-overdraw",
    "pass-on,no-overdraw",
    "misere,pool,no-overdraw",
    "misere,pass-on,no-overdraw",
];

/// `hands` made to suit `rules`, at a pile that `chosen` of the cards add up to, and after `moves`.
fn game(
    rules: &str,
    mut hands: Vec<Vec<u32>>,
    chosen: u32,
    most_turns: u32,
    moves: &[prop::sample::Index],
) -> Position {
    hands.truncate(if rules.contains("misere") { 2 } else { 8 });
    if rules.contains("pool") {
        hands = vec![hands[0].clone(); hands.len()];
    }
    let some = hands.iter().flatten().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
    let mut stones = some.map(|(_, card)| card).sum::<u32>() + chosen % 3;
    if rules.contains("pass-on") {
        stones = stones.min(most_turns * hands.iter().flatten().min().unwrap_or(&1));
    }
    let start = position_of(stones.max(1), &hands).under(rules.parse().unwrap()).unwrap();
    moves.iter().fold(start, |position, choice| match Vec::from_iter(position.moves()) {
        cards if cards.is_empty() => position,
        cards => position.play(*choice.get(&cards)).unwrap(),
    })
}

fn small_game() -> impl Strategy<Value = Position> {
    let moves = prop_oneof![Just(Vec::new()), prop::collection::vec(any::<prop::sample::Index>(), 1..=3)];
    (prop::sample::select(&RULES[..]), hands(), any::<u32>(), moves)
        .prop_map(|(rules, hands, chosen, moves)| game(rules, hands, chosen, 9, &moves))
}

/// Too long for the reference engine. Some have the cards of one word, some of four, and some neither.
fn long_game() -> impl Strategy<Value = Position> {
    let shapes = vec![(2, 9, 12, 1), (2, 9, 30, 1), (2, 8, 14, 9), (2, 7, 9, 70), (2, 9, 4, 1), (3, 4, 7, 1)];
    let hands = prop::sample::select(shapes).prop_flat_map(|(players, most, largest, unit)| {
        let hand = (cards(most, largest), any::<bool>()).prop_map(move |(mut cards, has_repeats)| {
            cards.sort_unstable();
            cards.dedup_by(|one, other| !has_repeats && one == other);
            Vec::from_iter(cards.iter().map(|card| card * unit + card % 2 * (unit / 3)))
        });
        prop::collection::vec(hand, players)
    });
    (prop::sample::select(&RULES[1..]), hands, any::<u32>())
        .prop_map(|(rules, hands, chosen)| game(rules, hands, chosen, 26, &[]))
}

fn answers(solver: &mut Solver, position: &Position, team: Team) -> Result<(bool, Vec<Card>), SolveError> {
    let (one, all) = (solver.winning_move(position, team)?, solver.winning_moves(position, team)?);
    assert!(one.map_or(all.is_empty(), |card| all.contains(&card)), "{one:?} is not one of {all:?}");
    Ok((solver.can_force_win(position, team)?, all))
}

/// Minimax over `play`.
fn wins(position: &Position, team: Team, known: &mut HashMap<Position, bool>) -> bool {
    let Some(mover) = position.mover() else { return team.contains(position.winner().unwrap()) };
    if let Some(&found) = known.get(position) {
        return found;
    }
    let wanted = team.contains(mover);
    let found = position.moves().rev().any(|card| wins(&position.play(card).unwrap(), team, known) == wanted)
        == wanted;
    known.insert(position.clone(), found);
    found
}

/// The same solvers meet every position, so that what they keep from one game is tried on the next.
fn assert_engines_agree(
    cases: u32,
    games: impl Strategy<Value = Position>,
    truth: impl Fn(&Position, Team) -> (bool, Vec<Card>),
) {
    let solvers = RefCell::new([Engine::Auto, Engine::Search, Engine::Retrograde].map(solver));
    proptest!(seeded(cases), |(position in games, team in team())| {
        let expected = truth(&position, team);
        let has_no_table = position.rules().to_string().contains("pass-on") || position.hands().len() > 2;
        for (index, solver) in solvers.borrow_mut().iter_mut().enumerate() {
            match answers(solver, &position, team) {
                Err(SolveError::Unsuited) if index == 2 && has_no_table => {}
                found => prop_assert_eq!(found.as_ref(), Ok(&expected), "solver {} on {}", index, position),
            }
        }
    });
}

#[test]
fn engines_agree_with_the_reference() {
    assert_engines_agree(3000, small_game(), |position, team| {
        answers(&mut solver(Engine::Reference), position, team).unwrap()
    });
}

#[test]
fn engines_agree_with_minimax_on_longer_games() {
    assert_engines_agree(600, long_game(), |position, team| {
        let (known, is_member) =
            (&mut HashMap::new(), position.mover().is_some_and(|mover| team.contains(mover)));
        let moves =
            position.moves().filter(|&card| wins(&position.play(card).unwrap(), team, known) == is_member);
        let moves = Vec::from_iter(moves);
        (wins(position, team, known), moves)
    });
}

#[test]
fn one_table_serves_every_pile_of_an_opening() {
    for (rules, k, most) in [("pool", 13, 95), ("pass-on", 6, 70), ("misere,pass-on", 5, 50)] {
        let (mut search, known) = (solver(Engine::Search), &mut HashMap::new());
        for stones in 1..=most {
            let position: Position = format!("{stones}/{k} under {rules}").parse().unwrap();
            assert_eq!(
                search.can_force_win(&position, Seat::FIRST),
                Ok(wins(&position, Seat::FIRST.into(), known)),
                "{position}"
            );
        }
    }
}

#[test]
fn the_search_and_the_table_agree_on_large_pools() {
    for text in ["70/18", "90/20", "100/25", "61 1..9,1..9 1..9,1..9", "750 60..76 60..76"] {
        let position: Position = format!("{text} under pool").parse().unwrap();
        let [search, table] = [Engine::Search, Engine::Retrograde]
            .map(|engine| solver(engine).winning_moves(&position, Seat::FIRST));
        assert_eq!(search.unwrap(), table.unwrap(), "{position}");
    }
}

#[test]
fn engines_and_the_proved_checker_give_the_independent_answers() {
    const NAMES: [&str; 4] = ["Alice", "Bob", "Carol", "Dave"];
    let lines = Vec::from_iter(include_str!("house_rules.jsonl").lines());
    assert_eq!(lines.len(), 400);
    for (index, line) in lines.into_iter().enumerate() {
        let given: Value = serde_json::from_str(line).unwrap();
        let rules: HouseRules = serde_json::from_value(given["rules"].clone()).unwrap();
        let position = given["position"].as_str().unwrap().parse::<Position>().unwrap().under(rules).unwrap();
        let mover: Team = position.mover().into_iter().collect();
        let assert_is_given = |winner: Option<Seat>, moves: Vec<Card>| {
            let found = json!([winner.map_or("nobody", |seat| NAMES[seat.index()]), moves]);
            assert_eq!(found, json!([given["winner"], given["winning_moves"]]), "{line}");
        };
        let mut solver = solver(Engine::Auto);
        assert_is_given(
            solver.solve(&position).unwrap().winner,
            solver.winning_moves(&position, mover).unwrap(),
        );
        if index % 3 == 0 {
            assert_is_given(
                solver.solve_verified(&position).unwrap().winner,
                solver.winning_moves_verified(&position, mover).unwrap(),
            );
        }
    }
}

#[test]
fn ranges_of_piles_agree_with_minimax_at_each() {
    for (rules, hands) in
        RULES.iter().flat_map(|rules| ["1,2,4 1,2,4", "2,3 2,3 2,3", "- -"].map(|hands| (rules, hands)))
    {
        let start = |stones: u32| format!("{stones} {hands} under {rules}").parse::<Position>();
        for (team, seat) in [("Alice", 0), ("Bob", 1)].into_iter().filter(|_| start(1).is_ok()) {
            let is_won = |stones: &u32| {
                wins(&start(*stones).unwrap(), Seat::new(seat).unwrap().into(), &mut HashMap::new())
            };
            let won = Vec::from_iter((1..=20).filter(is_won));
            let text = format!(
                "{{name: x, rules: [{rules}], position: '1..20 {hands}', expect: {{team: {team}, winning_piles: {won:?}}}}}"
            );
            let report = Scenario::parse(&text).unwrap()[0].check();
            assert!(
                report.status() == Status::Passed && report.engines().contains(&Engine::Search),
                "{text}\n{report}"
            );
        }
    }
}

#[test]
fn a_position_reads_back_with_its_rules_and_is_not_the_plain_one() {
    let plain: Position = "9 1..3 1..3".parse().unwrap();
    for rules in RULES {
        let position = plain.clone().under(rules.parse().unwrap()).unwrap();
        assert_eq!(
            (position.to_string(), format!("{position:#}")),
            (format!("{plain} under {rules}"), format!("{plain:#}"))
        );
        assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
        assert_ne!(position, plain);
    }
    assert_eq!("Pool, Misère".parse::<HouseRules>().unwrap().to_string(), "misere,pool");
}

#[test]
fn an_overdraw_is_no_move_if_the_rules_forbid_it() {
    let (position, nine): (Position, Card) =
        ("3 1,9 1 under no-overdraw".parse().unwrap(), "9".parse().unwrap());
    assert_eq!((position.moves().count(), position.play(nine)), (1, Err(IllegalMove::Overdraw(nine))));
}

#[test]
fn a_long_pile_with_few_cards_takes_steps_in_proportion() {
    for text in ["3000 1..3 1..3", "3000 1,1,1 1,2,2", "3000 1..3 1..3 1..3"] {
        let mut solver = solver(Engine::Auto)
            .with_watcher(|steps| if steps < 3_000_000 { Continue(()) } else { Break(()) });
        assert!(solver.solve(&format!("{text} under pass-on").parse().unwrap()).is_ok(), "{text}");
    }
    let endless = "1000000000 1..3 1..3 under pass-on".parse().unwrap();
    assert!(matches!(
        Solver::new().with_memory(1 << 30).solve(&endless),
        Err(SolveError::OutOfMemory { .. })
    ));
}
