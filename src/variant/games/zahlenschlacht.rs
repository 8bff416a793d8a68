//! Delete the numbers from 1 to n in turn, until two are left. The first player wins if d divides their sum.

use super::bits::{Packed, members};
use crate::variant::ruleset::*;

const MAX_NUMBER: u32 = 100;

const D: Parameter = Parameter::number("d", "What must divide the sum of the last two numbers", 1..=1_000);

pub(super) struct Zahlenschlacht {
    d: usize,
    /// The residues that are their own opposites.
    singles: Vec<Residue>,
    /// Each other residue with its opposite. Within a pair and among them, the larger come first.
    pairs: Vec<[Residue; 2]>,
}

/// The numbers up to the limit that leave one remainder.
struct Residue {
    all: u128,
    /// For each count, so many of the least.
    least: Vec<u128>,
}

impl Residue {
    fn new(remainder: u32, d: u32) -> Self {
        let mut least = vec![0];
        for number in (1..=MAX_NUMBER).filter(|number| number % d == remainder) {
            least.push(least[least.len() - 1] | 1 << number);
        }
        Self { all: least[least.len() - 1], least }
    }

    fn count_in(&self, numbers: u128) -> usize {
        (numbers & self.all).count_ones() as usize
    }
}

impl Ruleset for Zahlenschlacht {
    const ABOUT: About = About {
        name: "zahlenschlacht",
        summary: "Delete the numbers 1 to n in turn. Alice wins if d divides the sum of the last two",
        parameters: &[D],
        position: Shape::number("the largest number", 2..=MAX_NUMBER as u64),
        kinds: &[Kind::Wins],
    };

    /// The set that is left, and who is to move.
    type State = (Packed<u128>, Seat);

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        let d = settings.number(&D)?;
        let singles = (0..d).filter(|remainder| 2 * remainder % d == 0).map(|own| Residue::new(own, d));
        // The smaller remainder has no fewer numbers.
        let pair = |remainder| [remainder, d - remainder].map(|own| Residue::new(own, d));
        let mut pairs = Vec::from_iter((1..d.div_ceil(2).min(MAX_NUMBER + 1)).map(pair));
        pairs.sort_by_key(|pair| std::cmp::Reverse(pair.each_ref().map(|residue| residue.least.len())));
        Ok(Self { d: d as usize, singles: singles.collect(), pairs })
    }

    fn start(&self, position: &[u32], starter: Seat) -> Self::State {
        (Packed((2 << position[0]) - 2), starter)
    }

    fn moves(&self, (Packed(left), mover): Self::State) -> impl Iterator<Item = (impl Display, Self::State)> {
        members(if left.count_ones() > 2 { left } else { 0 })
            .map(move |number| (number, (Packed(left ^ 1 << number), mover.other())))
    }

    fn without_a_move(&self, (Packed(left), mover): Self::State) -> Turn<Self::State> {
        let first_wins = members(left).sum::<usize>().is_multiple_of(self.d);
        if first_wins == (mover == Seat::FIRST) { Turn::Won } else { Turn::Lost }
    }

    fn mover(&self, (_, mover): Self::State) -> Option<Seat> {
        Some(mover)
    }

    /// All that matters is how many numbers each residue has, and which residues are opposite.
    fn representative(&self, (Packed(left), mover): Self::State) -> Self::State {
        let counts = &mut [[0; 2]; MAX_NUMBER as usize][..self.pairs.len()];
        for (counts, pair) in counts.iter_mut().zip(&self.pairs) {
            let [one, other] = pair.each_ref().map(|residue| residue.count_in(left) as u8);
            *counts = [one.max(other), one.min(other)];
        }
        counts.sort_unstable_by(|one, other| other.cmp(one));
        let paired =
            self.pairs.as_flattened().iter().zip(counts.as_flattened().iter().map(|&count| count.into()));
        let all = self.singles.iter().map(|residue| (residue, residue.count_in(left))).chain(paired);
        (Packed(all.fold(0, |numbers, (residue, count)| numbers | residue.least[count])), mover)
    }
}
