//! The YAML scenario format: one reader, checker, writer and schema for every game. `docs/scenarios.md`
//! describes it. What the checker needs of a game is a [`Subject`](subject::Subject).

pub(crate) mod answered;
#[cfg(feature = "cli")]
pub(crate) mod append;
#[cfg(feature = "cli")]
pub(crate) mod batch;
mod card_nim;
pub(crate) mod check;
pub(crate) mod checked;
mod claim;
pub(crate) mod error;
pub(crate) mod file;
mod keys;
mod model;
pub(crate) mod read;
mod refutation;
mod related;
pub(crate) mod report;
mod schema;
mod subject;
#[cfg(feature = "cli")]
pub(crate) mod update;
mod write;
pub(crate) mod yaml;

pub use error::ScenarioError;
pub use model::Scenario;
pub use report::Report;
