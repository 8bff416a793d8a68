//! The one loop over a suite, whether its questions are positions or whole games.

use std::io;
use std::time::Duration;

use super::cases::Batch;
use super::failure::Failure;
use super::report::Report;
use super::tally::{Cut, Mark, Tally};
use super::verdict::{Fault, Response, Verdict, grade};
use crate::budget::{Budget, SolveError, Stopwatch};
use crate::game::Position;
use crate::job::Listener;
use crate::solve::Solver;
use crate::text::printable;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) keep_going: bool,
    /// To go on through every failure, with a new start after each response that is no reply.
    pub(crate) is_grading: bool,
    /// For each failure that is shrunk.
    pub(crate) shrink_time: Duration,
    /// For the judge to solve one position.
    pub(crate) solve_time: Duration,
    /// For the solver, in all the suites together.
    pub(crate) time_limit: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keep_going: false,
            is_grading: false,
            shrink_time: Duration::from_secs(10),
            solve_time: Duration::from_secs(60),
            time_limit: Duration::MAX,
        }
    }
}

/// A way to put the questions of a suite to what is judged. It fails only if that cannot be started.
pub(crate) trait Exam {
    type Question;
    /// "position" or "game".
    const UNIT: &str;

    /// The suite's share of the time in a grade.
    fn weight(batch: &Batch<Self::Question>) -> u32;

    /// Puts the question that `tally` has come to, and charges the time to it.
    fn put(
        &mut self,
        session: &mut Session,
        batch: &Batch<Self::Question>,
        tally: &mut Tally,
        budget: &Budget,
    ) -> io::Result<Ending>;
}

/// What came of a question.
pub(crate) enum Ending {
    Right,
    Failed(Mark, Box<Failure>),
    /// The budget ended first.
    Stopped,
    /// The judge's own solver gave up on this position.
    Unsettled(Position, SolveError),
}

pub(crate) struct Session<'a> {
    pub(crate) settings: Settings,
    /// Knows the right answers. The run is interrupted when its budget ends.
    pub(crate) solver: Solver,
    /// Is told of each failure as it is found, unless this is a grade.
    listener: &'a dyn Listener,
    /// What its progress starts with.
    pub(crate) heading: String,
    /// How much more a solver may fail before its first reply. `None` once it has replied.
    patience: Option<u32>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(settings: Settings, solver: Solver, listener: &'a dyn Listener) -> Self {
        Self { settings, solver, listener, heading: String::new(), patience: None }
    }

    /// Runs each suite, until one ends in a crash or a timeout.
    pub(crate) fn run<E: Exam>(
        &mut self,
        batches: &[Batch<E::Question>],
        exam: &mut E,
    ) -> io::Result<Report> {
        let is_grading = self.settings.is_grading;
        self.patience = is_grading.then_some(100);
        let (mut report, mut time_left) = (Report::default(), self.settings.time_limit);
        for (index, batch) in batches.iter().enumerate() {
            if !is_grading && report.failures().any(|failure| failure.fault.response.is_fatal()) {
                report.abandoned.push(batch.name.clone());
                continue;
            }
            let share = time_left.checked_div(batches[index..].iter().map(E::weight).sum());
            let time = share.filter(|_| is_grading).map_or(time_left, |share| share * E::weight(batch));
            let tally = self.judge(batch, exam, time)?;
            time_left = time_left.saturating_sub(tally.charged);
            report.tallies.push(tally);
        }
        Ok(report)
    }

    fn judge<E: Exam>(
        &mut self,
        batch: &Batch<E::Question>,
        exam: &mut E,
        time: Duration,
    ) -> io::Result<Tally> {
        let started = Stopwatch::start();
        let mut tally = Tally::new(&batch.name, E::UNIT, batch.questions.len(), &batch.left_out);
        while tally.marks.len() < tally.total && tally.cut.is_none() {
            tally.cut = self.cut().or((tally.charged >= time).then_some(Cut::TimeLimit));
            if tally.cut.is_some() {
                break;
            }
            self.show(&batch.name, &tally);
            let budget = self.solver.budget().within(time - tally.charged);
            match exam.put(self, batch, &mut tally, &budget)? {
                Ending::Right => tally.marks.push(Mark::Right),
                Ending::Stopped => tally.cut = self.cut().or(Some(Cut::TimeLimit)),
                Ending::Unsettled(_, SolveError::Cancelled) => tally.cut = Some(Cut::Interrupted),
                Ending::Unsettled(position, limit) => {
                    tally.marks.push(Mark::Unknown);
                    tally.unsettled.push((position, limit));
                }
                Ending::Failed(mark, failure) => {
                    let stops = failure.fault.response.is_fatal() || !self.settings.keep_going;
                    tally.marks.push(mark);
                    tally.failures.push(*failure);
                    if self.settings.is_grading {
                        continue;
                    }
                    // Judging goes on without a reader, so that the status and the files stay true.
                    let _ = tally.entry(tally.failures.len() - 1).map(|entry| self.listener.tell(&entry));
                    if stops {
                        break;
                    }
                }
            }
        }
        tally.time = started.elapsed();
        Ok(tally)
    }

    pub(super) fn show(&self, doing: &str, tally: &Tally) {
        self.listener.progress(&(self.heading.clone() + &printable(doing)), tally.judged(), tally.total);
    }

    /// Only a suite's first failure with each verdict is shrunk and explained, which bounds the time. A grade
    /// needs only the very first.
    pub(crate) fn looks_into(&self, verdict: Verdict, tally: &Tally) -> bool {
        tally.failures.iter().all(|known| !self.settings.is_grading && known.verdict() != verdict)
    }

    /// Why the solver is asked no more, whatever time it has left.
    pub(crate) fn cut(&self) -> Option<Cut> {
        match self.solver.budget().check() {
            Err(_) => Some(Cut::Interrupted),
            Ok(()) => (self.patience == Some(0)).then_some(Cut::Mute),
        }
    }

    /// The fault in `response`, if it has one.
    pub(crate) fn grade(
        &mut self,
        request: &Position,
        response: Response,
    ) -> Result<Option<Fault>, SolveError> {
        // A timeout costs far more than a crash, so three use up all the patience.
        self.patience = self.patience.and_then(|left| match &response {
            Response::Reply(_) => None,
            Response::Broken { verdict: Verdict::Timeout, .. } => Some(left.saturating_sub(34)),
            Response::Broken { .. } => Some(left.saturating_sub(1)),
        });
        self.solver.within(self.settings.solve_time, |solver| grade(request, response, solver))
    }
}
