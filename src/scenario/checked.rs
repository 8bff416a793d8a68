//! One scenario of a file, and how it fared.

use std::time::Duration;

use serde::Serialize;

use super::yaml::document::Document;
use super::{Report, Scenario, ScenarioError, read};
use crate::job::Spelling;
use crate::status::Status;
use crate::text::place;

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Checked {
    pub(crate) file: String,
    /// Where the scenario starts, or where the fault is if it cannot be read.
    pub(crate) line: Option<usize>,
    pub(crate) name: Option<String>,
    pub(crate) status: Status,
    #[serde(flatten)]
    pub(crate) report: Report,
    /// Why it did not pass. Each reason starts with its file and line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) message: Option<String>,
    #[serde(skip)]
    pub(crate) time: Duration,
}

impl Checked {
    /// Reads the scenario in `document`, and has `check` report on it, unless that leaves it out.
    pub(crate) fn new(
        file: String,
        document: Result<Document, ScenarioError>,
        spelling: Spelling,
        check: impl FnOnce(&Scenario) -> Option<(Report, Duration)>,
    ) -> Option<Self> {
        let root = document.and_then(|document| document.parse());
        let name = root.as_ref().ok().and_then(|root| root.peek("name")).map(|(_, name)| name.to_owned());
        let (line, name, (report, time)) = match root.and_then(|root| read::scenario(&root)) {
            Ok(scenario) => (Some(scenario.line()), Some(scenario.name().to_owned()), check(&scenario)?),
            Err(error) => (error.line(), name, (Report::invalid(error), Duration::ZERO)),
        };
        let reason = |(own, why): (Option<usize>, String)| format!("{}: {why}", place(&file, own.or(line)));
        let message = report.faults(spelling).map(reason).reduce(|before, next| before + "\n" + &next);
        Some(Self { file, line, name, status: report.status(), report, message, time })
    }
}
