//! The sets of cards that one player can have played, and the moves between them.

use std::ops::Range;

use crate::budget::{Budget, Meter, SolveError};

/// The played sets of one size, by ascending sum.
#[derive(Default)]
pub(super) struct Level {
    pub(super) sums: Vec<u64>,
    /// The largest card still in hand, or 0.
    pub(super) largest_left: Vec<u32>,
    /// Where each set's links end.
    link_ends: Vec<u32>,
    links: Vec<u32>,
}

impl Level {
    pub(super) fn len(&self) -> usize {
        self.sums.len()
    }

    /// The sets of the next level that are one card more than `set`, ascending.
    #[inline]
    pub(super) fn links(&self, set: usize) -> &[u32] {
        self.links_from(set).next().expect("the set is of this level")
    }

    /// Those of each set from `first` on.
    #[inline(always)]
    pub(super) fn links_from(&self, first: usize) -> impl Iterator<Item = &[u32]> {
        let (links, mut start) = (&self.links[..], if first == 0 { 0 } else { self.link_ends[first - 1] });
        self.link_ends[first..]
            .iter()
            .map(move |&end| &links[std::mem::replace(&mut start, end) as usize..end as usize])
    }

    /// How many sets take at most `stones`.
    pub(super) fn count_within(&self, stones: u64) -> usize {
        self.sums.partition_point(|&sum| sum <= stones)
    }
}

/// How a set is spelled: a set of the level before, plus a card no smaller than any in it.
/// Cards are indices into the hand's distinct values.
#[derive(Clone, Copy, Default)]
struct Spelling {
    sum: u64,
    parent: u32,
    last: u16,
    /// How many copies of `last` the set has.
    copies: u16,
    /// Every copy of the values `spent_from..last` is in the set.
    spent_from: u16,
}

/// A hand as its distinct values and their numbers of copies.
struct Values(Vec<(u32, u16)>);

impl Values {
    fn is_last_spent(&self, set: &Spelling) -> bool {
        self.0.get(usize::from(set.last)).is_some_and(|&(_, copies)| set.copies == copies)
    }

    /// The cards that can be spelled after `set` without taking more than `top` stones.
    fn extensions(&self, set: &Spelling, top: u64) -> Range<u16> {
        let fitting = self.0.partition_point(|&(value, _)| set.sum + u64::from(value) <= top);
        set.last + u16::from(self.is_last_spent(set))..fitting as u16
    }

    fn extend(&self, set: &Spelling, parent: usize, card: u16) -> Spelling {
        let adjoins = card == set.last || (card == set.last + 1 && self.is_last_spent(set));
        Spelling {
            sum: set.sum + u64::from(self.0[usize::from(card)].0),
            parent: parent as u32,
            last: card,
            copies: if card == set.last { set.copies + 1 } else { 1 },
            spent_from: if adjoins { set.spent_from } else { card },
        }
    }

    fn largest_left(&self, set: &Spelling) -> u32 {
        let top_is_spent = usize::from(set.last) + 1 == self.0.len() && self.is_last_spent(set);
        let unspent = if top_is_spent { set.spent_from.into() } else { self.0.len() };
        self.0[..unspent].last().map_or(0, |&(value, _)| value)
    }
}

