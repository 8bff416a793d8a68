use derive_more::Display;

use super::InputError;
use super::limits::{VALUES, within};

/// A card, from 1 to 1,000,000,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, Display)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Card(u32);

impl Card {
    /// The card that takes `value` stones.
    ///
    /// # Errors
    /// If `value` is 0 or above 1,000,000,000.
    pub fn new(value: u32) -> Result<Self, InputError> {
        within(value.into(), VALUES, "a card").map(Self)
    }

    /// The number on the card.
    pub fn get(self) -> u32 {
        self.0
    }

    /// Whether the card can be played without overdrawing `pile`.
    pub fn fits(self, pile: Pile) -> bool {
        self.0 <= pile.0
    }
}

/// A number of stones: from 1 to 1,000,000,000, or 0 once the last stone is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, Display)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Pile(u32);

impl Pile {
    /// A pile to start a game with.
    ///
    /// # Errors
    /// If `stones` is 0 or above 1,000,000,000.
    pub fn new(stones: u32) -> Result<Self, InputError> {
        within(stones.into(), VALUES, "the pile").map(Self)
    }

    /// The number of stones.
    pub fn get(self) -> u32 {
        self.0
    }

    /// What `card` leaves, or `None` if it overdraws.
    pub(crate) fn take(self, card: Card) -> Option<Self> {
        self.0.checked_sub(card.0).map(Self)
    }

    /// Of a pile that is not empty.
    pub(super) fn less_one(self) -> Self {
        Self(self.0 - 1)
    }
}
