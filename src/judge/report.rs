//! The result of a run, suite by suite.

use std::fmt;
use std::io;
use std::time::Duration;

use super::{Failure, Suite};
use crate::budget::SolveError;
use crate::game::Position;
use crate::text::{counted, list, printable};

/// What a [`Judge`](super::Judge) found. It prints as `cardnim judge` does.
#[derive(Clone, Debug)]
#[must_use = "a report does not fail a test by itself: call `assert_ok`"]
pub struct Report {
    pub(crate) tallies: Vec<Tally>,
    /// Asked for, but a crash or a timeout ended the run first.
    pub(crate) abandoned: Vec<String>,
}

/// The result of one suite.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) name: String,
    /// What is counted: "position" or "game".
    unit: &'static str,
    pub(crate) total: usize,
    pub(crate) passed: usize,
    /// The games among those passed that were not played to the end.
    pub(crate) adjourned: usize,
    pub(crate) failures: Vec<Failure>,
    /// Where the judge's own solver gave up.
    pub(crate) unsettled: Vec<(Position, SolveError)>,
    /// Whether the time for games ran out first.
    pub(crate) is_cut_short: bool,
    pub(crate) time: Duration,
}

impl Tally {
    pub(crate) fn new(name: &str, unit: &'static str, total: usize) -> Self {
        Self { name: name.to_owned(), unit, total, ..Self::default() }
    }

    pub(crate) fn judged(&self) -> usize {
        self.passed + self.failures.len()
    }

    pub(crate) fn summary(&self) -> String {
        let mut parts = vec![format!("{} of {} passed", self.passed, counted(self.total, self.unit))];
        let rest = if self.is_cut_short { "not played within --time-limit" } else { "not reached" };
        let counts = [
            (self.adjourned, "of them ended early for --time-limit"),
            (self.failures.len(), "failed"),
            (self.unsettled.len(), "unknown"),
            (self.total - self.judged() - self.unsettled.len(), rest),
        ];
        parts.extend(
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")),
        );
        parts.join(", ")
    }

    pub(crate) fn status(&self) -> &'static str {
        match (self.failures.is_empty(), self.unsettled.is_empty()) {
            (false, _) => "failed",
            (true, false) => "unknown",
            (true, true) => "passed",
        }
    }

    /// The failures and the unsettled positions, each paragraph after a blank line.
    pub(crate) fn details(&self) -> String {
        const MOST_LISTED: usize = 10;
        let name = printable(&self.name);
        let (explained, listed): (Vec<_>, Vec<_>) = self.failures.iter().partition(|one| one.is_explained());
        let mut text: String = explained.iter().map(|failure| format!("\n{failure}")).collect();
        if !listed.is_empty() {
            text += &format!("\n{name}: {}\n", counted(listed.len(), "more failure"));
            text.extend(listed.iter().take(MOST_LISTED).map(|failure| format!("  {}\n", failure.headline())));
            text += if listed.len() > MOST_LISTED { "  ...\n" } else { "" };
        }
        for (position, limit) in self.unsettled.iter().take(MOST_LISTED) {
            text += &format!("\n{name}: the judge cannot solve {position}: {limit}\n");
        }
        text
    }
}

impl Report {
    /// Runs the suites that have `names`, by their index, until one ends in a crash or a timeout.
    pub(crate) fn gather<'a>(
        mut names: impl Iterator<Item = &'a str>,
        mut judge: impl FnMut(usize) -> io::Result<Tally>,
    ) -> io::Result<Self> {
        let mut tallies: Vec<Tally> = Vec::new();
        let is_fatal = |tally: &Tally| tally.failures.iter().any(|failure| failure.fault.response.is_fatal());
        while !tallies.last().is_some_and(is_fatal) && names.next().is_some() {
            tallies.push(judge(tallies.len())?);
        }
        Ok(Self { tallies, abandoned: names.map(str::to_owned).collect() })
    }

    /// Whether something was judged, nothing failed, and the judge could solve every position.
    pub fn is_ok(&self) -> bool {
        self.judged() > 0 && self.tallies.iter().all(|tally| tally.status() == "passed")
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
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details: String = self.tallies.iter().map(Tally::details).collect();
        if !details.is_empty() {
            writeln!(f, "{}", details.trim_start_matches('\n'))?;
        }
        let width =
            self.tallies.iter().map(|tally| printable(&tally.name).chars().count()).max().unwrap_or(0);
        for tally in &self.tallies {
            let status =
                if tally.status() == "passed" { "ok".to_owned() } else { tally.status().to_uppercase() };
            writeln!(f, "{status:7} {:width$}  {}", printable(&tally.name), tally.summary())?;
        }
        if !self.abandoned.is_empty() {
            let names = list(self.abandoned.iter().map(|name| printable(name)), "and");
            writeln!(f, "Not run, since a crash or a timeout ends the run: {names}.")?;
        }
        if !self.not_chosen().is_empty() {
            writeln!(f, "Suites not run: {}.", list(self.not_chosen(), "and"))?;
        }
        if self.judged() == 0 { writeln!(f, "Nothing was judged.") } else { Ok(()) }
    }
}
