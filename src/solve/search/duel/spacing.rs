//! Which bit of a hand stands for which value. Throughout the two-player search a *card* is such a bit, and its
//! value is its *stones*. Card 0 is no card, and takes no stones.

use std::fmt::Debug;

use crate::solve::search::tuning::RANK_ENTRIES_A_VALUE;

pub(super) trait Spacing: Copy + Debug {
    /// Whether each card is its own value, so that a shift adds to a whole hand.
    const IS_DENSE: bool;

    fn stones(self, card: u32) -> u32;

    /// The lowest card, held or not, that takes at least `stones`.
    fn first_from(self, stones: u32) -> u32;
}

/// A bit for every value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dense;

impl Spacing for Dense {
    const IS_DENSE: bool = true;

    #[inline(always)]
    fn stones(self, card: u32) -> u32 {
        card
    }

    #[inline(always)]
    fn first_from(self, stones: u32) -> u32 {
        stones
    }
}

/// A bit for each value of one deal, for cards that are large or thinly spread.
#[derive(Debug)]
pub(super) struct Ranks {
    /// Ascending, between 0 and `u32::MAX`.
    values: Vec<u32>,
    /// The answer of `first_from` at each multiple of `2^shift`, up to one past the largest value.
    firsts: Vec<u16>,
    shift: u32,
}

impl Ranks {
    /// `values` ascend, without repeats.
    pub(super) fn new(values: &[u32]) -> Self {
        let top = values.last().copied().unwrap_or(0);
        let shift = (top / (RANK_ENTRIES_A_VALUE * values.len() as u32 + 1)).checked_ilog2().unwrap_or(0);
        let values = [&[0], values, &[u32::MAX]].concat();
        let mut firsts = Vec::new();
        for (card, &value) in (0..).zip(&values) {
            firsts.resize((value >> shift).min((top >> shift) + 1) as usize + 1, card);
        }
        Self { values, firsts, shift }
    }

    pub(super) fn has(&self, value: u32) -> bool {
        self.stones(self.first_from(value)) == value
    }
}

impl Spacing for &Ranks {
    const IS_DENSE: bool = false;

    #[inline(always)]
    fn stones(self, card: u32) -> u32 {
        self.values[card as usize]
    }

    #[inline(always)]
    fn first_from(self, stones: u32) -> u32 {
        let mut card = self.firsts[((stones >> self.shift) as usize).min(self.firsts.len() - 1)].into();
        while self.stones(card) < stones {
            card += 1;
        }
        card
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::search::tests::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn ranks_find_what_a_binary_search_finds(
            values in prop::collection::btree_set(prop_oneof![1..50_u32, 1..3000_u32, 1..=1_000_000_000_u32], 0..9),
        ) {
            let values = Vec::from_iter(values);
            let ranks = Ranks::new(&values);
            for stones in values.iter().flat_map(|&value| [value, value + 1, value / 2 + 1, 4 * value]) {
                let below = values.partition_point(|&value| value < stones) as u32;
                prop_assert_eq!(ranks.first_from(stones), below + 1);
                prop_assert_eq!(ranks.has(stones), values.contains(&stones));
            }
        }
    }
}
