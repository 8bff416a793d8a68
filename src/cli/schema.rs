use clap::Args;

use super::outcome::{Outcome, Status};
use super::output;
use crate::scenario::Scenario;

/// Print the JSON Schema of the scenario format
#[derive(Args)]
pub(super) struct Schema {
    /// Accepted for uniformity: the schema is always JSON
    #[arg(long, hide = true)]
    json: bool,
}

impl Schema {
    pub(super) fn run(self) -> Outcome {
        output::text(Scenario::schema())?;
        Ok(Status::Passed)
    }
}
