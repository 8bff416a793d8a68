//! What the reader and the writer agree on.

use crate::game::Mirror;

/// A file starts with this, then its version in decimal digits, then a line feed.
pub(crate) const SIGNATURE: &str = "cardnim certificate ";

pub(crate) const ONLY_DUELS: &str =
    "versions 2 and 4 need a game that goes on between two players on different sides";

/// How a file gives its strategies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Version {
    /// A record for every position, for any number of players.
    Records = 1,
    /// Arguments that each settle many positions, for two.
    Duel = 2,
    /// Moves alone, in the order of a walk, for any number of players.
    Teams = 3,
    /// Version 2, in which the loser can also be given spent cards back.
    Lemmas = 4,
}

impl Version {
    pub(crate) fn first_line(self) -> String {
        format!("{SIGNATURE}{}\n", self as u8)
    }
}

/// Why the team wins a position that version 1 records.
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

/// Why the mover loses, in version 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    /// The checker plays the game out.
    Search,
    /// A move follows for each defence.
    Answers,
    Exhaustion,
    /// With its total.
    Mirror(Mirror, u32),
    /// Its departures follow.
    Line,
    /// The position has been argued already.
    Earlier,
    /// Only in version 4. Cards follow, and an argument for the position in which the loser holds them too.
    GiveBack,
}

/// The winner's, in version 2.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) card: u32,
    /// Whether an argument follows for the position that it leaves. If not, the checker plays that out.
    pub(super) is_argued: bool,
}

/// How the team wins a spot, in version 3. A member moves, and the others are reasons at an opponent's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Move(u32),
    /// A proof follows for each defence.
    Answers,
    Exhaustion,
    /// A proof follows for the spot with the opponents' cards blurred.
    Blur,
    /// An argument of version 2 follows.
    Duel,
}

impl Way {
    /// They are numbered from 1.
    pub(super) const REASONS: [Self; 4] = [Self::Answers, Self::Exhaustion, Self::Blur, Self::Duel];
}

/// In version 3, only a proof of this many bytes or more can be referred to later.
pub(super) const BYTES_REMEMBERED: usize = 3;
