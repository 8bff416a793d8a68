//! What the paths are asked, what they find, and what it costs.

use std::ops::RangeInclusive;

use crate::game::{Hand, PileSet, Position, Seat, Team};

/// A question in this engine's terms. Player 0 is the one whose turn comes first.
pub(super) struct Question {
    /// Ascending cards, in turn order.
    pub(super) hands: Vec<Vec<u32>>,
    /// Bit `i` is set if player `i` is on player 0's side.
    pub(super) allies: u8,
    /// Not empty, and without 0.
    pub(super) piles: RangeInclusive<u64>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Findings {
    /// The piles at which player 0's side can force a win.
    pub(super) wins: PileSet,
    /// The cards with which it does at the largest pile, ascending.
    pub(super) moves: Vec<u32>,
}

/// An upper estimate of what a path needs, made before anything large is allocated.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    pub(super) bytes: f64,
    /// Rough nanoseconds on one thread.
    pub(super) work: f64,
    /// The piles to a strip, or `None` for one pass that takes them all.
    pub(super) width: Option<u64>,
}

impl Question {
    pub(super) fn new<'a>(
        players: impl Iterator<Item = (&'a Hand, bool)>,
        piles: RangeInclusive<u64>,
    ) -> Self {
        let (hands, members): (Vec<_>, Vec<bool>) = players
            .map(|(hand, member)| (hand.cards().iter().map(|card| card.get()).collect(), member))
            .unzip();
        let allies =
            members.iter().rev().fold(0, |allies, &member| allies << 1 | u8::from(member == members[0]));
        Self { hands, allies, piles }
    }

    pub(super) fn about(position: &Position, team: Team) -> Self {
        let pile = position.pile().get().into();
        Self::new(position.still_in().map(|seat| (position.hand(seat), team.contains(seat))), pile..=pile)
    }

    pub(super) fn of_table(hands: &[Hand], team: Team, piles: RangeInclusive<u64>) -> Self {
        Self::new(hands.iter().zip(Seat::all(hands.len()).map(|seat| team.contains(seat))), piles)
    }

    pub(super) fn top(&self) -> u64 {
        *self.piles.end()
    }

    /// Bytes that no path can do with less than, found at a glance. It counts only the states in which each player
    /// has spent equally many of their smallest cards, and only if all of those together leave a stone.
    pub(super) fn least_bytes(&self) -> f64 {
        let shortest = self.hands.iter().map(Vec::len).min().unwrap_or(0);
        let mut taken = 0;
        let rounds = (0..shortest).take_while(|&round| {
            taken += self.hands.iter().map(|hand| u64::from(hand[round])).sum::<u64>();
            taken < self.top()
        });
        let rounds = if self.allies.count_ones() as usize == self.hands.len() { 0 } else { rounds.count() };
        let values =
            self.hands.iter().map(|hand| hand[..rounds].chunk_by(u32::eq).count()).min().unwrap_or(0);
        let sets: f64 =
            (0..values / 2).map(|chosen| (values - chosen) as f64 / (chosen + 1) as f64).product();
        sets.powi(self.hands.len() as i32)
    }
}
