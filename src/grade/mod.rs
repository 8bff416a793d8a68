//! Scoring many programs on the same positions.

pub(crate) mod grades;
mod paper;
mod score;

use std::time::Duration;

use grades::{Grades, Row};
use paper::LeftOut;

use crate::contest::referee::contender::is_the_hosts_fault;
use crate::contest::{Contender, Entrants, Trial};
use crate::job::{Listener, Refusal};
use crate::judge::program::Program;
use crate::judge::{Cut, Quiz, Session, Settings, Syllabus};
use crate::solve::Solver;
use crate::text::printable;

const TIME_FOR_A_SOLVER: Duration = Duration::from_secs(60);
const TIME_FOR_A_BOT: Duration = Duration::from_secs(600);

pub(crate) struct Grading {
    pub(crate) entrants: Entrants,
    pub(crate) syllabus: Syllabus,
    /// A program's time for each reply.
    pub(crate) timeout: Duration,
    /// Its time for all the suites, if that is not the usual one.
    pub(crate) time_limit: Option<Duration>,
    pub(crate) shrink_time: Duration,
    /// For the judge to solve one position.
    pub(crate) solve_time: Duration,
}

impl Grading {
    /// Grades within the limits of `solver`.
    pub(crate) fn grade(&self, solver: &Solver, listener: &dyn Listener) -> Result<Grades, Refusal> {
        // Our own entrant keeps tables beside the judge's.
        let (half, &Self { shrink_time, solve_time, .. }) = (solver.with_share(2), self);
        let entrants =
            self.entrants.resolve(self.timeout, &Contender::Own(half.engine(), half.budget().clone()))?;
        let settings = Settings { is_grading: true, shrink_time, solve_time, ..Settings::default() };
        let (session, mut left_out) = (&mut Session::new(settings, half, listener), LeftOut::default());
        session.heading = "solving the positions: ".to_owned();
        let bots = entrants.iter().filter(|entrant| entrant.contender.is_a_bot()).count();
        let games =
            (bots > 0).then(|| paper::of_games(&self.syllabus, session, &mut left_out)).transpose()?;
        let positions =
            (bots < entrants.len()).then(|| paper::of_positions(&self.syllabus, session, &mut left_out));
        let (positions, mut rows) = (positions.transpose()?, Vec::new());
        for entrant in &entrants {
            session.heading =
                format!("{} of {}, {}: ", rows.len() + 1, entrants.len(), printable(&entrant.name));
            let usual = if entrant.contender.is_a_bot() { TIME_FOR_A_BOT } else { TIME_FOR_A_SOLVER };
            session.settings.time_limit = self.time_limit.unwrap_or(usual);
            let (report, rubric) = match (&entrant.contender, &positions, &games) {
                (Contender::Line(launch), Some(paper), _) => (
                    session.run(&paper.suites, &mut Quiz::new(&mut Program::new(launch, false))),
                    &paper.rubric,
                ),
                (Contender::Own(..), Some(paper), _) => {
                    (session.run(&paper.suites, &mut Quiz::new(&mut solver.with_share(2))), &paper.rubric)
                }
                (bot, _, Some(paper)) => (session.run(&paper.suites, &mut Trial::new(bot)), &paper.rubric),
                _ => unreachable!("each kind of entrant has its paper"),
            };
            rows.push(match report {
                _ if session.cut() == Some(Cut::Interrupted) => break,
                Err(error) if is_the_hosts_fault(&error) => return Err(Refusal::input(error)),
                Err(error) => {
                    Row { error: Some(error.to_string()), ..Row::new(&entrant.name, 0.0, Default::default()) }
                }
                Ok(report) => Row::new(&entrant.name, rubric.score(&report), report),
            });
        }
        let not_graded =
            Vec::from_iter(entrants[rows.len()..].iter().map(|entrant| printable(&entrant.name)));
        Ok(Grades::new(rows, &left_out, &not_graded))
    }
}
