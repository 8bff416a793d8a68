//! Counts a hand's played sets without listing them, so that memory is known before it is asked for.

use crate::budget::{Budget, SolveError};

/// Sums are counted exactly below this, and in this many buckets above it.
const BUCKETS: u64 = 512;

/// How many sets of each size and sum take at most `top` stones. Sums are rounded down, which can only overcount.
pub(super) struct Census {
    /// By number of cards, then by bucket.
    counts: Vec<Vec<f64>>,
    distinct_values: usize,
    top_bucket: usize,
}

impl Census {
    /// `unit` is the stones in a bucket, from [`unit`].
    pub(super) fn new(
        hand: &[u32],
        top: u64,
        unit: u64,
        most_played: usize,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let mut lowest_sum = 0;
        let fitting = hand.iter().take(most_played).take_while(|&&card| {
            lowest_sum += u64::from(card);
            lowest_sum <= top
        });
        let levels = fitting.count() + 1;
        let top_bucket = (top / unit).min(BUCKETS) as usize;
        budget.check_scratch((levels * top_bucket * size_of::<f64>()) as f64)?;
        let mut counts = vec![vec![0.0; top_bucket + 1]; levels];
        counts[0][0] = 1.0;
        let (mut seen, mut distinct_values) = (0, 0);
        for equal in hand.chunk_by(u32::eq).take_while(|equal| u64::from(equal[0]) <= top) {
            let step = (u64::from(equal[0]) / unit) as usize;
            for level in (0..levels.min(seen + 1)).rev() {
                if level % 64 == 63 {
                    budget.check()?;
                }
                let (before, after) = counts.split_at_mut(level + 1);
                for (copies, larger) in (1..=equal.len()).zip(after) {
                    let targets = larger.iter_mut().skip(copies * step);
                    targets.zip(&before[level]).for_each(|(target, count)| *target += count);
                }
            }
            seen += equal.len();
            distinct_values += 1;
        }
        Ok(Self { counts, distinct_values, top_bucket })
    }

    pub(super) fn sets(&self, played: usize) -> f64 {
        self.counts.get(played).map_or(0.0, |counts| counts.iter().sum())
    }

    /// The pairs of one set from here and one from `other` that together take at most `top` stones.
    pub(super) fn pairs(&self, played: usize, other: &Self, other_played: usize) -> f64 {
        let (Some(mine), Some(theirs)) = (self.counts.get(played), other.counts.get(other_played)) else {
            return 0.0;
        };
        let mut theirs_within = 0.0;
        let pairs = (0..=self.top_bucket).map(|bucket| {
            theirs_within += theirs[bucket];
            // Zero times an infinite count is still no pair.
            (mine[self.top_bucket - bucket] * theirs_within).max(0.0)
        });
        pairs.sum()
    }

    /// The moves out of the sets of `played` cards.
    pub(super) fn links(&self, played: usize) -> f64 {
        let into_next = self.sets(played + 1) * (played + 1).min(self.distinct_values) as f64;
        into_next.min(self.sets(played) * self.distinct_values as f64)
    }

    /// The memory of the lattice, with what building it takes.
    pub(super) fn lattice_bytes(&self) -> f64 {
        const KEPT_PER_SET: f64 = 32.0;
        const PER_LINK: f64 = 8.0;
        const BUILDING_PER_SET: f64 = 112.0;
        let levels = 0..self.counts.len();
        let widest = levels.clone().map(|played| self.sets(played)).fold(0.0, f64::max);
        let kept = levels.map(|played| self.sets(played) * KEPT_PER_SET + self.links(played) * PER_LINK);
        kept.sum::<f64>() + widest * BUILDING_PER_SET
    }
}

/// The stones in one bucket, for sums up to `top`.
pub(super) fn unit(top: u64) -> u64 {
    top / BUCKETS + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::retrograde::lattice;

    #[test]
    fn counts_are_exact_for_small_piles_and_never_too_low() {
        let hands: [&[u32]; 3] = [&[1, 2, 3, 4, 5, 6, 7], &[2, 2, 2, 5, 5, 9], &[300, 700, 701, 1500, 4000]];
        for (hand, top) in hands.into_iter().flat_map(|hand| [9, 30, 2500, 9000].map(|top| (hand, top))) {
            let census = Census::new(hand, top, unit(top), hand.len(), &Budget::default()).unwrap();
            for (played, level) in
                lattice::build(hand, top, hand.len(), &Budget::default()).unwrap().iter().enumerate()
            {
                let links: usize = (0..level.len()).map(|set| level.links(set).len()).sum();
                let (sets, links) = (level.len() as f64, links as f64);
                assert!(census.sets(played) >= sets && census.links(played) >= links, "{hand:?} to {top}");
                assert!(top >= BUCKETS || census.sets(played) == sets, "{hand:?} to {top}");
            }
        }
        let all_fit = Census::new(hands[0], 28, 1, 7, &Budget::default()).unwrap();
        assert_eq!([0, 1, 2, 7].map(|played| all_fit.links(played)), [7.0, 42.0, 105.0, 0.0]);
    }
}
