//! The answer to a puzzle: who wins, and with which moves.

use super::narration;
use super::puzzle::Puzzle;
use crate::budget::SolveError;
use crate::game::{Card, Seat};
use crate::solve::{Engine, Solver};
use crate::text::list;

pub(crate) struct Solution {
    pub(crate) winner: Option<Seat>,
    pub(crate) team_wins: Option<bool>,
    /// For the mover's side: all of them if asked, and otherwise at most one.
    pub(crate) winning_moves: Vec<Card>,
    has_every_move: bool,
    pub(crate) engine: Engine,
}

impl Solution {
    pub(crate) fn find(puzzle: &Puzzle, every_move: bool, solver: &mut Solver) -> Result<Self, SolveError> {
        let (position, team) = (&puzzle.position, puzzle.team_or_mover());
        let winning_moves = match every_move {
            true => solver.winning_moves(position, team)?,
            false => solver.winning_move(position, team)?.into_iter().collect(),
        };
        Ok(Self {
            winning_moves,
            has_every_move: every_move,
            team_wins: puzzle.team.map(|team| solver.can_force_win(position, team)).transpose()?,
            winner: solver.winner(position)?,
            engine: solver.engine_for(position),
        })
    }

    pub(crate) fn prose(&self, Puzzle { position, names, team, .. }: &Puzzle) -> String {
        let mut lines = vec![narration::winner(position, self.winner, names)];
        if let (Some(team), Some(wins)) = (*team, self.team_wins) {
            lines.push(narration::team_result(position, team, wins, names));
        }
        if let Some(mover) = position.mover().map(|seat| names.of(seat)) {
            let cards = list(&self.winning_moves, "and");
            lines.push(match self.winning_moves.len() {
                0 => format!("{mover} has no winning move."),
                1 if self.has_every_move => format!("{mover}'s only winning move is {cards}."),
                1 => format!("A winning move for {mover} is {cards}."),
                _ => format!("{mover}'s winning moves are {cards}."),
            });
        }
        lines.join("\n")
    }
}
