//! What every solver is asked, or every bot, and how the answers are scored.

use std::io;

use super::score::Rubric;
use crate::budget::SolveError;
use crate::contest::referee::schedule::{self, Game};
use crate::contest::{Contender, Trial};
use crate::game::{Position, Seat};
use crate::job::Refusal;
use crate::judge::{Batch, Session, Syllabus};
use crate::strategy::choice;

/// What is asked of nobody.
#[derive(Default)]
pub(super) struct LeftOut {
    /// Those that the judge cannot solve, and why.
    pub(super) positions: Vec<(Position, SolveError)>,
    /// For each that cannot be put: where it is, and why.
    pub(super) scenarios: Vec<String>,
}

pub(super) struct Paper<Question> {
    pub(super) suites: Vec<Batch<Question>>,
    pub(super) rubric: Rubric,
}

pub(super) fn of_positions(
    syllabus: &Syllabus,
    session: &mut Session,
    left_out: &mut LeftOut,
) -> Result<Paper<Position>, Refusal> {
    let suites = left_out.sift(syllabus.requests()?, |request| request, session)?;
    let rubric = Rubric::of_positions(&suites, &mut session.solver, session.settings.solve_time);
    Ok(Paper { suites, rubric })
}

pub(super) fn of_games(
    syllabus: &Syllabus,
    session: &mut Session,
    left_out: &mut LeftOut,
) -> Result<Paper<Game>, Refusal> {
    let suites = syllabus.batches(|source| schedule::of(source, syllabus.seed))?;
    let suites = left_out.sift(suites, |game| &game.opening, session)?;
    let guessers = [|position: &Position| choice::plausible(position)[0], choice::at_a_glance];
    let reports = guessers.map(|guess| session.run(&suites, &mut Trial::new(&Contender::Guesser(guess))));
    let reports: Vec<_> = reports.into_iter().collect::<io::Result<_>>().map_err(Refusal::input)?;
    Ok(Paper { suites, rubric: Rubric::of_games(&reports) })
}

impl LeftOut {
    /// The questions whose `start` the judge can solve.
    fn sift<Question>(
        &mut self,
        mut suites: Vec<Batch<Question>>,
        start: fn(&Question) -> &Position,
        session: &mut Session,
    ) -> Result<Vec<Batch<Question>>, Refusal> {
        suites.retain_mut(|batch| {
            batch.questions.retain(|question| self.is_settled(start(question), session));
            self.scenarios.append(&mut batch.left_out);
            !batch.questions.is_empty()
        });
        match self.positions.first().filter(|_| suites.is_empty()) {
            Some((position, limit)) => Err(Refusal::gave_up(format!(
                "the judge can solve none of the positions, such as {position}: {limit} (see --solver-timeout and --memory)"
            ))),
            None => Ok(suites),
        }
    }

    /// Whether the judge can solve `position`. If not, it is left out.
    fn is_settled(&mut self, position: &Position, session: &mut Session) -> bool {
        if self.positions.iter().any(|(known, _)| known == position) {
            return false;
        }
        let time = session.settings.solve_time;
        let solved = session.solver.within(time, |solver| solver.can_force_win(position, Seat::FIRST));
        let limit = solved.err().filter(|limit| *limit != SolveError::Cancelled);
        self.positions.extend(limit.map(|limit| (position.clone(), limit)));
        limit.is_none()
    }
}
