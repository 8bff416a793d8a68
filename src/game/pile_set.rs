use std::ops::RangeInclusive;

use super::notation::range_items;

/// A set of piles, stored as the ascending piles at which membership flips, so that its size does not
/// depend on how large the piles are. `[1, 4, 6, 7]` is `1..3,6`. An odd count leaves the last run open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PileSet {
    flips: Vec<u64>,
}

impl PileSet {
    pub(crate) fn of(runs: impl IntoIterator<Item = RangeInclusive<u32>>) -> Self {
        runs.into_iter().map(|run| (*run.start()).into()..=(*run.end()).into()).collect()
    }

    pub(crate) fn contains(&self, pile: u64) -> bool {
        self.flips.partition_point(|&flip| flip <= pile) % 2 == 1
    }

    /// The longest runs of members, ascending.
    pub(crate) fn runs(&self) -> impl Iterator<Item = RangeInclusive<u64>> + '_ {
        self.flips.chunks(2).map(|run| run[0]..=run.get(1).map_or(u64::MAX, |end| end - 1))
    }

    /// The members as items of the notation.
    pub(crate) fn items(&self) -> impl Iterator<Item = String> + '_ {
        self.runs().flat_map(range_items)
    }

    /// Adds `run`, which must not start before any run already here.
    pub(crate) fn push(&mut self, run: RangeInclusive<u64>) {
        match self.flips.last_mut() {
            _ if run.is_empty() => {}
            Some(end) if *end >= *run.start() => *end = (*end).max(run.end() + 1),
            _ => self.flips.extend([*run.start(), run.end() + 1]),
        }
    }

    pub(crate) fn shifted_up(&self, stones: u64) -> Self {
        Self { flips: self.flips.iter().map(|flip| flip + stones).collect() }
    }

    pub(crate) fn complement(&self) -> Self {
        match self.flips.split_first() {
            Some((0, rest)) => Self { flips: rest.to_vec() },
            _ => Self { flips: [&[0], &self.flips[..]].concat() },
        }
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        self.combine(other, |left, right| left || right)
    }

    pub(crate) fn difference(&self, other: &Self) -> Self {
        self.combine(other, |left, right| left && !right)
    }

    pub(crate) fn within(&self, piles: RangeInclusive<u64>) -> Self {
        self.combine(&Self::from_iter([piles]), |left, right| left && right)
    }

    fn combine(&self, other: &Self, keep: impl Fn(bool, bool) -> bool) -> Self {
        let (mut left, mut right, mut flips) = (0, 0, Vec::new());
        while let Some(&pile) = self.flips.get(left).into_iter().chain(other.flips.get(right)).min() {
            left += usize::from(self.flips.get(left) == Some(&pile));
            right += usize::from(other.flips.get(right) == Some(&pile));
            if keep(left % 2 == 1, right % 2 == 1) != (flips.len() % 2 == 1) {
                flips.push(pile);
            }
        }
        Self { flips }
    }
}

impl FromIterator<RangeInclusive<u64>> for PileSet {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<u64>>>(runs: I) -> Self {
        let mut runs: Vec<_> = runs.into_iter().collect();
        runs.sort_unstable_by_key(|run| *run.start());
        let mut set = Self::default();
        runs.into_iter().for_each(|run| set.push(run));
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every subset of `0..6`, as bits and as a set.
    fn subsets() -> impl Iterator<Item = (u64, PileSet)> {
        (0..64).map(|bits| (bits, set_of(bits)))
    }

    fn set_of(bits: u64) -> PileSet {
        let flips = (0..64).filter(|pile| (bits ^ bits << 1) >> pile & 1 == 1).collect();
        PileSet { flips }
    }

    #[test]
    fn operations_agree_with_bits_and_keep_one_form_for_each_set() {
        for (a, left) in subsets() {
            // Runs of one pile, and empty runs between them.
            assert_eq!(
                PileSet::from_iter((1..7).map(|pile| pile..=pile - 1 + (a >> (pile - 1) & 1))),
                set_of(a << 1)
            );
            assert_eq!(left.complement(), set_of(!a));
            assert_eq!(left.shifted_up(3), set_of(a << 3));
            for (b, right) in subsets() {
                assert_eq!((left.union(&right), left.difference(&right)), (set_of(a | b), set_of(a & !b)));
            }
        }
    }
}
