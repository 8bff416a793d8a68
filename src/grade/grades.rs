//! What a class comes to.

use serde::Serialize;

use super::paper::LeftOut;
use crate::judge::cases::size;
use crate::judge::{Cut, Failure, Report, Tally};
use crate::text::{counted, list, printable};

#[derive(Serialize)]
pub(crate) struct Grades {
    /// Whether it has no gap. That is said of the grading, and not of the entrants.
    complete: bool,
    pub(crate) entrants: Vec<Row>,
    /// The positions that the judge cannot solve.
    left_out: Vec<String>,
    /// Each thing that was asked for and not graded, through no fault of an entrant.
    pub(crate) gaps: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) score: f64,
    pub(crate) total: usize,
    pub(crate) passed: usize,
    pub(crate) failed: usize,
    pub(crate) unknown: usize,
    pub(crate) not_reached: usize,
    pub(super) smallest_failure: Option<Failure>,
    pub(super) suites: Vec<Tally>,
    pub(super) warnings: Vec<String>,
    /// Why the program cannot be started.
    pub(super) error: Option<String>,
}

impl Grades {
    pub(super) fn new(
        entrants: Vec<Row>,
        LeftOut { positions, scenarios }: &LeftOut,
        not_graded: &[String],
    ) -> Self {
        let unsolved =
            |(position, limit): &_| format!("the judge cannot solve {position}, so it is left out: {limit}");
        let mut gaps = Vec::from_iter(positions.iter().map(unsolved));
        gaps.extend(scenarios.iter().map(|why| format!("left out: {why}")));
        for Row { name, unknown, .. } in entrants.iter().filter(|row| row.unknown > 0) {
            gaps.push(format!(
                "the judge could not check {} of {}",
                counted(unknown, "answer"),
                printable(name)
            ));
        }
        if !not_graded.is_empty() {
            gaps.push(format!("the run was interrupted, with {} not graded", list(not_graded, "and")));
        }
        let left_out = positions.iter().map(|(position, _)| format!("{position:#}")).collect();
        Self { complete: gaps.is_empty(), entrants, left_out, gaps }
    }
}

impl Row {
    pub(super) fn new(name: &str, score: f64, report: Report) -> Self {
        let sum = |count: fn(&Tally) -> usize| report.tallies.iter().map(count).sum();
        let firsts = report.tallies.iter().filter_map(|tally| tally.failures.first());
        let smallest =
            firsts.min_by_key(|failure| (size(failure.position()), failure.earlier_requests().len()));
        Self {
            name: name.to_owned(),
            score,
            total: sum(|tally| tally.total),
            passed: sum(Tally::passed),
            failed: sum(|tally| tally.failures.len()),
            unknown: sum(|tally| tally.unsettled.len()),
            not_reached: sum(|tally| tally.total - tally.marks.len()),
            smallest_failure: smallest.cloned(),
            warnings: report.warnings().into_iter().map(str::to_owned).collect(),
            suites: report.tallies,
            error: None,
        }
    }

    /// The smallest failure, and whatever else kept it from a clean pass.
    pub(crate) fn remark(&self) -> String {
        let mut parts = Vec::from_iter(self.error.clone());
        parts.extend(self.smallest_failure.iter().map(|failure| match failure.earlier_requests() {
            [] => failure.headline(),
            [one] => format!("{}, after {one}", failure.headline()),
            many => format!("{}, after {}", failure.headline(), counted(many.len(), "other request")),
        }));
        if self.suites.iter().any(|tally| tally.cut == Some(Cut::Mute)) {
            parts.push("it never replied".to_owned());
        } else if self.not_reached > 0 {
            parts.push(format!("{} not reached within --time-limit", self.not_reached));
        }
        parts.extend((self.unknown > 0).then(|| format!("the judge could not check {}", self.unknown)));
        parts.join("; ")
    }
}
