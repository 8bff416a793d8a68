//! The whole two-player path, at every width, against its slow twin.

use proptest::prelude::*;

use super::bits::Held;
use super::state::Duel;
use super::testing::Plain;
use super::{Caches, search};
use crate::budget::Budget;
use crate::solve::search::crew;
use crate::solve::search::tests::seeded;

/// Asks about each of `piles` in turn with the same tables, and checks the verdicts and the winning cards.
fn agrees<const N: usize>([mine, theirs]: &[Vec<u32>; 2], piles: impl Iterator<Item = u32>) {
    let budget = Budget { threads: Some(2), memory: Some(64 << 20), ..Budget::default() };
    let (tables, mut plain) = (Caches::new(&budget, 0.5), Plain::<N>::default());
    let all_cards: u32 = mine.iter().chain(theirs).sum();
    for pile in piles.filter(|&pile| pile < all_cards) {
        let duel = Duel { pile, mine: Held::new(mine.clone()), theirs: Held::new(theirs.clone()) };
        let run = crew::run(&budget, |crew| search::<N>(pile, mine, theirs, &tables, crew));
        let is_right = match run.unwrap() {
            Some(card) => mine.contains(&card) && card <= pile && !plain.wins(duel.after(card)),
            None => !plain.wins(duel),
        };
        assert!(is_right, "{run:?} for {pile} {mine:?} {theirs:?} in {N} words");
    }
}

/// Two hands `1..=top`, less a few cards each, half of them low ones, which matter most.
fn midgame(top: u32) -> impl Strategy<Value = [Vec<u32>; 2]> {
    let played = prop::collection::vec(prop_oneof![1..=top, 1..=8_u32], 0..=5);
    prop::array::uniform2(
        played.prop_map(move |played| (1..=top).filter(|card| !played.contains(card)).collect()),
    )
}

/// Piles of up to three rounds or so, where every pile matters to the line.
fn piles(top: u32, seed: u32) -> impl Iterator<Item = u32> {
    (top + seed % 16..top * 11 / 4).step_by(top as usize / 5)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn small_hands_agree_at_every_width(
        hands in prop::array::uniform2(prop::sample::subsequence(Vec::from_iter(1..=11_u32), 0..=9)),
    ) {
        agrees::<1>(&hands, 1..=132);
        agrees::<2>(&hands, 1..=132);
        agrees::<4>(&hands, 1..=132);
        agrees::<16>(&hands, 1..=132);
    }

    #[test]
    fn long_lines_agree(hands in midgame(17), seed in 0..9_u32) {
        agrees::<1>(&hands, (40 + seed..110).step_by(9));
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn hands_that_fill_their_words_agree(one in midgame(63), two in midgame(127), seed: u32) {
        agrees::<1>(&one, piles(63, seed));
        agrees::<2>(&two, piles(127, seed));
    }

    #[test]
    fn hands_that_cross_a_word_agree(two in midgame(66), four in midgame(130), wide in midgame(258), seed: u32) {
        agrees::<2>(&two, piles(66, seed));
        agrees::<4>(&four, piles(130, seed));
        agrees::<16>(&wide, piles(258, seed).take(6));
    }
}
