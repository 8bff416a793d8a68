//! What a solver says.

use derive_more::Display;

use crate::game::Card;

/// A solver's answer to "can the first player force a win alone?". It prints as in the line protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[non_exhaustive]
pub enum Reply {
    /// A win, and this card is a winning move: `win 4`.
    #[display("win {_0}")]
    WinWith(Card),
    /// A win, with no move named: `win`.
    #[display("win")]
    Win,
    /// No forced win: `loss`.
    #[display("loss")]
    Loss,
    /// Only a choice, which is wrong if it is illegal or throws a win away: `move 4`.
    #[display("move {_0}")]
    Move(Card),
}

impl Reply {
    pub(crate) fn card(self) -> Option<Card> {
        match self {
            Self::WinWith(card) | Self::Move(card) => Some(card),
            Self::Win | Self::Loss => None,
        }
    }

    pub(crate) fn claims_win(self) -> Option<bool> {
        match self {
            Self::WinWith(_) | Self::Win => Some(true),
            Self::Loss => Some(false),
            Self::Move(_) => None,
        }
    }
}

/// A winning move, or `None` for a loss.
impl From<Option<Card>> for Reply {
    fn from(winning_move: Option<Card>) -> Self {
        winning_move.map_or(Self::Loss, Self::WinWith)
    }
}
