//! The result of checking one scenario.

use std::fmt;

use super::ScenarioError;
use crate::budget::SolveError;
use crate::solve::Engine;
use crate::status::Status;

/// What checking a scenario found. It prints its status, and each failure with the play that refutes the claim.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(super) engines: Vec<Engine>,
    pub(crate) failures: Vec<Mismatch>,
    /// Asked for, but the game has no such engine, so the others took its place.
    pub(crate) missing_engine: Option<Engine>,
    /// The engines that were chosen, and did not finish.
    pub(crate) gave_up: Vec<(Engine, SolveError)>,
    pub(crate) invalid: Option<ScenarioError>,
}

/// A claim that does not hold.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
        match self.invalid {
            Some(_) => Status::Invalid,
            None => Status::of(self.failures.len(), self.engines.is_empty().into()),
        }
    }

    /// The engines that judged every claim.
    pub fn engines(&self) -> &[Engine] {
        &self.engines
    }

    /// The limit that left the scenario with no engine.
    pub(super) fn limit(&self) -> Option<SolveError> {
        self.gave_up.first().map(|&(_, limit)| limit).filter(|_| self.engines.is_empty())
    }

    /// Why an engine that was chosen had no part in the result.
    pub(crate) fn absences(&self) -> Vec<String> {
        let missing = self.missing_engine.map(|engine| format!("this game has no {engine} engine"));
        let gave_up = self.gave_up.iter().filter(|_| !self.engines.is_empty());
        missing.into_iter().chain(gave_up.map(|(engine, _)| format!("{engine} gave up"))).collect()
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
        self.absences().iter().try_for_each(|absence| write!(f, " ({absence})"))?;
        if let Some(error) = &self.invalid {
            write!(f, ": {error}")?;
        }
        if let Some(error) = self.limit() {
            write!(f, ": {error}")?;
        }
        self.failures.iter().try_for_each(|failure| write!(f, "\nline {}: {failure}", failure.line))
    }
}
