//! Two-player positions, however their hands are held.

use std::hash::Hash;

use super::effort::{Effort, Halt};
use crate::game::Card;

/// A multiset of cards.
pub(in crate::certificate) trait Cards: Clone + Eq + Hash {
    fn of(ascending: &[u32]) -> Self;

    /// Ascending, with repeats.
    fn cards(&self) -> impl DoubleEndedIterator<Item = u32>;

    fn len(&self) -> u32;

    fn has(&self, card: u32) -> bool;

    /// With one copy fewer of a card that is held.
    fn without(&self, card: u32) -> Self;

    /// With a copy given back.
    fn with(&self, card: u32) -> Self;

    fn between(&self, least: u32, most: u32) -> Self;

    /// Plays the game out.
    fn search(duel: &Duel<Self>, effort: &mut Effort) -> Result<Finding, Halt>;

    /// What it holds beside its own size.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// The largest card, or 0.
    fn top(&self) -> u32 {
        self.cards().next_back().unwrap_or(0)
    }

    /// Each value once, ascending.
    fn values(&self) -> impl Iterator<Item = u32> {
        let mut last = 0;
        self.cards().filter(move |&card| std::mem::replace(&mut last, card) != card)
    }
}

#[derive(Clone, Copy)]
pub(in crate::certificate) struct Finding {
    pub(in crate::certificate) mover_wins: bool,
    /// The winner is the same with up to this many stones more.
    pub(in crate::certificate) slack: u32,
}

/// Between two players, whoever has no card that fits has lost. So the pile may be 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::certificate) struct Duel<H> {
    pub(in crate::certificate) pile: u32,
    pub(in crate::certificate) mover: H,
    pub(in crate::certificate) other: H,
}

impl<H: Cards> Duel<H> {
    /// For a card that is held and fits.
    pub(in crate::certificate) fn after(&self, card: u32) -> Self {
        Self { pile: self.pile - card, mover: self.other.clone(), other: self.mover.without(card) }
    }

    /// Without the cards above the pile.
    pub(in crate::certificate) fn trimmed(&self) -> Self {
        let fitting = |hand: &H| hand.between(1, self.pile);
        Self { pile: self.pile, mover: fitting(&self.mover), other: fitting(&self.other) }
    }

    /// The mover's values that fit, and do not leave a pile which the other holds.
    pub(in crate::certificate) fn defences(&self) -> impl Iterator<Item = u32> {
        self.mover.values().filter(|&card| card <= self.pile && !self.other.has(self.pile - card))
    }

    /// The mover's hand and the other's, as the laws take them.
    pub(in crate::certificate) fn as_cards(&self) -> [Vec<Card>; 2] {
        [&self.mover, &self.other].map(|hand| hand.cards().flat_map(Card::new).collect())
    }

    pub(in crate::certificate) fn heap_bytes(&self) -> usize {
        self.mover.heap_bytes() + self.other.heap_bytes()
    }
}
