use std::fmt;
use std::path::Path;

use crate::text::place;

/// Why a scenario cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ScenarioError {
    line: Option<usize>,
    cause: String,
}

impl ScenarioError {
    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    pub(crate) fn of_file(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// The line of the fault, counted from 1, or `None` if it concerns the whole file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// `file:line: cause`.
pub(crate) fn in_file(file: impl AsRef<Path>, fault: &ScenarioError) -> String {
    format!("{}: {}", place(file, fault.line()), fault.cause())
}
