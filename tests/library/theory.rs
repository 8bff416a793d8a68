//! Known facts about two players, each held against every engine.

use cardnim::{Card, Engine, Hand, Seat, Solver};
use proptest::prelude::*;

use crate::library::generators::{cards, hand_of, position_of, seeded, solver};

fn mover_wins(stones: u32, mine: &[u32], theirs: &[u32]) -> bool {
    let position = position_of(stones, &[mine, theirs]);
    let mut verdicts =
        Engine::ALL.iter().map(|&engine| solver(engine).can_force_win(&position, Seat::FIRST).unwrap());
    let verdict = verdicts.next().unwrap();
    assert!(verdicts.all(|other| other == verdict), "{position}");
    verdict
}

/// The partners of `cards` in making `total`, and `extra`.
fn partners(cards: &[u32], total: u32, extra: &[u32]) -> Vec<u32> {
    cards.iter().map(|card| total - card).chain(extra.iter().copied()).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_mover_wins_the_losses_of_the_opponent_shifted_by_a_card(mine in cards(5, 9), theirs in cards(5, 9)) {
        let wins = |first: &Hand, second: &Hand, pile: u64| {
            let table = Solver::new().with_engine(Engine::Retrograde).table(&[first.clone(), second.clone()], Seat::FIRST, 1..=u64::MAX).unwrap();
            table.winning_piles().any(|run| run.contains(&pile)) || (pile > first.sum() + second.sum() && table.beyond())
        };
        let (mine, theirs) = (hand_of(&mine), hand_of(&theirs));
        for pile in (1..=mine.sum() + theirs.sum() + 1).step_by(3) {
            let leaves_a_loss = |card: &Card| {
                let left = pile.checked_sub(card.get().into());
                left.is_some_and(|left| !wins(&theirs, &mine.without(*card).unwrap(), left))
            };
            prop_assert_eq!(wins(&mine, &theirs, pile), mine.cards().iter().any(leaves_a_loss));
        }
    }

    #[test]
    fn a_card_larger_than_the_pile_never_matters(stones in 1..20_u32, mine in cards(6, 24), theirs in cards(6, 24)) {
        let trimmed = |cards: &[u32]| cards.iter().copied().filter(|&card| card <= stones).collect::<Vec<_>>();
        prop_assert_eq!(mover_wins(stones, &mine, &theirs), mover_wins(stones, &trimmed(&mine), &trimmed(&theirs)));
    }

    #[test]
    fn more_cards_never_hurt(stones in 1..30_u32, mine in cards(5, 9), theirs in cards(5, 9), extra in 1..12_u32) {
        let with_extra = |cards: &[u32]| [cards, &[extra]].concat();
        if mover_wins(stones, &mine, &theirs) {
            prop_assert!(mover_wins(stones, &with_extra(&mine), &theirs));
        } else {
            prop_assert!(!mover_wins(stones, &mine, &with_extra(&theirs)));
        }
    }

    #[test]
    fn the_longer_hand_wins_a_pile_that_outlasts_the_cards(mine in cards(5, 9), theirs in cards(5, 9), spare in 0..3_u32) {
        let stones = (mine.iter().chain(&theirs).sum::<u32>() + spare).max(1);
        prop_assert_eq!(mover_wins(stones, &mine, &theirs), mine.len() > theirs.len());
    }

    #[test]
    fn the_mover_loses_to_a_mirror(
        mine in prop::collection::vec(1..9_u32, 1..5), extra in cards(2, 12), total in 9..14_u32, seeds in any::<(u8, u8)>(),
    ) {
        let rounds = u32::from(seeds.0) % (mine.len() as u32 + 1);
        let stones = rounds * total + u32::from(seeds.1) % mine.iter().min().unwrap();
        prop_assume!(stones > 0);
        prop_assert!(!mover_wins(stones, &mine, &partners(&mine, total, &extra)));
    }

    #[test]
    fn the_mover_loses_to_an_offset_mirror(
        mut mine in prop::collection::vec(1..9_u32, 1..6), extra in cards(2, 12), total in 9..14_u32, seed in any::<u8>(),
    ) {
        mine.sort_unstable();
        let stones = u32::from(seed) % mine.len() as u32 * total + mine[0] - 1;
        prop_assume!(stones > 0);
        prop_assert!(!mover_wins(stones, &mine, &partners(&mine[1..], total, &extra)));
    }
}

#[test]
fn the_four_families_of_openings_hold_while_the_cards_last() {
    for k in 2..=9 {
        let hand: Vec<u32> = (1..=k).collect();
        let moves = |stones: u32| {
            let moves =
                Solver::new().winning_moves(&position_of(stones, &[&hand, &hand]), Seat::FIRST).unwrap();
            moves.into_iter().map(Card::get).collect::<Vec<_>>()
        };
        for rounds in 1..k {
            assert_eq!(moves(rounds * (k + 1)), [0; 0], "k = {k}");
            assert_eq!(moves(rounds * (k + 2)), [0; 0], "k = {k}");
            assert!(moves(rounds * (k + 1) + k).contains(&k), "k = {k}");
            assert!(moves(rounds * (k + 2) + 1).contains(&1), "k = {k}");
        }
    }
}
