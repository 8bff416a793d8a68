//! The rules of `spec/rules.md`, and the notation for them. No I/O and no caches.

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod card;
mod error;
mod hand;
mod house_rules;
pub(crate) mod laws;
mod limits;
pub(crate) mod names;
pub(crate) mod notation;
mod pile_set;
mod position;
pub(crate) mod replay;
mod seat;

pub use card::{Card, Pile};
pub use error::InputError;
pub use hand::Hand;
pub use house_rules::HouseRules;
pub(crate) use laws::Mirror;
pub(crate) use limits::{MAX_CARDS, MAX_PLAYERS, MAX_VALUE, VALUES};
pub(crate) use names::{NOBODY, Names};
pub(crate) use pile_set::PileSet;
pub use position::{IllegalMove, Position};
pub(crate) use replay::Step;
pub use seat::{Seat, Team};
