//! The search against the other engines.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::{Card, Hand, Pile, Position, Seat, Team};
use crate::solve::{Engine, Solver};

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2022),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn search() -> Solver {
    Solver::new().with_engine(Engine::Search)
}

fn hand(cards: impl IntoIterator<Item = u32>) -> Hand {
    Hand::new(cards.into_iter().map(|card| Card::new(card).unwrap())).unwrap()
}

fn position(stones: u64, hands: &[Hand]) -> Position {
    Position::new(Pile::new(stones as u32).unwrap(), hands.to_vec()).unwrap()
}

/// Compares every pile with the retrograde engine's table, and each winning move with that engine's verdict after it.
fn agrees_on_every_pile(mut solver: Solver, hands: &[Hand], team: Team) {
    let all_cards: u64 = hands.iter().map(Hand::sum).sum();
    let table = Solver::new().table(hands, team, 1..=all_cards).unwrap();
    for stones in 1..=all_cards + 1 {
        let start = position(stones, hands);
        let wins = if stones > all_cards {
            table.beyond()
        } else {
            table.winning_piles().any(|run| run.contains(&stones))
        };
        assert_eq!(solver.can_force_win(&start, team), Ok(wins), "{start} {team:?}");
        let card = solver.winning_move(&start, team).unwrap();
        assert_eq!(
            card.is_some(),
            start.mover().is_some_and(|mover| team.contains(mover) == wins),
            "{start}"
        );
        if let Some(card) = card {
            let next = start.play(card).unwrap();
            let retrograde = Solver::new().with_engine(Engine::Retrograde).can_force_win(&next, team);
            assert_eq!(retrograde, Ok(wins), "{start} by {card}");
        }
    }
}

fn two_sets(top: u32, cards: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = [Hand; 2]> {
    prop::array::uniform2(prop::sample::subsequence(Vec::from_iter(1..=top), cards).prop_map(hand))
}

#[test]
fn openings_agree_with_the_tables() {
    for k in 1..=11 {
        agrees_on_every_pile(search(), &[hand(1..=k), hand(1..=k)], Seat::FIRST.into());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn dense_hands_agree(hands in two_sets(13, 6..=11)) {
        agrees_on_every_pile(search(), &hands, Seat::FIRST.into());
    }

    #[test]
    fn threads_and_tiny_tables_change_nothing(hands in two_sets(11, 6..=8), threads in 1..=4_usize, is_tiny: bool) {
        let memory = if is_tiny { 1 } else { 64 << 20 };
        agrees_on_every_pile(search().with_threads(threads).with_memory(memory), &hands, Seat::FIRST.into());
    }

    #[test]
    fn sparse_hands_of_several_words_agree(hands in two_sets(127, 3..=6)) {
        agrees_on_every_pile(search(), &hands, Seat::FIRST.into());
    }

    #[test]
    fn repeats_and_teams_agree(
        hands in (2..=8_usize).prop_flat_map(|players| {
            prop::collection::vec(prop::collection::vec(1..=7_u32, 0..=16 / players).prop_map(hand), players)
        }),
        members: u8,
        memory in prop::sample::select(vec![1, 64 << 20]),
    ) {
        let team = Seat::all(hands.len()).filter(|seat| members >> seat.index() & 1 == 1).collect();
        agrees_on_every_pile(search().with_threads(3).with_memory(memory), &hands, team);
    }
}
