use clap::Args;
use serde::Serialize;

use super::args::{PositionArgs, SolverArgs};
use super::outcome::{Exit, Outcome};
use super::output;
use crate::budget::SolveError;
use crate::game::{Card, Seat};
use crate::solve::{Engine, Solver};
use crate::strategy::narration;
use crate::strategy::puzzle::Puzzle;
use crate::text::list;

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

struct Solution {
    winner: Option<Seat>,
    team_wins: Option<bool>,
    /// For the mover's side: all of them if asked, and otherwise at most one.
    winning_moves: Vec<Card>,
    engine: Engine,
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
        let solution = self.solver.run(|solver| self.solve(&puzzle, solver))?;
        if self.json {
            output::json(&self.json(&puzzle, &solution))?;
        } else {
            output::line(format_args!("{}\n{}", puzzle.restated(), self.prose(&puzzle, &solution)))?;
        }
        Ok(Exit::Done)
    }

    fn solve(&self, puzzle: &Puzzle, solver: &mut Solver) -> Result<Solution, SolveError> {
        let (position, team) = (&puzzle.position, puzzle.team_or_mover());
        let winning_moves = match self.all_moves {
            true => solver.winning_moves(position, team)?,
            false => solver.winning_move(position, team)?.into_iter().collect(),
        };
        Ok(Solution {
            winning_moves,
            team_wins: puzzle.team.map(|team| solver.can_force_win(position, team)).transpose()?,
            winner: solver.winner(position)?,
            engine: solver.engine_for(position),
        })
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

    fn prose(&self, Puzzle { position, names, team, .. }: &Puzzle, solution: &Solution) -> String {
        let mut lines = vec![narration::winner(position, solution.winner, names)];
        if let (Some(team), Some(wins)) = (*team, solution.team_wins) {
            lines.push(narration::team_result(position, team, wins, names));
        }
        if let Some(mover) = position.mover().map(|seat| names.of(seat)) {
            let cards = list(&solution.winning_moves, "and");
            lines.push(match solution.winning_moves.len() {
                0 => format!("{mover} has no winning move."),
                1 if self.all_moves => format!("{mover}'s only winning move is {cards}."),
                1 => format!("A winning move for {mover} is {cards}."),
                _ => format!("{mover}'s winning moves are {cards}."),
            });
        }
        lines.join("\n")
    }
}
