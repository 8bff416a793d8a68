//! Deals in which a few cards stand far above the rest. A pile that one round can clear may then last for many,
//! and trying the largest card first makes the most positions meet.

use super::spacing::Spacing;
use super::state::Duel;
use crate::solve::search::counters::Counters;
use crate::solve::search::tuning::{LOPSIDED_RATIO, LOPSIDED_SMALL_PERCENT, Technique};

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The stones of a card that only a quarter of the values exceed.
    pub(super) large: u32,
    pub(super) is_lopsided: bool,
}

impl Shape {
    pub(super) fn of<S: Spacing, const N: usize, const P: usize>(
        start: &Duel<S, N, P>,
        counters: &mut Counters<'_>,
    ) -> Self {
        let values = start.mine.cards() | start.theirs.cards();
        let large =
            values.descending().nth(values.len() as usize / 4).map_or(1, |card| start.mine.stones(card));
        let is_lopsided = counters.shows(Technique::Lopsided, || start.round() / LOPSIDED_RATIO > large);
        Self { large, is_lopsided }
    }

    /// Whether the outsize cards are still in play.
    #[inline(always)]
    pub(super) fn is_outsize<S: Spacing, const N: usize, const P: usize>(self, duel: &Duel<S, N, P>) -> bool {
        self.is_lopsided && duel.round() / LOPSIDED_RATIO > self.large
    }

    /// Whether a pile makes a short endgame even without any outsize cards.
    #[inline(always)]
    pub(super) fn is_small(self, pile: u32) -> bool {
        100 * u64::from(pile) <= LOPSIDED_SMALL_PERCENT * u64::from(self.large)
    }
}
