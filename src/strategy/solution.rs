//! The answer to a puzzle: who wins, and with which moves.

use super::narration;
use super::puzzle::Puzzle;
use crate::budget::SolveError;
use crate::game::{Card, HouseRules, Seat};
use crate::solve::{Engine, Solver};
use crate::text::list;

#[derive(serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Solution {
    winner: Option<String>,
    mover: Option<String>,
    /// A winning card for the mover's side.
    #[serde(rename = "move")]
    card: Option<Card>,
    over: bool,
    engine: Engine,
    #[serde(default, skip_serializing_if = "HouseRules::is_plain")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<String>"))]
    rules: HouseRules,
    /// All of them, if they were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Vec<Card>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    team_wins: Option<bool>,
    /// True if the proved checker has accepted all of this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
    #[serde(skip)]
    pub(crate) prose: String,
}

pub(crate) struct Findings {
    /// For the mover's side, ascending: all of them, or else any one.
    pub(crate) moves: Vec<Card>,
    pub(crate) team_wins: Option<bool>,
    pub(crate) winner: Option<Seat>,
}

impl Solution {
    pub(crate) fn find(puzzle: &Puzzle, every_move: bool, solver: &mut Solver) -> Result<Self, SolveError> {
        let Puzzle { position, team, .. } = puzzle;
        let moves = match every_move {
            true => solver.winning_moves(position, puzzle.team_or_mover())?,
            false => solver.winning_move(position, puzzle.team_or_mover())?.into_iter().collect(),
        };
        let team_wins = team.map(|team| solver.can_force_win(position, team)).transpose()?;
        let findings = Findings { moves, team_wins, winner: solver.winner(position)? };
        Ok(Self::of(puzzle, findings, every_move, solver.engine_for(position)))
    }

    pub(crate) fn of(puzzle: &Puzzle, findings: Findings, every_move: bool, engine: Engine) -> Self {
        let (Puzzle { position, names, team, .. }, Findings { moves, team_wins, winner }) =
            (puzzle, findings);
        let cards = list(&moves, "and");
        let mut lines = vec![narration::winner(position, winner, names)];
        lines.extend(
            team.zip(team_wins).map(|(team, wins)| narration::team_result(position, team, wins, names)),
        );
        lines.extend(position.mover().map(|seat| names.of(seat)).map(|mover| match moves.len() {
            0 => format!("{mover} has no winning move."),
            1 if every_move => format!("{mover}'s only winning move is {cards}."),
            1 => format!("A winning move for {mover} is {cards}."),
            _ => format!("{mover}'s winning moves are {cards}."),
        }));
        let name = |seat: Seat| names.raw(seat).to_owned();
        Self {
            winner: winner.map(name),
            mover: position.mover().map(name),
            card: moves.last().copied(),
            over: position.is_over(),
            engine,
            rules: position.rules(),
            winning_moves: every_move.then_some(moves),
            team_wins,
            verified: None,
            prose: lines.join("\n"),
        }
    }

    pub(crate) fn verified(self) -> Self {
        Self {
            verified: Some(true),
            prose: self.prose + "\nVerified: the proved checker accepted this answer.",
            ..self
        }
    }
}
