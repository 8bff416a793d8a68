//! A position as someone posed it.

use super::narration;
use crate::game::names::Names;
use crate::game::{Card, Position, Team};

pub(crate) struct Puzzle {
    pub(crate) start: Position,
    /// The cards played since.
    pub(crate) played: Vec<Card>,
    /// Where they lead.
    pub(crate) position: Position,
    pub(crate) names: Names,
    pub(crate) team: Option<Team>,
}

impl Puzzle {
    #[cfg(feature = "cli")]
    pub(crate) fn of(start: &Position) -> Self {
        let names = Names::standard(start.players());
        Self { start: start.clone(), played: Vec::new(), position: start.clone(), names, team: None }
    }

    /// The team of the question: the one given, or else the mover alone.
    pub(crate) fn team_or_mover(&self) -> Team {
        self.team.unwrap_or_else(|| self.position.mover().into_iter().collect())
    }

    /// The position in words, with who played each card.
    pub(crate) fn restated(&self) -> String {
        narration::setting(&self.start, &self.played, &self.names)
    }
}
