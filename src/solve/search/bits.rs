//! Sets of small numbers in `N` words.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of numbers below `64 * N`. Shifts may be of any size, and what leaves the range is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits<const N: usize>(pub(super) [u64; N]);

impl<const N: usize> Bits<N> {
    pub(super) const SIZE: u32 = 64 * N as u32;
    pub(super) const EMPTY: Self = Self([0; N]);
    pub(super) const ALL: Self = Self([!0; N]);

    #[inline(always)]
    pub(super) fn only(number: u32) -> Self {
        debug_assert!(number < Self::SIZE);
        let bit = 1 << (number % 64);
        Self(array::from_fn(|word| if N == 1 || word as u32 == number / 64 { bit } else { 0 }))
    }

    #[inline(always)]
    pub(super) fn at_least(least: u32) -> Self {
        Self::ALL << least
    }

    #[inline(always)]
    pub(super) fn below(end: u32) -> Self {
        !Self::at_least(end)
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn has(self, number: u32) -> bool {
        self.0.get(number as usize / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The least member, or `SIZE` if there is none.
    #[inline(always)]
    pub(super) fn lowest(self) -> u32 {
        let word = (0..N - 1).find(|&word| self.0[word] != 0).unwrap_or(N - 1);
        64 * word as u32 + self.0[word].trailing_zeros()
    }

    /// The greatest member, or 0 if there is none.
    #[inline(always)]
    pub(super) fn highest(self) -> u32 {
        let word = (1..N).rev().find(|&word| self.0[word] != 0).unwrap_or(0);
        64 * word as u32 + (self.0[word] | 1).ilog2()
    }

    #[inline(always)]
    pub(super) fn pop_lowest(&mut self) -> Option<u32> {
        let lowest = (!self.is_empty()).then(|| self.lowest())?;
        *self = *self ^ Self::only(lowest);
        Some(lowest)
    }

    #[inline(always)]
    pub(super) fn pop_highest(&mut self) -> Option<u32> {
        let highest = (!self.is_empty()).then(|| self.highest())?;
        *self = *self ^ Self::only(highest);
        Some(highest)
    }

    #[inline(always)]
    pub(super) fn ascending(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || self.pop_lowest())
    }

    #[inline(always)]
    pub(super) fn descending(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || self.pop_highest())
    }

    /// Each member `n` becomes `SIZE - 1 - n`.
    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        Self(array::from_fn(|word| self.0[N - 1 - word].reverse_bits()))
    }

    /// Given a flipped set, what each of its numbers lacks to make `total`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn partners(self, total: u32) -> Self {
        if N == 1 {
            // Piles lie on both sides of 64, so a branch here would be hard to predict.
            let both_ways = u128::from(self.0[0]) << 64;
            return Self([if total < 128 { (both_ways >> (127 - total)) as u64 } else { 0 }; N]);
        }
        match total.checked_sub(Self::SIZE - 1) {
            Some(beyond) => self << beyond,
            None => self >> (Self::SIZE - 1 - total),
        }
    }

    #[inline(always)]
    fn on_two_words(self, change: impl FnOnce(u128) -> u128) -> Self {
        let changed = change(u128::from(self.0[0]) | u128::from(self.0[N - 1]) << 64);
        Self(array::from_fn(|word| if word == 0 { changed as u64 } else { (changed >> 64) as u64 }))
    }

    /// The word at `index`, which is zero outside the set, below it (by wrapping) as well as above.
    #[inline(always)]
    fn word(&self, index: usize) -> u128 {
        self.0.get(index).map_or(0, |&word| word.into())
    }
}

impl<const N: usize> Shl<u32> for Bits<N> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shl(self, by: u32) -> Self {
        match N {
            1 => Self([self.0[0].unbounded_shl(by); N]),
            2 => self.on_two_words(|both| both.unbounded_shl(by)),
            _ => Self(array::from_fn(|word| {
                let from = word.wrapping_sub(by as usize / 64);
                ((self.word(from) << 64 | self.word(from.wrapping_sub(1))) << (by % 64) >> 64) as u64
            })),
        }
    }
}

impl<const N: usize> Shr<u32> for Bits<N> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shr(self, by: u32) -> Self {
        match N {
            1 => Self([self.0[0].unbounded_shr(by); N]),
            2 => self.on_two_words(|both| both.unbounded_shr(by)),
            _ => Self(array::from_fn(|word| {
                let from = word + by as usize / 64;
                ((self.word(from + 1) << 64 | self.word(from)) >> (by % 64)) as u64
            })),
        }
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::search::tests::seeded;

    fn agrees_with_a_list<const N: usize>(numbers: &[u32], by: u32) {
        let size = Bits::<N>::SIZE;
        let list = |numbers: &mut dyn Iterator<Item = u32>| {
            let set: std::collections::BTreeSet<u32> = numbers.filter(|&n| n < size).collect();
            Vec::from_iter(set)
        };
        let members = |set: Bits<N>| Vec::from_iter(set.ascending());
        let (plain, by) = (list(&mut numbers.iter().map(|n| n % size)), by % (2 * size + 3));
        let set = plain.iter().fold(Bits::<N>::EMPTY, |set, &number| set | Bits::only(number));
        let flipped = set.flipped();
        assert_eq!(members(set), plain);
        assert!(set.descending().eq(plain.iter().copied().rev()));
        assert_eq!((set.len() as usize, set.has(by)), (plain.len(), plain.contains(&by)));
        assert_eq!(members(set << by), list(&mut plain.iter().map(|n| n + by)));
        assert_eq!(members(set >> by), list(&mut plain.iter().filter_map(|n| n.checked_sub(by))));
        assert_eq!(members(flipped.partners(by)), list(&mut plain.iter().filter_map(|&n| by.checked_sub(n))));
        assert_eq!(members(Bits::below(by)), list(&mut (0..by)));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn every_width_agrees_with_a_list(numbers in prop::collection::vec(0..1024_u32, 0..40), by in 0..9999_u32) {
            agrees_with_a_list::<1>(&numbers, by);
            agrees_with_a_list::<2>(&numbers, by);
            agrees_with_a_list::<4>(&numbers, by);
            agrees_with_a_list::<16>(&numbers, by);
        }
    }
}
