//! What a scenario asserts, whatever its game.

use crate::game::{Card, PileSet, Position, Seat, Step, Team};
use crate::variant::Answer;

#[derive(Clone, Debug, Default)]
pub(super) struct Claim {
    pub(super) after: Vec<Step>,
    pub(super) after_line: usize,
    pub(super) team: Option<Team>,
    pub(super) facts: Vec<Fact>,
}

/// One key of a claim that asserts something.
#[derive(Clone, Debug)]
pub(super) struct Fact {
    pub(super) line: usize,
    pub(super) key: &'static str,
    /// What holds at every start. Only `values` has one for each.
    pub(super) expected: Vec<Truth>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Truth {
    /// `None` is nobody.
    Player(Option<Seat>),
    Players(Team),
    /// Ascending, each once.
    Cards(Vec<Card>),
    Piles(PileSet),
    Plain(Answer),
}

impl Claim {
    /// The team given, or else the mover alone.
    pub(super) fn team_at(&self, position: &Position) -> Team {
        self.team.unwrap_or_else(|| position.mover().into_iter().collect())
    }

    /// Whose wins `winning_piles` lists.
    pub(super) fn team_or_first(&self) -> Team {
        self.team.unwrap_or(Seat::FIRST.into())
    }
}

impl Fact {
    pub(super) fn at(&self, start: u32) -> &Truth {
        self.expected.get(start as usize).unwrap_or(&self.expected[0])
    }

    /// Whether the rules alone cannot settle it.
    pub(super) fn needs_solver(&self) -> bool {
        !["over", "stones_left", "mover", "out"].contains(&self.key)
    }
}
