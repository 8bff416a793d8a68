//! What every solver is asked, or every bot, and how the answers are scored.

use std::io;

use crate::budget::SolveError;
use crate::cli::outcome::Failure;
use crate::cli::referee::contender::Contender;
use crate::cli::referee::schedule::Schedule;
use crate::cli::referee::trial::Trial;
use crate::game::{Position, Seat};
use crate::judge::cases::Batch;
use crate::judge::score::Rubric;
use crate::judge::session::Session;
use crate::strategy::choice;

/// What is asked of nobody.
#[derive(Default)]
pub(super) struct LeftOut {
    /// Those that the judge cannot solve, and why.
    pub(super) positions: Vec<(Position, SolveError)>,
    /// For each that cannot be put: where it is, and why.
    pub(super) scenarios: Vec<String>,
}

pub(super) struct Paper<T> {
    pub(super) suites: Vec<T>,
    pub(super) rubric: Rubric,
}

pub(super) fn of_positions(
    mut suites: Vec<Batch>,
    session: &mut Session,
    left_out: &mut LeftOut,
) -> Result<Paper<Batch>, Failure> {
    suites.retain_mut(|batch| {
        batch.requests.retain(|request| is_settled(request, session, left_out));
        left_out.scenarios.append(&mut batch.left_out);
        !batch.requests.is_empty()
    });
    check_any(&suites, left_out)?;
    let rubric = Rubric::of_positions(&suites, &mut session.solver, session.settings.solve_time);
    Ok(Paper { suites, rubric })
}

pub(super) fn of_games(
    mut suites: Vec<Schedule>,
    session: &mut Session,
    left_out: &mut LeftOut,
) -> Result<Paper<Schedule>, Failure> {
    suites.retain_mut(|schedule| {
        schedule.games.retain(|game| is_settled(&game.opening, session, left_out));
        left_out.scenarios.append(&mut schedule.left_out);
        !schedule.games.is_empty()
    });
    check_any(&suites, left_out)?;
    let guessers = [|position: &Position| choice::plausible(position)[0], choice::at_a_glance];
    let reports = guessers.map(|guess| Trial::run(session, &suites, &Contender::Guesser(guess)));
    let reports: Vec<_> = reports.into_iter().collect::<io::Result<_>>().map_err(Failure::input)?;
    Ok(Paper { suites, rubric: Rubric::of_games(&reports) })
}

/// Whether the judge can solve `position`. If not, it is added to `left_out`.
fn is_settled(position: &Position, session: &mut Session, left_out: &mut LeftOut) -> bool {
    if left_out.positions.iter().any(|(known, _)| known == position) {
        return false;
    }
    let solved = session
        .solver
        .within(session.settings.solve_time, |solver| solver.can_force_win(position, Seat::FIRST));
    let limit = solved.err().filter(|limit| *limit != SolveError::Cancelled);
    left_out.positions.extend(limit.map(|limit| (position.clone(), limit)));
    limit.is_none()
}

fn check_any<T>(suites: &[T], left_out: &LeftOut) -> Result<(), Failure> {
    match left_out.positions.first().filter(|_| suites.is_empty()) {
        Some((position, limit)) => Err(Failure::gave_up(format!(
            "the judge can solve none of the positions, such as {position}: {limit} (see --solver-timeout and --memory)"
        ))),
        None => Ok(()),
    }
}
