//! A position as someone posed it.

use super::narration;
use crate::game::replay::replay;
use crate::game::{Card, InputError, Names, Position, Step, Team};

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
    pub(crate) fn after(
        start: Position,
        steps: &[Step],
        names: Names,
        team: Option<Team>,
    ) -> Result<Self, InputError> {
        let (position, played) = replay(&start, steps, &names)?;
        Ok(Self { start, played, position, names, team })
    }

    pub(crate) fn of(start: &Position) -> Self {
        Self::played(start, &[])
    }

    /// After `cards`, which are legal.
    pub(crate) fn played(start: &Position, cards: &[Card]) -> Self {
        let position = cards.iter().try_fold(start.clone(), |before, &card| before.play(card));
        let (position, names) = (position.expect("the cards are legal"), Names::standard(start.players()));
        Self { start: start.clone(), played: cards.to_vec(), position, names, team: None }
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
