//! The results of `check` as text, JSON and JUnit.

use std::io::{self, IsTerminal};

use clap::builder::styling::AnsiColor;
use indicatif::ProgressBar;
use serde::Serialize;

use super::update::{Updated, Updates};
use crate::cli::junit::Case;
use crate::cli::outcome::{Failure, Outcome, Status, place, with_remedy};
use crate::cli::output;
use crate::scenario::batch::{Checked, Totals};
use crate::scenario::report::Mismatch;
use crate::scenario::update::Change;
use crate::text::{counted, printable};

pub(super) fn junit_case(checked: &Checked) -> Case {
    let Checked { file, line, time, report, .. } = checked;
    let name = checked.name.clone().unwrap_or_else(|| place(&**file, *line));
    let why = checked.reasons(with_remedy).unwrap_or_default();
    Case { file: Some(file.to_string()), name, time: *time, status: report.status(), why }
}

#[derive(Serialize)]
struct JsonRun<'a> {
    ok: bool,
    #[serde(flatten)]
    totals: Totals,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    scenarios: Vec<JsonScenario<'a>>,
    #[serde(flatten)]
    updates: Option<&'a Updates>,
}

#[derive(Serialize)]
struct JsonScenario<'a> {
    file: &'a str,
    line: Option<usize>,
    name: Option<&'a str>,
    status: &'a str,
    engines: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gave_up: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing_engine: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    failures: &'a [Mismatch],
}

pub(super) struct Printer {
    json: bool,
    quiet: bool,
    colour: bool,
    /// The first failure to write. Checking goes on, so that the exit status and the JUnit report stay true.
    fault: Option<Failure>,
}

impl Printer {
    pub(super) fn new(json: bool, quiet: bool) -> Self {
        let colour =
            io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { json, quiet, colour, fault: None }
    }

    /// The line of `progress` makes way for whatever is printed.
    pub(super) fn scenario(&mut self, checked: &Checked, progress: &ProgressBar) {
        let status = checked.report.status();
        let wanted = !(self.json || self.quiet && status == Status::Passed);
        if wanted {
            progress.suspend(|| self.print(&self.heading(checked)));
        }
        let reasons = checked.reasons(with_remedy).map(|text| format!("  {}", text.replace('\n', "\n  ")));
        match reasons {
            Some(reasons) if status == Status::Invalid => progress.suspend(|| output::note(reasons)),
            Some(reasons) if wanted => progress.suspend(|| self.print(&reasons)),
            _ => {}
        }
    }

    fn heading(&self, checked: &Checked) -> String {
        let (label, colour) = match checked.report.status() {
            Status::Passed => ("ok     ", AnsiColor::Green),
            Status::Failed => ("FAILED ", AnsiColor::Red),
            Status::Unknown => ("UNKNOWN", AnsiColor::Yellow),
            Status::Invalid => ("INVALID", AnsiColor::Red),
        };
        let style = if self.colour { colour.on_default().bold() } else { Default::default() };
        let mut heading = format!("{style}{label}{style:#} {}", place(&*checked.file, checked.line));
        if let Some(name) = &checked.name {
            heading += &format!("  {}", printable(name));
        }
        if !checked.report.engines().is_empty() {
            heading += &format!("  ({})", checked.engines().join(", "));
        }
        heading.extend(checked.report.absences().iter().map(|absence| format!("  [{absence}]")));
        heading
    }

    fn print(&mut self, line: &str) {
        if self.fault.is_none() {
            self.fault = output::line(line).err();
        }
    }

    /// `fault` is one of the run itself.
    pub(super) fn finish(
        mut self,
        results: &[Checked],
        updates: Option<&Updates>,
        fault: Option<Failure>,
    ) -> Outcome {
        let (totals, error) = (Totals::of(results), fault.as_ref().map(|fault| fault.message.as_str()));
        let status = Status::of_all(fault.iter().map(|fault| fault.status).chain([totals.status]));
        if self.json {
            let scenarios = results.iter().map(|checked| JsonScenario {
                file: &checked.file,
                line: checked.line,
                name: checked.name.as_deref(),
                status: checked.report.status().name(),
                engines: checked.engines(),
                gave_up: checked.gave_up(),
                missing_engine: checked.report.missing_engine.map(|engine| engine.name()),
                message: checked.reasons(with_remedy),
                failures: &checked.report.failures,
            });
            let (ok, scenarios) = (status.is_ok(), scenarios.collect());
            self.fault = output::json(&JsonRun { ok, totals, error, scenarios, updates }).err();
        } else if !results.is_empty() {
            let gap = if self.quiet && totals.status.is_ok() { "" } else { "\n" };
            if let Some(Updates { updated, not_updated }) = updates {
                let changes =
                    updated.iter().map(|Updated { file, change: Change { line, claim, old, new } }| {
                        format!("updated {}: {claim}: {old} is now {new}", place(file, Some(*line)))
                    });
                let lines = Vec::from_iter(
                    changes.chain(not_updated.iter().map(|why| format!("not updated: {why}"))),
                );
                self.print(&format!(
                    "{gap}{}",
                    if lines.is_empty() { "Nothing was updated.".to_owned() } else { lines.join("\n") }
                ));
            }
            self.print(&format!("{gap}{totals}"));
        }
        let missing = Vec::from_iter(results.iter().filter_map(|checked| checked.report.missing_engine));
        if let Some(engine) = missing.first() {
            let scenarios = counted(missing.len(), "scenario");
            output::note(format_args!(
                "note: the {engine} engine solves only Card Nim, so the others checked {scenarios} instead"
            ));
        }
        if let Some(error) = error {
            output::note(format_args!("error: {error}"));
        }
        self.fault.map_or(Ok(status), Err)
    }
}
