//! The result of a run, suite by suite.

use std::fmt;

use super::tally::Tally;
use super::{Failure, Suite};
use crate::status::Status;
use crate::text::{list, printable};

/// What a [`Judge`](super::Judge) found. It prints as `cardnim judge` does.
#[derive(Clone, Debug)]
#[must_use = "a report does not fail a test by itself: call `assert_ok`"]
pub struct Report {
    pub(crate) tallies: Vec<Tally>,
    /// Asked for, but a crash or a timeout ended the run first.
    pub(crate) abandoned: Vec<String>,
}

impl Report {
    pub(crate) fn new() -> Self {
        Self { tallies: Vec::new(), abandoned: Vec::new() }
    }

    /// [`Status::Passed`] only if there was something to ask, and every position was judged and is right.
    pub fn status(&self) -> Status {
        Status::of_all(self.tallies.iter().map(Tally::status))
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

    /// Fails a test unless the report [is ok](Self::is_ok).
    ///
    /// # Panics
    /// If it is not, with the report as the message.
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.is_ok(), "\n{self}");
    }

    /// The built-in suites that nobody asked for.
    pub(crate) fn not_chosen(&self) -> Vec<&'static str> {
        let chosen = || self.tallies.iter().map(|tally| &tally.name).chain(&self.abandoned);
        Suite::ALL
            .iter()
            .map(|suite| suite.name())
            .filter(|suite| chosen().all(|name| name != suite))
            .collect()
    }

    /// All that follows the failures.
    pub(crate) fn conclusion(&self) -> String {
        let mut text: String = self.tallies.iter().map(Tally::remarks).collect();
        let widest = |part: fn(&Tally) -> usize| self.tallies.iter().map(part).max().unwrap_or(0);
        let (left, width) = (
            widest(|tally| tally.label().len().max(7)),
            widest(|tally| printable(&tally.name).chars().count()),
        );
        for tally in &self.tallies {
            let status = if tally.status().is_ok() { "ok".to_owned() } else { tally.label().to_uppercase() };
            text += &format!("{status:left$} {:width$}  {}\n", printable(&tally.name), tally.summary());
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
