//! Our own solver on the other side of the line protocol.

use std::io;
use std::time::Duration;

use super::subject::Subject;
use super::verdict::Response;
use super::{Reply, Verdict};
use crate::budget::Budget;
use crate::game::{HouseRules, Position, Seat};
use crate::job::Refusal;
use crate::solve::Solver;

/// The reply to one line, within `time`.
pub(crate) fn answer(
    line: &str,
    rules: HouseRules,
    solver: &mut Solver,
    time: Duration,
) -> Result<Reply, Refusal> {
    let position = line.trim_start_matches('\u{feff}').parse::<Position>()?.under(rules)?;
    if position.mover() != Some(Seat::FIRST) {
        return Ok(Reply::Loss);
    }
    Ok(solver.within(time, |solver| solver.winning_move(&position, Seat::FIRST))?.into())
}

impl Subject for Solver {
    fn restart(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn ask(&mut self, request: &Position, budget: &Budget) -> Response {
        match self.until(budget.deadline, |solver| solver.winning_move(request, Seat::FIRST)) {
            Ok(card) => Response::Reply(card.into()),
            Err(limit) => Response::silent(Verdict::Timeout, format!("The solver stopped: {limit}.")),
        }
    }
}
