use std::time::Duration;

use clap::Args;

use super::args::{PositionArgs, SolverArgs};
use super::input;
use super::output::Outcome;
use super::progress::Terminal;
use crate::status::Status;
use crate::strategy::sitting;

const THINKING_TIME: Duration = Duration::from_secs(5);

/// Play a position against the solver, with hints, explanations and undo
#[derive(Args)]
#[command(
    mut_arg("team", |arg| arg.visible_alias("as").help("The players whom you play [default: the mover]")),
    mut_arg("timeout", |arg| arg.help("Think for at most this long on a move, a hint or an explanation [default: 5]")),
    after_help = "Examples:
  cardnim play 10 1..5 1..5
  cardnim play 100 1..25 1..25 --as Bob"
)]
pub(super) struct Play {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Play {
    pub(super) fn run(self) -> Outcome {
        let opponent = (self.solver.untimed_solver(), self.solver.timeout.unwrap_or(THINKING_TIME));
        sitting::play(&self.position.resolve()?, opponent, &Terminal::new(true), input::next_line)?;
        Ok(Status::Passed)
    }
}
