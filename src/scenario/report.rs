//! The result of checking one scenario.

use std::fmt;

use super::ScenarioError;
use crate::budget::SolveError;
use crate::solve::Engine;

/// How a scenario fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// An engine confirmed every claim, and none disagreed.
    Passed,
    /// A claim is wrong, or two engines disagree.
    Failed,
    /// No engine finished within the limits.
    Unknown,
    /// The scenario makes no sense, as when a line of play is illegal.
    Invalid,
}

impl Status {
    /// The name that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Unknown => "unknown",
            Self::Invalid => "invalid",
        }
    }
}

/// What checking a scenario found. It prints its status, and each failure with the play that refutes the claim.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(super) engines: Vec<Engine>,
    pub(crate) failures: Vec<Mismatch>,
    /// Asked for, but the game has no such engine, so the others took its place.
    pub(crate) missing_engine: Option<Engine>,
    pub(crate) gave_up: Option<SolveError>,
    pub(crate) invalid: Option<ScenarioError>,
}

/// A claim that does not hold.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Mismatch {
    pub(crate) line: usize,
    /// The claim's key, and the pile if the scenario has several.
    pub(crate) claim: String,
    pub(crate) expected: String,
    /// If the engines disagree, what each of them says.
    pub(crate) actual: String,
    pub(crate) engines_disagree: bool,
    pub(crate) refutation: Vec<String>,
}

impl Report {
    pub(crate) fn invalid(error: ScenarioError) -> Self {
        Self { invalid: Some(error), ..Self::default() }
    }

    /// How the scenario fared.
    pub fn status(&self) -> Status {
        if self.invalid.is_some() {
            Status::Invalid
        } else if !self.failures.is_empty() {
            Status::Failed
        } else if self.engines.is_empty() {
            Status::Unknown
        } else {
            Status::Passed
        }
    }

    /// The engines that judged every claim.
    pub fn engines(&self) -> &[Engine] {
        &self.engines
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { claim, expected, actual, .. } = self;
        if self.engines_disagree {
            write!(
                f,
                "THE ENGINES DISAGREE, which is a bug in cardnim. {claim}: expected {expected}; {actual}"
            )?;
        } else {
            write!(f, "{claim}: expected {expected}, actual {actual}")?;
        }
        self.refutation.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.status().name())?;
        if let Some(engine) = self.missing_engine {
            write!(f, " (this game has no {engine} engine)")?;
        }
        if let Some(error) = &self.invalid {
            write!(f, ": {error}")?;
        }
        if let Some(error) = self.gave_up.filter(|_| self.engines.is_empty()) {
            write!(f, ": {error}")?;
        }
        self.failures.iter().try_for_each(|failure| write!(f, "\nline {}: {failure}", failure.line))
    }
}
