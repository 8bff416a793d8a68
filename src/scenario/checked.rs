//! One scenario of a file, and how it fared.

use std::time::Duration;

use serde::Serialize;

use super::report::Mismatch;
use super::yaml::document::Document;
use super::{Report, Scenario, ScenarioError, read};
use crate::job::Spelling;
use crate::solve::Engine;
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
    pub(crate) engines: Vec<Engine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gave_up: Vec<Engine>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) missing_engine: Option<Engine>,
    /// The `faults` as text, each after its file and line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) message: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    failures: Vec<Mismatch>,
    /// Why an engine that was chosen had no part in the result.
    #[serde(skip)]
    pub(crate) absences: Vec<String>,
    /// Why it did not pass: each reason after its line.
    #[serde(skip)]
    pub(crate) faults: Vec<(Option<usize>, String)>,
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
        let invalid = report.invalid.iter().map(|error| (error.line(), error.cause().to_owned()));
        let wrong = report.failures.iter().map(|failure| (Some(failure.line), failure.to_string()));
        let faults = Vec::from_iter(
            invalid.chain(wrong).chain(report.limit().map(|limit| (line, spelling.remedy(limit)))),
        );
        let reasons =
            Vec::from_iter(faults.iter().map(|(line, why)| format!("{}: {why}", place(&file, *line))));
        let (status, absences, message) =
            (report.status(), report.absences(), (!faults.is_empty()).then(|| reasons.join("\n")));
        let Report { engines, failures, missing_engine, gave_up, .. } = report;
        let gave_up = gave_up.into_iter().map(|(engine, _)| engine).collect();
        Some(Self {
            file,
            line,
            name,
            status,
            engines,
            gave_up,
            missing_engine,
            message,
            failures,
            absences,
            faults,
            time,
        })
    }
}
