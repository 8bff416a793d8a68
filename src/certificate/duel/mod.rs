//! Version 2 of the format, for two players: the arguments that it can make, and their checker.

mod dense;
pub(super) mod effort;
pub(super) mod hand;
pub(super) mod line;
mod listed;
pub(crate) mod start;
pub(super) mod verify;
mod word;
