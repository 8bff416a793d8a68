//! A position of the tuned path.

use super::bits::{Bits, Held};

#[derive(Clone, Copy, Debug)]
pub(super) struct Duel<const N: usize> {
    pub(super) pile: u32,
    /// The mover's.
    pub(super) mine: Held<N>,
    pub(super) theirs: Held<N>,
}

impl<const N: usize> Duel<N> {
    #[inline(always)]
    pub(super) fn after(self, card: u32) -> Self {
        Self { pile: self.pile - card, mine: self.theirs, theirs: self.mine.without(card) }
    }

    /// The word of the key that goes with the two hands.
    pub(super) fn tag(self) -> u64 {
        self.pile.into()
    }

    /// The whole position, so no two share a key. Only the first `2 * N + 1` words are used.
    #[inline(always)]
    pub(super) fn key(self, tag: u64) -> [[u64; N]; 3] {
        [self.mine.cards.0, self.theirs.cards.0, [tag; N]]
    }

    /// The mover's cards that leave more than one round can clear, and so no endgame.
    #[inline(always)]
    pub(super) fn long_moves(self) -> Bits<N> {
        match self.theirs.cards.is_empty() {
            true => Bits::EMPTY,
            false => {
                self.mine.cards & Bits::below(self.pile.saturating_sub(self.mine.top() + self.theirs.top()))
            }
        }
    }
}
