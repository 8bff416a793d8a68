//! The answer to a puzzle: who wins, and with which moves.

use super::narration;
use super::puzzle::Puzzle;
use crate::budget::SolveError;
use crate::game::{Card, Seat};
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
    /// All of them, if they were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Vec<Card>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    team_wins: Option<bool>,
    #[serde(skip)]
    pub(crate) prose: String,
}

impl Solution {
    pub(crate) fn find(puzzle: &Puzzle, every_move: bool, solver: &mut Solver) -> Result<Self, SolveError> {
        let Puzzle { position, names, team, .. } = puzzle;
        let moves = match every_move {
            true => solver.winning_moves(position, puzzle.team_or_mover())?,
            false => solver.winning_move(position, puzzle.team_or_mover())?.into_iter().collect(),
        };
        let team_wins = team.map(|team| solver.can_force_win(position, team)).transpose()?;
        let (winner, cards) = (solver.winner(position)?, list(&moves, "and"));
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
        Ok(Self {
            winner: winner.map(name),
            mover: position.mover().map(name),
            card: moves.last().copied(),
            over: position.is_over(),
            engine: solver.engine_for(position),
            winning_moves: every_move.then_some(moves),
            team_wins,
            prose: lines.join("\n"),
        })
    }
}
