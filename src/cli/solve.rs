use clap::Args;

use super::args::{PositionArgs, SolverArgs};
use super::output::{self, Outcome};
use crate::status::Status;
use crate::strategy::Solution;

/// Say who can force a win, and with which move
#[derive(Args)]
#[command(after_help = "Examples:
  cardnim solve 10 1..5 1..5
  cardnim solve 480 1..40 1..40 --verified
  cardnim solve 10 1..5 1..5 --after 4,2 --all-moves
  cardnim solve 100 1..25 1..25 --rules misere,pool
  cardnim solve 10 1..5 1..5 1..5 --team Alice,Carol")]
pub(super) struct Solve {
    #[command(flatten)]
    position: PositionArgs,
    /// List every winning move
    #[arg(long)]
    all_moves: bool,
    /// Answer only with what the proved checker accepts from certificates. Anything else is unknown
    #[arg(long)]
    verified: bool,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Solve {
    pub(super) fn run(self) -> Outcome {
        let puzzle = self.position.resolve()?;
        let solution = self.solver.run(|solver| match self.verified {
            true => Solution::verify(&puzzle, self.all_moves, solver),
            false => Solution::find(&puzzle, self.all_moves, solver),
        })?;
        output::either(self.json, &solution, || format!("{}\n{}\n", puzzle.restated(), solution.prose))?;
        Ok(Status::Passed)
    }
}
