//! The YAML scenario format: one reader, checker, writer and schema for every game. `docs/scenarios.md`
//! describes it. What the checker needs of a game is a [`Subject`](subject::Subject).

mod answered;
#[cfg(feature = "cli")]
pub(crate) mod append;
#[cfg(feature = "cli")]
pub(crate) mod batch;
mod card_nim;
pub(crate) mod check;
mod checked;
mod claim;
pub(crate) mod error;
pub(crate) mod file;
mod keys;
mod model;
mod notarized;
#[cfg(feature = "cli")]
mod posed;
mod read;
mod refutation;
mod related;
mod report;
mod schema;
mod subject;
#[cfg(feature = "cli")]
mod update;
mod write;
pub(crate) mod yaml;

pub(crate) use answered::Moves;
pub(crate) use checked::Checked;
pub use error::ScenarioError;
pub use model::Scenario;
pub use report::Report;
