//! A position as someone posed it.

use super::narration;
use crate::game::names::Names;
use crate::game::replay::{Step, replay};
use crate::game::{Card, InputError, Position, Team};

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
    /// The puzzle after `steps`, each `4` or `Alice:4`.
    pub(crate) fn after<'a>(
        start: Position,
        steps: impl Iterator<Item = &'a str>,
        names: Names,
        team: Option<Team>,
    ) -> Result<Self, InputError> {
        let steps: Vec<Step> = steps.map(str::parse).collect::<Result<_, _>>()?;
        let (position, played) = replay(&start, &steps, &names)?;
        Ok(Self { start, played, position, names, team })
    }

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
