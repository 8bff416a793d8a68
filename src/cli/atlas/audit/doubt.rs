//! Why a cell is not accepted.

use crate::budget::SolveError;
use crate::cli::outcome::Failure;

pub(super) enum Doubt {
    /// With words that follow the opening.
    Wrong(String),
    GaveUp(SolveError),
    /// The Lean checker cannot be run, so no cell can be accepted.
    NoChecker(Failure),
}

impl From<SolveError> for Doubt {
    fn from(limit: SolveError) -> Self {
        Self::GaveUp(limit)
    }
}
