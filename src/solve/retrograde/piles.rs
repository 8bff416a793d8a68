//! The two ways in which the general path holds a set of piles.

use std::ops::RangeInclusive;

use super::strips::at_least;
use crate::game::PileSet;

pub(super) trait Piles: Clone + Send + Sync {
    fn none() -> Self;
    fn contains(&self, pile: u64) -> bool;
    fn complement(&self) -> Self;
    fn within(&self, piles: RangeInclusive<u64>) -> Self;
    fn union(&self, other: &Self) -> Self;
    /// The piles from which taking `card` empties the pile or leaves one of these.
    fn before_taking(&self, card: u64) -> Self;
    /// Bit `i` is pile `lowest + i`.
    fn word_from(&self, lowest: u64) -> u64;
    fn to_set(&self) -> PileSet;
}

/// For large piles. Its size follows the number of runs.
impl Piles for PileSet {
    fn none() -> Self {
        Self::default()
    }

    fn contains(&self, pile: u64) -> bool {
        self.contains(pile)
    }

    fn complement(&self) -> Self {
        self.complement()
    }

    fn within(&self, piles: RangeInclusive<u64>) -> Self {
        self.within(piles)
    }

    fn union(&self, other: &Self) -> Self {
        self.union(other)
    }

    fn before_taking(&self, card: u64) -> Self {
        self.union(&Self::from_iter([0..=0])).shifted_up(card)
    }

    fn word_from(&self, lowest: u64) -> u64 {
        let bits =
            |run: RangeInclusive<u64>| at_least(*run.start(), lowest) & !at_least(run.end() + 1, lowest);
        self.within(lowest..=lowest + 63).runs().map(bits).sum()
    }

    fn to_set(&self) -> PileSet {
        self.clone()
    }
}

/// For piles below `64 * WORDS`: bit `p % 64` of word `p / 64` is pile `p`.
#[derive(Clone, Copy)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Piles for Bits<WORDS> {
    fn none() -> Self {
        Self([0; WORDS])
    }

    fn contains(&self, pile: u64) -> bool {
        self.0[pile as usize / 64] >> (pile % 64) & 1 == 1
    }

    fn complement(&self) -> Self {
        Self(self.0.map(|word| !word))
    }

    fn within(&self, piles: RangeInclusive<u64>) -> Self {
        let from = |pile: u64, word: usize| {
            u64::MAX.unbounded_shl(pile.saturating_sub(64 * word as u64).min(64) as u32)
        };
        Self(std::array::from_fn(|word| {
            self.0[word] & from(*piles.start(), word) & !from(piles.end() + 1, word)
        }))
    }

    fn union(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn before_taking(&self, card: u64) -> Self {
        let mut left = self.0;
        left[0] |= 1;
        let (words, bits) = (card as usize / 64, card as u32 % 64);
        let below = |word: usize, back: usize| word.checked_sub(back).map_or(0, |word| left[word]);
        Self(std::array::from_fn(|word| {
            below(word, words) << bits | below(word, words + 1).unbounded_shr(64 - bits)
        }))
    }

    fn word_from(&self, lowest: u64) -> u64 {
        let word = |index: u64| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        ((word(lowest / 64 + 1) << 64 | word(lowest / 64)) >> (lowest % 64)) as u64
    }

    fn to_set(&self) -> PileSet {
        (0..64 * WORDS as u64).filter(|&pile| self.contains(pile)).map(|pile| pile..=pile).collect()
    }
}
