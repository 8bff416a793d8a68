//! A strip is the starting piles that one pass solves, a bit to each. Narrower strips take less memory, and more
//! passes.

use std::ops::RangeInclusive;

use super::question::{Findings, Question};
use crate::budget::SolveError;
use crate::game::PileSet;

/// The piles to a strip that there are words for.
const WIDTHS: [u64; 4] = [8, 16, 32, 64];

/// The widths that are worth trying for `piles`, ascending: none is wider than the first that takes them all.
pub(super) fn widths(piles: &RangeInclusive<u64>) -> impl Iterator<Item = u64> + use<> {
    let count = piles.end() - piles.start() + 1;
    WIDTHS.into_iter().filter(move |&width| width == WIDTHS[0] || width / 2 < count)
}

pub(super) fn passes(question: &Question, width: u64) -> f64 {
    ((question.top() - question.piles.start()) / width + 1) as f64
}

/// A word for each strip, and then two for each run of wins.
pub(super) fn result_bytes(question: &Question) -> f64 {
    passes(question, 1) * 16.0
}

/// What one pass finds.
pub(super) struct Pass {
    /// The starting pile of bit 0.
    pub(super) lowest_pile: u64,
    pub(super) wins: u64,
    /// The winning moves at the strip's top pile.
    pub(super) moves: Vec<u32>,
}

/// Gives `pass` the piles that are left until there are none. It takes a strip from their top, which has the most
/// states, so that what the first pass allocates serves the others.
pub(super) fn solve(
    question: &Question,
    mut pass: impl FnMut(RangeInclusive<u64>) -> Result<Pass, SolveError>,
) -> Result<Findings, SolveError> {
    let (mut left, mut moves, mut strips) = (question.piles.clone(), None, Vec::new());
    while !left.is_empty() {
        let found = pass(left.clone())?;
        moves.get_or_insert(found.moves);
        strips.push((found.lowest_pile..=*left.end(), found.wins));
        left = *left.start()..=found.lowest_pile - 1;
    }
    let mut wins = PileSet::default();
    for (piles, bits) in strips.into_iter().rev() {
        piles.zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).for_each(|(pile, _)| wins.push(pile..=pile));
    }
    Ok(Findings { wins, moves: moves.unwrap_or_default() })
}

/// The `width` highest of `piles`, or all of them.
pub(super) fn highest(piles: &RangeInclusive<u64>, width: u64) -> RangeInclusive<u64> {
    piles.end().saturating_sub(width - 1).max(*piles.start())..=*piles.end()
}

/// The bits of the starting piles that are at least `stones`, where bit 0 is `lowest_pile`.
#[inline(always)]
pub(super) fn at_least(stones: u64, lowest_pile: u64) -> u64 {
    let too_small = stones.saturating_sub(lowest_pile);
    if too_small < 64 { u64::MAX << too_small } else { 0 }
}
