//! Sets of totals of cards.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

/// A bit for each total below `64 * WORDS`. Those that leave that range are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Totals<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Totals<WORDS> {
    pub(super) const NONE: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(super) fn below(end: u32) -> Self {
        Self(from_fn(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word as u32))))
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn remove(&mut self, total: u32) {
        if let Some(word) = self.0.get_mut(total as usize / 64) {
            *word &= !(1 << (total % 64));
        }
    }

    #[inline(always)]
    pub(super) fn plus(mut self, card: u32) -> Self {
        for _ in 0..card / 64 {
            self = Self(from_fn(|word| if word > 0 { self.0[word - 1] } else { 0 }));
        }
        let carry = |word: usize| if word > 0 { self.0[word - 1] >> 1 >> (63 - card % 64) } else { 0 };
        Self(from_fn(|word| self.0[word] << (card % 64) | carry(word)))
    }

    #[inline(always)]
    pub(super) fn minus(mut self, card: u32) -> Self {
        for _ in 0..card / 64 {
            self = Self(from_fn(|word| self.0.get(word + 1).copied().unwrap_or(0)));
        }
        let borrow = |word: usize| self.0.get(word + 1).map_or(0, |above| above << 1 << (63 - card % 64));
        Self(from_fn(|word| self.0[word] >> (card % 64) | borrow(word)))
    }
}

impl<const WORDS: usize> BitOr for Totals<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Totals<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Sub for Totals<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
