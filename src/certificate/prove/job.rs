//! What a proof may cost, and how it can fail.

use super::progress::{Progress, Span};
use crate::budget::{Budget, SolveError};
use crate::game::Position;
use crate::job::Refusal;
use crate::text::bytes;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProveError {
    #[error(transparent)]
    GaveUp(#[from] SolveError),
    #[error("the solver contradicts itself: it finds no winning move in {0}. This is a bug in cardnim")]
    Contradiction(Position),
    #[error("the certificate is larger than {}", bytes(*.0 as f64))]
    TooLarge(u64),
    #[error("the certificate fails its own check, which is a bug in cardnim: {0}")]
    Rejected(String),
    #[error(
        "a certificate file is about the plain game, and has no place for house rules: ask for a verified answer"
    )]
    HouseRules,
}

impl From<ProveError> for Refusal {
    fn from(error: ProveError) -> Self {
        match error {
            ProveError::GaveUp(limit) => limit.into(),
            ProveError::TooLarge(_) => Self::gave_up(error),
            ProveError::HouseRules => Self::input(error),
            bug => Self::wrong(bug),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    /// For the file and the prover's notes. The solver has its own.
    pub(super) budget: &'a Budget,
    pub(super) max_size: u64,
    pub(super) progress: &'a Progress,
}

impl Job<'_> {
    /// Tells of one more position, whose proof fills `span`, and says whether the work may go on.
    pub(super) fn advance(&self, span: Span, file: &[u8], notes: usize) -> Result<(), ProveError> {
        self.progress.reach(span, file.len());
        self.budget.advance(1)?;
        self.check_size(file, notes)
    }

    pub(super) fn check_size(&self, file: &[u8], notes: usize) -> Result<(), ProveError> {
        if file.len() as u64 > self.max_size {
            return Err(ProveError::TooLarge(self.max_size));
        }
        Ok(self.budget.check_growth((file.len() + notes) as f64)?)
    }
}
