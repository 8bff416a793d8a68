//! The game that a strategy of version 2 is about, and the way to hold its hands.

use ethnum::U256;

use super::dense::Dense;
use super::hand::{Cards, Duel};
use super::listed::Listed;
use crate::game::{Position, Seat, Team, laws};

/// A position without the cards above the pile, in units of the greatest common divisor of the rest.
pub(crate) struct Start {
    pub(in crate::certificate) pile: u32,
    /// The mover's and the other's.
    pub(in crate::certificate) hands: [Vec<u32>; 2],
    pub(in crate::certificate) unit: u32,
    /// Those that make no whole unit, and can never be taken.
    pub(in crate::certificate) odd_stones: u32,
    /// The winner's and the loser's.
    pub(in crate::certificate) seats: [Seat; 2],
    pub(in crate::certificate) is_winner_first: bool,
}

/// Work that is the same however the hands are held.
pub(in crate::certificate) trait Task {
    type Output;

    fn run<H: Cards>(self, start: &Duel<H>) -> Self::Output;
}

impl Start {
    /// It is `None` unless the game goes on between just two players, of whom one is in `team`.
    pub(crate) fn of(position: &Position, team: Team) -> Option<Self> {
        let [mover, other]: [Seat; 2] = Vec::from_iter(position.still_in()).try_into().ok()?;
        let is_winner_first = team.contains(mover);
        if position.is_over() || team.contains(other) == is_winner_first {
            return None;
        }
        let hands = [mover, other].map(|seat| position.hand(seat).fitting(position.pile()));
        let unit =
            hands.iter().copied().flatten().fold(0, |unit, card| laws::common_factor(card.get(), unit));
        Some(Self {
            pile: position.pile().get() / unit,
            hands: hands.map(|cards| cards.iter().map(|card| card.get() / unit).collect()),
            unit,
            odd_stones: position.pile().get() % unit,
            seats: if is_winner_first { [mover, other] } else { [other, mover] },
            is_winner_first,
        })
    }

    /// Runs `task` on the quickest kind of hand that can hold these.
    pub(in crate::certificate) fn run<T: Task>(&self, task: T) -> T::Output {
        let all_suit = |suits: fn(&[u32]) -> bool| self.hands.iter().all(|hand| suits(hand));
        if all_suit(Dense::<u64, 1>::suits) {
            task.run(&self.duel::<Dense<u64, 1>>())
        } else if all_suit(Dense::<u128, 1>::suits) {
            task.run(&self.duel::<Dense<u128, 1>>())
        } else if all_suit(Dense::<u64, 8>::suits) {
            task.run(&self.duel::<Dense<u64, 8>>())
        } else if all_suit(Dense::<U256, 2>::suits) {
            task.run(&self.duel::<Dense<U256, 2>>())
        } else {
            task.run(&self.duel::<Listed>())
        }
    }

    fn duel<H: Cards>(&self) -> Duel<H> {
        Duel { pile: self.pile, mover: H::of(&self.hands[0]), other: H::of(&self.hands[1]) }
    }
}
