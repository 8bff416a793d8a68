use clap::Args;

use super::args::{RulesArg, SolverArgs};
use super::input::{LONGEST_LINE, next_line};
use super::output::{self, Outcome};
use crate::job::{Refusal, Spelling};
use crate::judge::oracle;
use crate::status::Status;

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
    rules: RulesArg,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Oracle {
    pub(super) fn run(self) -> Outcome {
        let (rules, mut solver, mut status) =
            (self.rules.or_none()?, self.solver.untimed_solver(), Status::Passed);
        while let Some(line) = next_line()? {
            output::check_is_read()?;
            let reply = match line.len() {
                ..=LONGEST_LINE => oracle::answer(&line, rules, &mut solver, self.solver.time()),
                _ => Err(Refusal::input("the line is over the limit of 1 MiB")),
            };
            status = reply.as_ref().map_or_else(|refusal| refusal.status.max(status), |_| status);
            output::line(reply.map_or_else(
                |refusal| format!("error {}", refusal.told(Spelling::Flags)),
                |reply| reply.to_string(),
            ))?;
        }
        Ok(status)
    }
}
