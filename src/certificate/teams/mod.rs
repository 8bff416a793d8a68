//! Version 3: strategies for any number of players, which may blur the opponents' cards.

pub(super) mod spot;
pub(super) mod verify;
