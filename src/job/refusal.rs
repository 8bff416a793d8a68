use std::fmt::Display;
use std::path::Path;

use super::Spelling;
use crate::budget::SolveError;
use crate::game::InputError;
use crate::status::Status;
use crate::text::place;

/// Why a job has no result.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// Never a pass.
    pub status: Status,
    pub(crate) message: String,
    /// The limit that was reached, if that is why.
    pub limit: Option<SolveError>,
}

impl Refusal {
    pub(crate) fn input(message: impl Display) -> Self {
        Self { status: Status::Invalid, message: message.to_string(), limit: None }
    }

    pub(crate) fn wrong(message: impl Display) -> Self {
        Self { status: Status::Failed, ..Self::input(message) }
    }

    pub(crate) fn gave_up(message: impl Display) -> Self {
        Self { status: Status::Unknown, ..Self::input(message) }
    }

    /// `action` is a verb, such as "write".
    pub(crate) fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        Self::input(cause).about(action, path)
    }

    pub(crate) fn about(self, action: &str, path: &Path) -> Self {
        self.within(format_args!("cannot {action} {}", place(path, None)))
    }

    /// Says where the fault is.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {self}"), ..self }
    }

    /// The message, with the setting that lifts its limit.
    pub fn told(&self, spelling: Spelling) -> String {
        format!("{self}{}", self.limit.map(|limit| spelling.see(limit)).unwrap_or_default())
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::input(error)
    }
}

impl From<SolveError> for Refusal {
    fn from(limit: SolveError) -> Self {
        match limit {
            SolveError::Unsuited => Self::input(limit),
            _ => Self { limit: Some(limit), ..Self::gave_up(limit) },
        }
    }
}
