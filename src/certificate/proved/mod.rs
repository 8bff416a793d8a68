//! The checker that is proved in Lean. `spec/lean/wasm` builds it as WebAssembly, which takes a file and gives a
//! report in JSON.

#[cfg(feature = "verified")]
mod host;
#[cfg(feature = "verified")]
mod settings;

use std::sync::OnceLock;

use serde::Deserialize;

use crate::budget::{Budget, SolveError};

/// What `CardNim.Certificate.report` says.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Report {
    Accepted(Accepted),
    Rejected {},
}

/// A claim that is established, and how the game stands after its cards.
#[derive(Deserialize)]
pub(super) struct Accepted {
    pub(super) stones: u32,
    pub(super) hands: Vec<Vec<u32>>,
    pub(super) played: Vec<u32>,
    pub(super) verdict: Verdict,
    pub(super) pile: u32,
    /// From the mover, or the winner, on.
    pub(super) still_in: Vec<usize>,
    /// The mover's. It is empty only once the game is over.
    pub(super) hand: Vec<u32>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Winner(usize),
    Nobody,
    TeamWins(Vec<usize>),
    TeamLoses(Vec<usize>),
}

type Lent = fn(&[u8]) -> Option<String>;

static LENT: OnceLock<Lent> = OnceLock::new();

/// Gives a build that has no host a way to run the checker. That gives `None` at a trap. Only the first one counts.
pub fn lend_checker(report: Lent) {
    LENT.get_or_init(|| report);
}

/// The checker's report on `file` as it wrote it, to compare with that of another build.
///
/// # Errors
/// If the checker stops, or takes more than the memory or the time of `limits`.
#[cfg(feature = "verified")]
pub fn report(file: &[u8], limits: &crate::solve::Solver) -> Result<String, SolveError> {
    text(file, limits.budget())
}

fn text(file: &[u8], budget: &Budget) -> Result<String, SolveError> {
    budget.check()?;
    #[cfg(feature = "verified")]
    return host::run(file, budget);
    #[cfg(not(feature = "verified"))]
    LENT.get().and_then(|report| report(file)).ok_or(SolveError::CheckerStopped)
}

pub(super) fn check(file: &[u8], budget: &Budget) -> Result<Report, SolveError> {
    serde_json::from_str(&text(file, budget)?).map_err(|_| SolveError::CheckerStopped)
}
