//! Putting batches of requests to a solver.

use std::io;
use std::time::Duration;

use super::cases::{Batch, Kind};
use super::explain;
use super::failure::Failure;
use super::report::Report;
use super::shrink::{History, shrink};
use super::subject::Subject;
use super::tally::{Cut, Mark, Tally};
use super::verdict::{Fault, Response, Verdict, grade};
use crate::budget::{SolveError, Stopwatch};
use crate::game::Position;
use crate::solve::Solver;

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

impl Settings {
    pub(crate) fn stops_at(&self, response: &Response) -> bool {
        !self.is_grading && (response.is_fatal() || !self.keep_going)
    }

    /// Only a suite's first failure with each verdict is shrunk and explained, which bounds the time. A grade
    /// needs only the very first.
    pub(crate) fn looks_into(&self, verdict: Verdict, tally: &Tally) -> bool {
        tally.failures.iter().all(|known| !self.is_grading && known.verdict() != verdict)
    }
}

/// What the judge is about in a suite.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Asking,
    Shrinking,
    /// The suite's last failure is new.
    Found,
}

pub(crate) struct Session<'a> {
    pub(crate) settings: Settings,
    /// Knows the right answers. The run is interrupted when its budget ends.
    pub(crate) solver: Solver,
    pub(crate) progress: &'a dyn Fn(&Tally, Stage),
    /// How much more a solver may fail before its first reply. `None` once it has replied.
    patience: Option<u32>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(settings: Settings, solver: Solver, progress: &'a dyn Fn(&Tally, Stage)) -> Self {
        Self { settings, solver, progress, patience: None }
    }

    /// Fails only if `subject` cannot be started.
    pub(crate) fn run(&mut self, batches: &[Batch], subject: &mut dyn Subject) -> io::Result<Report> {
        let suites = Vec::from_iter(batches.iter().map(|batch| (batch.name.as_str(), 1)));
        self.gather(&suites, |session, index, time| session.judge(&batches[index], subject, time))
    }

    /// Has `judge` run each suite, by its index, until one ends in a crash or a timeout. A suite has a name, and a
    /// weight by which it shares the time that is left in a grade.
    pub(crate) fn gather(
        &mut self,
        suites: &[(&str, u32)],
        mut judge: impl FnMut(&mut Self, usize, Duration) -> io::Result<Tally>,
    ) -> io::Result<Report> {
        self.patience = self.settings.is_grading.then_some(100);
        let (mut report, mut time_left) = (Report::new(), self.settings.time_limit);
        for (index, &(name, weight)) in suites.iter().enumerate() {
            if !self.settings.is_grading && report.failures().any(|failure| failure.fault.response.is_fatal())
            {
                report.abandoned.push(name.to_owned());
                continue;
            }
            let all: u32 = suites[index..].iter().map(|later| later.1).sum();
            let share = time_left.checked_div(all).filter(|_| self.settings.is_grading);
            let tally = judge(self, index, share.map_or(time_left, |share| share * weight))?;
            time_left = time_left.saturating_sub(tally.charged);
            report.tallies.push(tally);
        }
        Ok(report)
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

    fn judge(&mut self, batch: &Batch, subject: &mut dyn Subject, time: Duration) -> io::Result<Tally> {
        let started = Stopwatch::start();
        let mut tally = Tally::new(&batch.name, "position", batch.requests.len(), &batch.left_out);
        // The first request that the running solver was asked, and when.
        let mut run = None;
        for (index, request) in batch.requests.iter().enumerate() {
            tally.cut = self.cut().or((tally.charged >= time).then_some(Cut::TimeLimit));
            if tally.cut.is_some() {
                break;
            }
            (self.progress)(&tally, Stage::Asking);
            let (asked, budget) = (Stopwatch::start(), self.solver.budget().within(time - tally.charged));
            if run.is_none() {
                subject.restart()?;
            }
            let (first, since) = *run.get_or_insert((index, asked));
            let response = subject.ask(request, &budget);
            tally.charged += asked.elapsed();
            if response.is_fatal() && budget.check().is_err() {
                tally.cut = self.cut().or(Some(Cut::TimeLimit));
                break;
            }
            let stops = self.settings.stops_at(&response);
            tally.has_only_chosen |= response.is_only_a_choice();
            match self.grade(request, response) {
                Ok(None) => tally.marks.push(Mark::Right),
                Ok(Some(fault)) => {
                    let (mark, mut failure) = (Mark::of(&fault), Failure::new(&batch.name, fault));
                    if self.settings.looks_into(failure.verdict(), &tally) {
                        (self.progress)(&tally, Stage::Shrinking);
                        let history =
                            History { requests: &batch.requests[first..index], took: since.elapsed() };
                        self.look_into(&mut failure, history, batch.kind, subject);
                        run = None;
                    }
                    // After a stray line, every reply would be taken for the answer to the wrong request.
                    run = run.filter(|_| !self.settings.is_grading || mark == Mark::Wrong);
                    tally.fail(mark, failure);
                    (self.progress)(&tally, Stage::Found);
                    if stops {
                        break;
                    }
                }
                Err(limit) => tally.unsettle(request, limit),
            }
        }
        tally.time = started.elapsed();
        Ok(tally)
    }

    fn look_into(
        &mut self,
        failure: &mut Failure,
        history: History,
        kind: Option<Kind>,
        subject: &mut dyn Subject,
    ) {
        let Settings { shrink_time, is_grading, .. } = self.settings;
        let kind = kind.unwrap_or_else(|| Kind::of(failure.position()));
        // Otherwise a reply is waited for to the end, and so is the replay that confirms the failure.
        let all_told = if is_grading { shrink_time } else { Duration::MAX };
        self.solver.within(all_told, |solver| shrink(failure, history, kind, shrink_time, subject, solver));
        failure.explanation = explain::fault(&failure.fault, &mut self.solver);
    }
}
