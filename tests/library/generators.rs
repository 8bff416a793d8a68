//! Seeded generators of positions, and a check that they reach what matters.

use cardnim::{Card, Engine, Hand, Pile, Position, Seat, Solver, Team};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2022),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn hand_of(cards: &[u32]) -> Hand {
    Hand::new(cards.iter().map(|&card| Card::new(card).unwrap())).unwrap()
}

pub fn position_of(stones: u32, hands: &[impl AsRef<[u32]>]) -> Position {
    Position::new(Pile::new(stones).unwrap(), hands.iter().map(|cards| hand_of(cards.as_ref()))).unwrap()
}

pub fn team_of(members: u8) -> Team {
    (0..8).filter(|index| members >> index & 1 == 1).filter_map(Seat::new).collect()
}

pub fn solver(engine: Engine) -> Solver {
    Solver::new().with_engine(engine).with_threads(1)
}

pub fn cards(most: usize, largest: u32) -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(1..=largest, 0..=most)
}

/// Hands that plain minimax can search. The scales cross each width in which an engine packs piles.
pub fn hands() -> impl Strategy<Value = Vec<Vec<u32>>> {
    let shape = prop::sample::select(vec![(2, 6), (2, 6), (2, 6), (3, 4), (3, 4), (4, 3), (5, 2), (8, 2)]);
    let largest = prop::sample::select(vec![3, 6, 6, 9, 9, 40, 70, 300, 50_000_000]);
    (shape, largest)
        .prop_flat_map(|((players, most), largest)| prop::collection::vec(cards(most, largest), players))
}

/// A position up to three moves into a game whose pile is close to the sum of some of the cards.
pub fn position() -> impl Strategy<Value = Position> {
    let moves = prop::collection::vec(any::<prop::sample::Index>(), 0..=3);
    (hands(), any::<u32>(), 0..3_u32, prop_oneof![3 => Just(Vec::new()), 1 => moves]).prop_map(
        |(hands, chosen, extra, moves)| {
            let some = hands.iter().flatten().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
            let start = position_of((some.map(|(_, card)| card).sum::<u32>() + extra).max(1), &hands);
            moves.iter().fold(start, |position, choice| match position.moves().collect::<Vec<_>>() {
                cards if cards.is_empty() => position,
                cards => position.play(*choice.get(&cards)).unwrap(),
            })
        },
    )
}

pub fn team() -> impl Strategy<Value = Team> {
    any::<u8>().prop_map(team_of)
}

#[test]
fn positions_reach_wins_losses_nobody_repeats_and_overdraws() {
    let mut runner = TestRunner::new(seeded(0));
    let mut sample = || (position(), team()).new_tree(&mut runner).unwrap().current();
    let questions: Vec<(Position, Team)> = (0..1000).map(|_| sample()).collect();
    let count = |name: &str, least: usize, holds: &dyn Fn(&Position, Team) -> bool| {
        let found =
            questions.iter().filter(|(position, team)| !position.is_over() && holds(position, *team)).count();
        assert!(found >= least, "only {found} of 1,000 positions have {name}");
    };
    let winner = |position: &Position| solver(Engine::Reference).solve(position).unwrap().winner;
    count("a win", 100, &|position, _| winner(position) == position.mover());
    count("a loss", 100, &|position, _| winner(position).is_some_and(|seat| Some(seat) != position.mover()));
    count("nobody", 100, &|position, _| winner(position).is_none());
    count("repeats", 100, &|position, _| {
        position.moves().count() < position.hands()[position.mover().unwrap().index()].len()
    });
    count("a player out", 50, &|position, _| !position.out().is_empty());
    count("a pile above a million", 30, &|position, _| position.pile().get() > 1_000_000);
    count("an overdraw", 50, &|position, _| position.moves().any(|card| !card.fits(position.pile())));
    count("an overdraw that wins", 5, &|position, team| {
        let moves = solver(Engine::Reference).winning_moves(position, team).unwrap();
        moves.iter().any(|card| !card.fits(position.pile()))
    });
}
