//! Cards in order of a score, and the counts from which a reply's score is made.

use super::narrow::Cards;
use crate::solve::search::bits::Bits;

/// A number for each card.
type ByCard = [f32; Cards::SIZE as usize];

/// Cards with their scores, highest first. Most callers want only the first few, so nothing is sorted.
pub(super) struct Ranked {
    pub(super) left: Cards,
    pub(super) scores: ByCard,
}

impl Ranked {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn by(cards: Cards, mut score: impl FnMut(u32) -> f32) -> Self {
        let mut scores = [0.0; _];
        for card in cards.ascending() {
            scores[card as usize] = score(card);
        }
        Self { left: cards, scores }
    }
}

impl Iterator for Ranked {
    type Item = (u32, f32);

    #[inline(always)]
    fn next(&mut self) -> Option<(u32, f32)> {
        let scored = self.left.descending().map(|card| (card, self.scores[card as usize]));
        let best = scored.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        self.left = self.left ^ Bits::only(best.0);
        Some(best)
    }
}

/// How often each card has served one winner, in the whole proof.
pub(super) struct Habits {
    pub(super) uses: ByCard,
    pub(super) most: f32,
}

impl Default for Habits {
    fn default() -> Self {
        Self { uses: [0.0; _], most: 1.0 }
    }
}

/// What speaks for each reply at one position.
pub(super) struct Reuse {
    /// The lemmas that there are for the hand that it leaves.
    pub(super) lemmas: ByCard,
    /// The share of the loser's moves that it seems to answer.
    pub(super) breadth: ByCard,
}

impl Default for Reuse {
    fn default() -> Self {
        Self { lemmas: [0.0; _], breadth: [0.0; _] }
    }
}
