//! A position of the two-player search.

use super::hand::Held;
use super::spacing::Spacing;
use crate::solve::search::bits::Bits;

#[derive(Clone, Copy, Debug)]
pub(super) struct Duel<S, const N: usize, const P: usize> {
    pub(super) pile: u32,
    /// Whether the mover is the one who moves second in the question.
    pub(super) is_second: bool,
    /// The mover's.
    pub(super) mine: Held<S, N, P>,
    pub(super) theirs: Held<S, N, P>,
}

/// Whole hands and then a word or two, so that no two things share a key.
#[derive(Clone, Copy)]
pub(super) struct Key<const N: usize, const P: usize> {
    /// There is a hand's room for each tag, since an array's length cannot be a sum.
    room: [[[u64; N]; P]; 5],
    len: usize,
}

impl<const N: usize, const P: usize> Key<N, P> {
    #[inline(always)]
    pub(super) fn new<S, const HANDS: usize, const TAGS: usize>(
        hands: [&Held<S, N, P>; HANDS],
        tags: [u64; TAGS],
    ) -> Self {
        let mut room = [[[0; N]; P]; 5];
        for (planes, hand) in room.iter_mut().zip(hands) {
            *planes = hand.planes.map(|plane| plane.0);
        }
        room[HANDS..].as_flattened_mut().as_flattened_mut()[..TAGS].copy_from_slice(&tags);
        Self { room, len: HANDS * N * P + TAGS }
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        &self.room.as_flattened().as_flattened()[..self.len]
    }
}

impl<S: Spacing, const N: usize, const P: usize> Duel<S, N, P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn after(self, card: u32) -> Self {
        let pile = self.pile - self.mine.stones(card);
        Self { pile, is_second: !self.is_second, mine: self.theirs, theirs: self.mine.without(card) }
    }

    #[inline(always)]
    pub(super) fn key(&self, tag: u32) -> Key<N, P> {
        Key::new([&self.mine, &self.theirs], [tag.into()])
    }

    /// With the turn given to the opponent.
    #[inline(always)]
    pub(super) fn passed(self) -> Self {
        Self { is_second: !self.is_second, mine: self.theirs, theirs: self.mine, ..self }
    }

    /// Without the cards above the pile, which never matter again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn trimmed(self) -> Self {
        Self { mine: self.mine.trimmed(self.pile + 1), theirs: self.theirs.trimmed(self.pile + 1), ..self }
    }

    /// The most stones that one round can take.
    #[inline(always)]
    pub(super) fn round(&self) -> u32 {
        self.mine.top() + self.theirs.top()
    }

    /// The mover's cards that leave more than one round can clear, and so no endgame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn long_moves(&self) -> Bits<N> {
        match self.theirs.cards().is_empty() {
            true => Bits::EMPTY,
            false => self.mine.below(self.pile.saturating_sub(self.round())),
        }
    }
}