/// Levels 0 to `most_played` of the sets of `hand` that take at most `top` stones. Later levels may be empty.
pub(super) fn build(
    hand: &[u32],
    top: u64,
    most_played: usize,
    budget: &Budget,
) -> Result<Vec<Level>, SolveError> {
    let mut meter = Meter::new(budget.clone());
    let values = Values(hand.chunk_by(u32::eq).map(|equal| (equal[0], equal.len() as u16)).collect());
    let mut levels: Vec<Level> = Vec::new();
    let mut sets = vec![Spelling::default()];
    for played in 0..=most_played {
        // Nothing extends the last level.
        let reach = if played == most_played { 0 } else { top };
        let (mut spelled, mut first_extension) = (Vec::new(), Vec::with_capacity(sets.len()));
        for (index, set) in sets.iter().enumerate() {
            let cards = values.extensions(set, reach);
            meter.spend(1 + cards.len())?;
            first_extension.push((spelled.len() as u32, cards.start));
            spelled.extend(cards.map(|card| values.extend(set, index, card)));
        }
        let order = by_sum(&spelled, &mut meter)?;
        let (mut rank, mut next_sets) = (vec![0; order.len()], Vec::with_capacity(order.len()));
        for (place, &index) in order.iter().enumerate() {
            meter.spend(1)?;
            rank[index as usize] = place as u32;
            next_sets.push(spelled[index as usize]);
        }
        let extended = |set: usize, card: u16| {
            let (first, first_card) = first_extension[set];
            rank[first as usize + usize::from(card - first_card)]
        };

        let mut level = Level::default();
        for (index, set) in sets.iter().enumerate() {
            meter.spend(1)?;
            // To add a card below `last`, add it to the parent, and then spell `last` after it.
            let siblings = levels.last().map_or(&[][..], |before| before.links(set.parent as usize));
            let last_value = values.0.get(usize::from(set.last)).map_or(0, |&(value, _)| u64::from(value));
            let lower = siblings.iter().map(|&sibling| sibling as usize).take_while(|&sibling| {
                sets[sibling].sum < set.sum && sets[sibling].sum + last_value <= reach
            });
            level.links.extend(lower.map(|sibling| extended(sibling, set.last)));
            level.links.extend(values.extensions(set, reach).map(|card| extended(index, card)));
            // A level has more links than the next has sets, so this guards every 32-bit index.
            let too_many = |_| budget.out_of_memory(budget.memory() as f64 * 2.0, true);
            level.link_ends.push(u32::try_from(level.links.len()).map_err(too_many)?);
            level.sums.push(set.sum);
            level.largest_left.push(values.largest_left(set));
        }
        levels.push(level);
        sets = next_sets;
    }
    Ok(levels)
}

/// The indices of `sets` by ascending sum. A library sort cannot be stopped, so many are sorted a byte at a time.
fn by_sum(sets: &[Spelling], meter: &mut Meter) -> Result<Vec<u32>, SolveError> {
    let mut order = Vec::from_iter(0..sets.len() as u32);
    if sets.len() < 1 << 16 {
        order.sort_unstable_by_key(|&index| sets[index as usize].sum);
        return Ok(order);
    }
    let (mut sorted, mut shift, mut largest) = (vec![0; sets.len()], 0, 0);
    while shift == 0 || largest >> shift > 0 {
        let (digit, mut starts) = (|set: &Spelling| usize::from((set.sum >> shift) as u8), [0; 257]);
        for set in sets {
            meter.spend(1)?;
            starts[digit(set) + 1] += 1;
            largest = set.sum.max(largest);
        }
        (1..257).for_each(|digit| starts[digit] += starts[digit - 1]);
        for &index in &order {
            meter.spend(1)?;
            let start = &mut starts[digit(&sets[index as usize])];
            (sorted[*start], *start) = (index, *start + 1);
        }
        (order, sorted, shift) = (sorted, order, shift + 8);
    }
    Ok(order)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_level_is_sorted_as_a_small_one_is() {
        let mut random = fastrand::Rng::with_seed(9);
        let mut meter = Meter::new(Budget::default());
        for count in [1_000, 70_000] {
            let set = || Spelling { sum: random.u64(..1 << 40) >> random.u32(..40), ..Spelling::default() };
            let sets = Vec::from_iter(std::iter::repeat_with(set).take(count));
            let mut order = by_sum(&sets, &mut meter).unwrap();
            assert!(order.is_sorted_by_key(|&index| sets[index as usize].sum));
            order.sort_unstable();
            assert!(order.into_iter().eq(0..count as u32));
        }
    }
}
