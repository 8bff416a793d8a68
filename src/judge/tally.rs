//! The result of one suite, or of a part of one.

use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Failure;
use super::cases::{Batch, Part};
use crate::budget::SolveError;
use crate::game::{HouseRules, Position};
use crate::status::Status;
use crate::text::{counted, printable};

/// Of each kind, in a suite.
const MOST_LISTED: usize = 10;

/// Why a suite was left unfinished, other than for a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    TimeLimit,
    Interrupted,
    /// The solver has failed many times, and never replied.
    Mute,
    /// It has climbed as far as it can.
    TooSlow,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) name: String,
    pub(crate) part: Part,
    pub(crate) rules: HouseRules,
    /// What is counted: "position" or "game".
    pub(super) unit: &'static str,
    pub(crate) total: usize,
    pub(crate) reached: usize,
    /// The games among those not reached that were begun.
    pub(crate) ended_early: usize,
    /// Why each question of the suite that is not among the `total` cannot be put.
    pub(crate) left_out: Vec<String>,
    pub(crate) failures: Vec<Failure>,
    pub(crate) unsettled: Vec<(Position, SolveError)>,
    pub(crate) cut: Option<Cut>,
    pub(crate) time: Duration,
    /// The part of the time that counts against the limit.
    pub(crate) charged: Duration,
}

impl Tally {
    pub(crate) fn new<Question>(batch: &Batch<Question>, unit: &'static str) -> Self {
        let (name, left_out) = (batch.name.clone(), batch.left_out.clone());
        let (part, rules, total) = (batch.part, batch.rules, batch.questions.len());
        Self { name, part, rules, unit, total, left_out, ..Self::default() }
    }

    /// Several `parts` as one.
    pub(crate) fn sum(parts: &[Self]) -> Self {
        let mut all = Self::default();
        for part in parts.iter().cloned() {
            (all.name, all.unit, all.cut) = (part.name, part.unit, all.cut.or(part.cut));
            all.total += part.total;
            all.reached += part.reached;
            all.ended_early += part.ended_early;
            all.left_out.extend(part.left_out);
            all.failures.extend(part.failures);
            all.unsettled.extend(part.unsettled);
            all.time += part.time;
            all.charged += part.charged;
        }
        all
    }

    pub(crate) fn ends_the_climb(&self) -> bool {
        matches!(self.part, Part::Rung(_)) && (self.cut.is_some() || !self.failures.is_empty())
    }

    /// Whether all that was not reached is beyond a solver that has shown what it can do.
    fn is_climbed(&self) -> bool {
        self.cut == Some(Cut::TooSlow) && self.judged() > 0
    }

    pub(crate) fn judged(&self) -> usize {
        self.reached - self.unsettled.len()
    }

    pub(crate) fn passed(&self) -> usize {
        self.judged() - self.failures.len()
    }

    pub(crate) fn is_complete(&self) -> bool {
        (self.cut.is_none() || self.is_climbed()) && self.left_out.is_empty()
    }

    pub(crate) fn summary(&self) -> String {
        let mut parts = vec![format!("{} of {} passed", self.passed(), counted(self.total, self.unit))];
        let rest = match self.cut {
            Some(Cut::TimeLimit) if self.unit == "game" => "not played within --time-limit",
            Some(Cut::TimeLimit) => "not reached within --time-limit",
            Some(Cut::Interrupted) => "not reached before the interruption",
            Some(Cut::Mute) => "not reached, since it never replied",
            Some(Cut::TooSlow) => "beyond its reach",
            None => "not reached",
        };
        let counts = [
            (self.failures.len(), "failed"),
            (self.unsettled.len(), "unknown"),
            (self.total - self.reached, rest),
            (self.left_out.len(), "more left out"),
        ];
        parts.extend(
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")),
        );
        parts.join(", ")
    }

    pub(crate) fn status(&self) -> Status {
        let asked_for = if self.is_climbed() { self.reached } else { self.total };
        Status::of(self.failures.len(), asked_for - self.judged() + self.left_out.len())
    }

    /// Its status, or `incomplete` if nothing but questions that were not put keeps it from a pass.
    pub(crate) fn label(&self) -> &'static str {
        match self.status() {
            Status::Unknown if self.unsettled.is_empty() => "incomplete",
            status => status.name(),
        }
    }

    /// The paragraph for the failure at `index`, which can be shown as soon as that is found. Most get none.
    pub(crate) fn entry(&self, index: usize) -> Option<String> {
        let failure = &self.failures[index];
        match failure.is_explained() {
            true => Some(format!("{failure}\n")),
            false => (index <= MOST_LISTED)
                .then(|| format!("{}: {}\n\n", printable(&self.name), failure.headline())),
        }
    }

    /// The paragraphs that follow those of the failures.
    pub(crate) fn remarks(&self) -> String {
        let name = printable(&self.name);
        let remark = |(position, limit): &(Position, SolveError)| {
            format!("{name}: the judge cannot solve {position}: {limit}\n\n")
        };
        let left_out = self.left_out.iter().take(MOST_LISTED).map(|why| format!("left out: {why}\n\n"));
        let is_mute = (self.part, self.reached, self.cut) == (Part::Rung(1), 0, Some(Cut::TooSlow));
        let mute = is_mute
            .then(|| format!("{name}: even the first reply was late. The suite `openings` tells why.\n\n"));
        self.unsettled.iter().take(MOST_LISTED).map(remark).chain(left_out).chain(mute).collect()
    }

    pub(crate) fn entries(&self) -> String {
        (0..self.failures.len()).filter_map(|index| self.entry(index)).collect()
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({
            "name": self.name, "status": self.label(), "total": self.total, "passed": self.passed(),
            "ended_early": self.ended_early, "failed": self.failures.len(), "unknown": self.unsettled.len(),
            "left_out": self.left_out,
        })
        .serialize(serializer)
    }
}
