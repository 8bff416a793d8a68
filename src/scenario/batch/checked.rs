//! One scenario of a file, and how it fared.

use std::sync::Arc;
use std::time::Duration;

use crate::budget::SolveError;
use crate::scenario::yaml::document::Document;
use crate::scenario::{Report, Scenario, ScenarioError, read};
use crate::text::place;

/// Words a limit that was reached, with the way to lift it.
type Remedy = fn(SolveError) -> String;

#[derive(Clone)]
pub(crate) struct Checked {
    pub(crate) file: Arc<str>,
    /// Where the scenario starts, or where the fault is if it cannot be read.
    pub(crate) line: Option<usize>,
    pub(crate) name: Option<String>,
    pub(crate) report: Report,
    pub(crate) time: Duration,
}

impl Checked {
    pub(crate) fn of(file: Arc<str>, scenario: &Scenario, report: Report, time: Duration) -> Self {
        Self { file, line: Some(scenario.line()), name: Some(scenario.name().to_owned()), report, time }
    }

    /// The scenario in `document`, or the result that it gets for being unreadable.
    pub(crate) fn read(
        file: &Arc<str>,
        document: Result<Document, ScenarioError>,
    ) -> Result<Scenario, Box<Self>> {
        let root = document.and_then(|document| document.parse());
        let name = root.as_ref().ok().and_then(|root| root.peek("name")).map(|(_, name)| name.to_owned());
        root.and_then(|root| read::scenario(&root)).map_err(|error| {
            let (file, line) = (file.clone(), error.line());
            Box::new(Self { file, line, name, report: Report::invalid(error), time: Duration::ZERO })
        })
    }

    pub(crate) fn engines(&self) -> Vec<&'static str> {
        self.report.engines().iter().map(|engine| engine.name()).collect()
    }

    pub(crate) fn gave_up(&self) -> Vec<&'static str> {
        self.report.gave_up.iter().map(|(engine, _)| engine.name()).collect()
    }

    /// Why the scenario did not pass: each reason after its line.
    pub(crate) fn faults(&self, remedy: Remedy) -> impl Iterator<Item = (Option<usize>, String)> {
        let Report { invalid, failures, .. } = &self.report;
        let invalid = invalid.iter().map(|error| (error.line(), error.cause().to_owned()));
        let wrong = failures.iter().map(|failure| (Some(failure.line), failure.to_string()));
        invalid.chain(wrong).chain(self.report.limit().map(|error| (self.line, remedy(error))))
    }

    /// The same as text, if there is any reason. Each starts with its file and line.
    pub(crate) fn reasons(&self, remedy: Remedy) -> Option<String> {
        let each = self.faults(remedy).map(|(line, why)| format!("{}: {why}", place(&*self.file, line)));
        Some(Vec::from_iter(each).join("\n")).filter(|text| !text.is_empty())
    }
}
