//! Putting batches of requests to a solver.

use std::io;
use std::time::Duration;

use super::cases::{Batch, Kind};
use super::explain;
use super::failure::Failure;
use super::report::{Report, Tally};
use super::shrink::{History, shrink};
use super::subject::Subject;
use super::verdict::grade;
use crate::budget::Stopwatch;
use crate::solve::Solver;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) keep_going: bool,
    /// For each failure that is shrunk.
    pub(crate) shrink_time: Duration,
    /// For the judge to solve one position.
    pub(crate) solve_time: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self { keep_going: false, shrink_time: Duration::from_secs(10), solve_time: Duration::from_secs(60) }
    }
}

pub(crate) struct Session<'a> {
    pub(crate) settings: Settings,
    /// Knows the right answers.
    pub(crate) solver: Solver,
    /// Told of the suite in hand, and whether one of its failures is being shrunk.
    pub(crate) progress: &'a dyn Fn(&Tally, bool),
}

impl Session<'_> {
    /// Fails only if `subject` cannot be started.
    pub(crate) fn run(&mut self, batches: &[Batch], subject: &mut dyn Subject) -> io::Result<Report> {
        let names = batches.iter().map(|batch| batch.name.as_str());
        Report::gather(names, |index| self.judge(&batches[index], subject))
    }

    fn judge(&mut self, batch: &Batch, subject: &mut dyn Subject) -> io::Result<Tally> {
        let started = Stopwatch::start();
        let mut tally = Tally::new(&batch.name, "position", batch.requests.len());
        let mut faults = Vec::new();
        subject.restart()?;
        for (index, request) in batch.requests.iter().enumerate() {
            (self.progress)(&tally, false);
            let response = subject.ask(request);
            match self.solver.within(self.settings.solve_time, |solver| grade(request, response, solver)) {
                Ok(None) => tally.passed += 1,
                Ok(Some(fault)) => {
                    let stops = fault.response.is_fatal() || !self.settings.keep_going;
                    faults.push((index, fault, started.elapsed()));
                    if stops {
                        break;
                    }
                }
                Err(limit) => tally.unsettled.push((request.clone(), limit)),
            }
        }
        // Only the first failure with each verdict is looked into, which bounds the time.
        let mut verdicts = Vec::new();
        for (index, fault, reached_in) in faults {
            let mut failure = Failure::new(&batch.name, fault);
            if !verdicts.contains(&failure.verdict()) {
                (self.progress)(&tally, true);
                verdicts.push(failure.verdict());
                let kind = batch.kind.unwrap_or_else(|| Kind::of(failure.position()));
                let history = History { requests: &batch.requests[..index], took: reached_in };
                shrink(&mut failure, history, kind, self.settings.shrink_time, subject, &mut self.solver);
                failure.explanation = explain::fault(&failure.fault, &mut self.solver);
            }
            tally.failures.push(failure);
        }
        tally.time = started.elapsed();
        Ok(tally)
    }
}
