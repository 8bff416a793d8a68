//! What the reader and the writer agree on.

use crate::game::laws::Mirror;

/// A file starts with this, then its version in decimal digits, then a line feed.
pub(crate) const SIGNATURE: &str = "cardnim certificate ";
pub(crate) const VERSION: u32 = 1;

/// Why the team wins a recorded position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// A member is to play, and this move keeps the win.
    Move(u32),
    /// An opponent is to play. Each of their defences, in ascending order, has a member's move or [`NO_REPLY`].
    Answers(Vec<u32>),
    Exhaustion,
    /// With its total.
    Mirror(Mirror, u32),
}

/// Stands for a reply where the defence itself leads to a recorded position.
pub(super) const NO_REPLY: u32 = 0;
