use clap::Args;

use super::args::SolverArgs;
use super::input::{LONGEST_LINE, next_line};
use super::outcome::{Failure, Outcome, Status};
use super::output;
use crate::game::{Position, Seat};
use crate::judge::Reply;
use crate::solve::Solver;

/// Answer positions on standard input, one line for each
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg.help("Give up on a position after this long")),
    after_help = "\
A request is a position, and asks whether its first player can force a win alone. The reply is `win CARD` \
or `loss`. A bad line gets `error TEXT`, so that replies stay in step, and then the exit status is 2. A position \
that is given up on gets that reply too, and exit status 3.

Example:
  echo '10 1..5 1..5' | cardnim oracle"
)]
pub(super) struct Oracle {
    #[command(flatten)]
    solver: SolverArgs,
}

impl Oracle {
    pub(super) fn run(self) -> Outcome {
        let (mut solver, mut status) = (self.solver.untimed_solver(), Status::Passed);
        while let Some(line) = next_line()? {
            output::check_is_read()?;
            match self.answer(&line, &mut solver) {
                Ok(reply) => output::line(reply)?,
                Err(failure) => {
                    output::line(format_args!("error {}", failure.message))?;
                    status = status.max(failure.status);
                }
            }
        }
        Ok(status)
    }

    fn answer(&self, line: &[u8], solver: &mut Solver) -> Result<Reply, Failure> {
        if line.len() > LONGEST_LINE {
            return Err(Failure::input("the line is over the limit of 1 MiB"));
        }
        let position: Position = String::from_utf8_lossy(line).trim_start_matches('\u{feff}').parse()?;
        if position.mover() != Some(Seat::FIRST) {
            return Ok(Reply::Loss);
        }
        Ok(solver.within(self.solver.time(), |solver| solver.winning_move(&position, Seat::FIRST))?.into())
    }
}
