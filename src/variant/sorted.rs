//! Counting, numbering and listing the positions whose numbers are in order.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// No number is below the one before it.
    Ascending,
    Descending,
}

/// The positions in some ranges that are in some order. They are numbered as in a dictionary.
#[derive(Clone, Debug)]
pub(super) struct Sorted {
    order: Order,
    /// Narrowed to the numbers that some position has.
    pub(super) ranges: Vec<RangeInclusive<u64>>,
    /// `before[place][step]`: the ways to fill the places from `place` on, with one of the `step` least numbers there.
    before: Vec<Vec<u64>>,
    pub(super) count: f64,
}

impl Sorted {
    /// `None` if there is no such position.
    pub(super) fn new(mut ranges: Vec<RangeInclusive<u64>>, order: Order) -> Option<Self> {
        for place in (1..ranges.len()).chain((1..ranges.len()).rev()) {
            let (low, high) = if order == Order::Ascending { (place - 1, place) } else { (place, place - 1) };
            ranges[low] = *ranges[low].start()..=*ranges[low].end().min(ranges[high].end());
            ranges[high] = *ranges[high].start().max(ranges[low].start())..=*ranges[high].end();
        }
        if ranges.iter().any(RangeInclusive::is_empty) {
            return None;
        }
        let mut sorted = Self { order, before: vec![Vec::new(); ranges.len()], ranges, count: 0.0 };
        // In floating point, a count is exact wherever so many positions could be held.
        let mut later: Vec<f64> = Vec::new();
        for place in (0..sorted.ranges.len()).rev() {
            let mut sums = vec![0.0];
            for number in sorted.ranges[place].clone() {
                let ways =
                    sorted.steps_after(place, number).map_or(1.0, |(from, to)| later[to] - later[from]);
                sums.push(sums[sums.len() - 1] + ways);
            }
            sorted.count = sums[sums.len() - 1];
            sorted.before[place] = sums.iter().map(|&sum| sum as u64).collect();
            later = sums;
        }
        Some(sorted)
    }

    /// The steps of the next place, if there is one, that may follow `number`: from the first, up to the second.
    fn steps_after(&self, place: usize, number: u64) -> Option<(usize, usize)> {
        let (least, most) = self.ranges.get(place + 1)?.clone().into_inner();
        let (from, to) = if self.order == Order::Ascending {
            (number.max(least), most)
        } else {
            (least, number.min(most))
        };
        Some(((from - least) as usize, (to - least) as usize + 1))
    }

    /// Sets `position` to the one that has this `index`.
    pub(super) fn fill(&self, mut index: u64, position: &mut [u64]) {
        for (place, before) in self.before.iter().enumerate() {
            let step = before.partition_point(|&ways| ways <= index) - 1;
            position[place] = self.ranges[place].start() + step as u64;
            let skipped =
                self.steps_after(place, position[place]).map(|(from, _)| self.before[place + 1][from]);
            index = index - before[step] + skipped.unwrap_or(0);
        }
    }

    /// The index of `position`, if the order is descending and every range starts at 0.
    #[inline]
    pub(super) fn index_from_zero(&self, position: &[u16]) -> usize {
        self.before.iter().zip(position).map(|(before, &number)| before[usize::from(number)] as usize).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_lists_what_filtering_every_position_does() {
        let mut random = fastrand::Rng::with_seed(7);
        for round in 0..600 {
            let order = [Order::Ascending, Order::Descending][round % 2];
            let least = |random: &mut fastrand::Rng| if round % 4 == 1 { 0 } else { random.u64(0..4) };
            let ranges =
                Vec::from_iter((0..random.usize(1..6)).map(|_| least(&mut random)..=random.u64(3..7)));
            let all = ranges.iter().fold(vec![Vec::new()], |starts, range| {
                Vec::from_iter(
                    starts.iter().flat_map(|start| range.clone().map(|last| [start, &[last][..]].concat())),
                )
            });
            let in_order = |position: &&Vec<u64>| match order {
                Order::Ascending => position.is_sorted(),
                Order::Descending => position.iter().rev().is_sorted(),
            };
            let (sorted, mut position) = (Sorted::new(ranges.clone(), order).unwrap(), vec![0; ranges.len()]);
            assert_eq!(sorted.count, all.iter().filter(in_order).count() as f64, "{ranges:?}");
            for (index, expected) in all.iter().filter(in_order).enumerate() {
                sorted.fill(index as u64, &mut position);
                assert_eq!(&position, expected);
                let small = Vec::from_iter(position.iter().map(|&number| number as u16));
                assert!(round % 4 != 1 || sorted.index_from_zero(&small) == index);
            }
        }
        assert!(Sorted::new(vec![3..=4, 0..=9, 1..=2], Order::Ascending).is_none());
    }
}
