//! What a class comes to.

use serde::Serialize;

use super::paper::{LeftOut, Paper};
use super::repeat;
use crate::contest::Contender;
use crate::contest::entrants::Entrant;
use crate::judge::cases::size;
use crate::judge::reach::Reach;
use crate::judge::{Cut, Failure, Report, Response, Tally, Verdict};
use crate::process::log;
use crate::text::{counted, printable, shortened};

#[derive(Serialize)]
pub(crate) struct Grades {
    /// Whether it has no gap. That is said of the grading, and not of the entrants.
    complete: bool,
    pub(crate) entrants: Vec<Row>,
    /// The positions that the judge cannot solve.
    left_out: Vec<String>,
    /// Each thing that was asked for and not done, through no fault of an entrant.
    pub(crate) gaps: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) student_id: Option<String>,
    /// The share of the groups that are passed, rounded down to four places.
    pub(crate) score: f64,
    pub(crate) groups: Vec<Group>,
    /// These two are known only of a program on Linux.
    pub(crate) cpu_seconds: Option<f64>,
    pub(crate) peak_bytes: Option<u64>,
    pub(crate) total: usize,
    pub(crate) passed: usize,
    pub(crate) failed: usize,
    pub(crate) unknown: usize,
    pub(crate) not_reached: usize,
    pub(super) smallest_failure: Option<Failure>,
    /// The commands that show that failure again.
    pub(super) repeat: Vec<String>,
    pub(super) reach: Option<Reach>,
    suites: Vec<Tally>,
    warnings: Vec<String>,
    /// Why the program cannot be built or started.
    pub(super) error: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) passed: bool,
    /// Of its positions or games.
    total: usize,
    right: usize,
    /// The same in words, with its first failure.
    pub(crate) summary: String,
}

impl Grades {
    pub(super) fn new(
        entrants: Vec<Row>,
        LeftOut { positions, scenarios }: &LeftOut,
        others: Vec<String>,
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
        gaps.extend(others);
        let left_out = positions
            .iter()
            .map(|(position, _)| format!("{position:#}{}", position.rules().suffix()))
            .collect();
        Self { complete: gaps.is_empty(), entrants, left_out, gaps }
    }
}

impl Group {
    fn new(name: &str, tally: &Tally) -> Self {
        let first =
            tally.failures.first().map(|failure| format!(": {} at {}", failure.verdict(), failure.found_at));
        let (total, right) = (tally.total, tally.passed());
        Self {
            name: name.to_owned(),
            passed: right == total,
            total,
            right,
            summary: tally.summary() + &first.unwrap_or_default(),
        }
    }
}

impl Row {
    /// `report` is of the batches of `paper`, whose questions are each a `unit`, or else says why there is none.
    pub(super) fn new<Question>(
        entrant: &Entrant,
        paper: &Paper<Question>,
        unit: &'static str,
        report: Result<Report, String>,
        seed: u64,
    ) -> Self {
        let error = report.as_ref().err().cloned();
        let untried = || paper.batches.iter().map(|batch| Tally::new(batch, unit)).collect();
        let report = report.unwrap_or_else(|_| Report { tallies: untried(), ..Report::default() });
        let groups = paper
            .groups
            .iter()
            .map(|(name, range)| Group::new(name, &Tally::sum(&report.tallies[range.clone()])));
        let (groups, all) = (Vec::from_iter(groups), Tally::sum(&report.tallies));
        let firsts = report.failures().filter(|failure| failure.is_explained());
        let smallest =
            firsts.min_by_key(|failure| (size(failure.position()), failure.earlier_requests().len()));
        let sandbox =
            entrant.contender.iter().find_map(Contender::launch).and_then(|launch| launch.sandbox.as_ref());
        let usage = sandbox.and_then(|sandbox| sandbox.account.usage());
        Self {
            name: entrant.name.clone(),
            student_id: entrant.student_id.clone(),
            score: (10_000 * groups.iter().filter(|group| group.passed).count() / groups.len()) as f64 / 1e4,
            groups,
            cpu_seconds: usage.map(|usage| usage.processor_time.as_micros().div_ceil(1000) as f64 / 1000.0),
            peak_bytes: usage.map(|usage| usage.peak_bytes),
            total: all.total,
            passed: all.passed(),
            failed: all.failures.len(),
            unknown: all.unsettled.len(),
            not_reached: all.total - all.reached,
            smallest_failure: smallest.cloned(),
            repeat: smallest.map(|failure| repeat::commands(entrant, failure, seed)).unwrap_or_default(),
            reach: Reach::of(&report.tallies).filter(|_| error.is_none()),
            warnings: report.warnings().into_iter().map(str::to_owned).collect(),
            suites: report.suites(),
            error,
        }
    }

    pub(crate) fn groups_passed(&self) -> usize {
        self.groups.iter().filter(|group| group.passed).count()
    }

    /// On one line: the smallest failure, and whatever else kept it from a clean pass.
    pub(crate) fn remark(&self) -> String {
        const LONGEST_QUOTE: usize = 100;
        let mut parts = Vec::from_iter(self.error.iter().map(|error| {
            let (first, is_an_error) =
                (error.lines().next().unwrap_or(error), |line: &&str| line.contains("error"));
            let said = log::quoted_in(error)
                .find(is_an_error)
                .map(|line| format!(": {}", shortened(line, LONGEST_QUOTE)));
            first.to_owned() + &said.unwrap_or_default()
        }));
        parts.extend(self.smallest_failure.iter().map(|failure| {
            let after = match failure.earlier_requests() {
                [] => String::new(),
                [one] => format!(", after {one}"),
                many => format!(", after {}", counted(many.len(), "other request")),
            };
            let cause = match &failure.fault.response {
                Response::Broken { verdict: Verdict::Crash, why, .. } => {
                    log::cause_in(why).or(why.lines().next())
                }
                Response::Broken { verdict: Verdict::UnreadableReply, text, .. } => text.as_deref(),
                _ => None,
            };
            failure.headline()
                + &after
                + &cause.map(|cause| format!(": {}", shortened(cause, LONGEST_QUOTE))).unwrap_or_default()
        }));
        parts.extend(self.reach.iter().filter(|_| self.score < 1.0).map(Reach::summary));
        let is_cut = |cut| self.suites.iter().any(|tally| tally.cut == Some(cut));
        parts.extend(is_cut(Cut::Mute).then(|| "it never replied".to_owned()));
        parts.extend(is_cut(Cut::TimeLimit).then(|| "it did not finish within --time-limit".to_owned()));
        parts.extend((self.unknown > 0).then(|| format!("the judge could not check {}", self.unknown)));
        parts.join("; ")
    }
}
