//! The result of a run, suite by suite.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::cases::Part;
use super::reach::Reach;
use super::tally::Tally;
use super::verdict::Response;
use super::{Failure, Suite, Verdict};
use crate::game::HouseRules;
use crate::job::{Refusal, Spelling};
use crate::status::Status;
use crate::text::{aligned, list, printable};

/// What a [`Judge`](super::Judge) found. It prints as `cardnim judge` does, and serializes to its JSON.
#[derive(Clone, Debug, Default)]
#[must_use = "a report does not fail a test by itself: call `assert_ok`"]
pub struct Report {
    /// One for each batch that was run.
    pub(crate) tallies: Vec<Tally>,
    /// Asked for, but a crash or a timeout ended the run first.
    pub(crate) abandoned: Vec<String>,
    /// For each file that the run could not write.
    pub(crate) errors: Vec<Refusal>,
}

impl Report {
    /// [`Status::Passed`] only if there was something to ask, and every position was judged and is right.
    pub fn status(&self) -> Status {
        Status::of_all(
            self.suites().iter().map(Tally::status).chain(self.errors.iter().map(|error| error.status)),
        )
    }

    /// Whether the [status](Self::status) is a pass.
    pub fn is_ok(&self) -> bool {
        self.status().is_ok()
    }

    /// The number of positions that passed or failed.
    pub fn judged(&self) -> usize {
        self.tallies.iter().map(Tally::judged).sum()
    }

    /// The failures, in the order they were found.
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.tallies.iter().flat_map(|tally| &tally.failures)
    }

    /// The highest rung of [`Suite::Ladder`] that was passed whole, with all those below it. It is 0 if the first was
    /// not, and `None` if the ladder was not run.
    pub fn reach(&self) -> Option<usize> {
        Reach::of(&self.tallies).map(|reach| reach.rung)
    }

    pub(crate) fn suites(&self) -> Vec<Tally> {
        let are_of_one_suite = |one: &Tally, next: &Tally| next.part != Part::Whole && one.name == next.name;
        self.tallies.chunk_by(are_of_one_suite).map(Tally::sum).collect()
    }

    /// Fails a test unless the report [is ok](Self::is_ok).
    ///
    /// # Panics
    /// If it is not, with the report as the message.
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.is_ok(), "\n{self}");
    }

    /// What a bot did that the real server would refuse, each once.
    pub(crate) fn warnings(&self) -> BTreeSet<&str> {
        let lapses = self.failures().filter_map(|failure| match &failure.fault.response {
            Response::Broken { verdict: Verdict::ServerWouldRefuse, why, .. } => Some(why.lines()),
            _ => None,
        });
        lapses.flatten().collect()
    }

    /// The built-in suites that nobody asked for.
    fn not_chosen(&self) -> Vec<&'static str> {
        let chosen = || self.tallies.iter().map(|tally| &tally.name).chain(&self.abandoned);
        Suite::ALL
            .iter()
            .map(|suite| suite.name())
            .filter(|suite| chosen().all(|name| name != suite))
            .collect()
    }

    /// Those that the solver was judged under.
    fn rules(&self) -> HouseRules {
        self.tallies.iter().map(|tally| tally.rules).find(|rules| !rules.is_plain()).unwrap_or_default()
    }

    /// All that follows the failures.
    pub(crate) fn conclusion(&self) -> String {
        let mut text: String = self.tallies.iter().map(Tally::remarks).collect();
        let reach = Reach::of(&self.tallies);
        text.extend(reach.as_ref().map(Reach::to_string));
        let row = |tally: &Tally| {
            let climb = reach.as_ref().filter(|_| tally.name == Suite::Ladder.name());
            let status = if tally.status().is_ok() { "ok".to_owned() } else { tally.label().to_uppercase() };
            vec![
                format!("{status:6}"),
                printable(&tally.name),
                climb.map_or_else(|| tally.summary(), Reach::summary),
            ]
        };
        text += &aligned(&Vec::from_iter(self.suites().iter().map(row)), |_| false);
        if !self.rules().is_plain() {
            text += &format!("Judged under {}.\n", self.rules());
        }
        if !self.abandoned.is_empty() {
            let names = list(self.abandoned.iter().map(|name| printable(name)), "and");
            text += &format!("Not run, since a crash or a timeout ends the run: {names}.\n");
        }
        if !self.not_chosen().is_empty() {
            text += &format!("Suites not run: {}.\n", list(self.not_chosen(), "and"));
        }
        text + if self.judged() == 0 { "Nothing was judged.\n" } else { "" }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tallies.iter().try_for_each(|tally| f.write_str(&tally.entries()))?;
        f.write_str(&self.conclusion())
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = json!({
            "ok": self.is_ok(), "status": self.status(), "judged": self.judged(),
            "complete": self.suites().iter().all(Tally::is_complete), "warnings": self.warnings(),
            "failures": Vec::from_iter(self.failures()), "suites": self.suites(), "reach": Reach::of(&self.tallies),
            "not_run": Vec::from_iter(self.abandoned.iter().map(String::as_str).chain(self.not_chosen())),
        });
        self.rules().name_in(&mut json);
        self.errors.iter().take(1).for_each(|error| json["error"] = error.told(Spelling::Flags).into());
        json.serialize(serializer)
    }
}
