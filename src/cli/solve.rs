use clap::Args;
use serde::Serialize;

use super::args::{PositionArgs, SolverArgs};
use super::outcome::{Outcome, Status};
use super::output;
use crate::strategy::puzzle::Puzzle;
use crate::strategy::solution::Solution;

/// Say who can force a win, and with which move
#[derive(Args)]
#[command(after_help = "Examples:
  cardnim solve 10 1..5 1..5
  cardnim solve 10 1..5 1..5 --after 4,2 --all-moves
  cardnim solve 10 1..5 1..5 1..5 --team Alice,Carol")]
pub(super) struct Solve {
    #[command(flatten)]
    position: PositionArgs,
    /// List every winning move
    #[arg(long)]
    all_moves: bool,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    winner: Option<&'a str>,
    mover: Option<&'a str>,
    r#move: Option<u32>,
    over: bool,
    engine: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    team_wins: Option<bool>,
}

impl Solve {
    pub(super) fn run(self) -> Outcome {
        let puzzle = self.position.resolve()?;
        let solution = self.solver.run(|solver| Solution::find(&puzzle, self.all_moves, solver))?;
        if self.json {
            output::json(&self.json(&puzzle, &solution))?;
        } else {
            output::line(format_args!("{}\n{}", puzzle.restated(), solution.prose(&puzzle)))?;
        }
        Ok(Status::Passed)
    }

    fn json<'a>(&self, Puzzle { position, names, .. }: &'a Puzzle, solution: &Solution) -> Json<'a> {
        let moves: Vec<u32> = solution.winning_moves.iter().map(|card| card.get()).collect();
        Json {
            winner: solution.winner.map(|seat| names.raw(seat)),
            mover: position.mover().map(|seat| names.raw(seat)),
            r#move: moves.last().copied(),
            over: position.is_over(),
            engine: solution.engine.name(),
            winning_moves: self.all_moves.then_some(moves),
            team_wins: solution.team_wins,
        }
    }
}
