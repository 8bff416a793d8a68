//! How a command ends.

use std::fmt::Display;
use std::path::Path;

use crate::budget::SolveError;
use crate::game::InputError;
pub(super) use crate::scenario::error::in_file;
pub(super) use crate::status::Status;
pub(super) use crate::text::place;

pub(super) type Outcome = Result<Status, Failure>;

pub(super) fn exit_status(status: Status) -> u8 {
    match status {
        Status::Passed => 0,
        Status::Failed => 1,
        Status::Invalid => 2,
        Status::Unknown => 3,
    }
}

/// A reason to stop before the command has a result.
#[derive(Debug)]
pub(super) struct Failure {
    pub(super) status: Status,
    pub(super) message: String,
}

impl Failure {
    pub(super) fn input(message: impl Display) -> Self {
        Self { status: Status::Invalid, message: message.to_string() }
    }

    pub(super) fn wrong(message: impl Display) -> Self {
        Self { status: Status::Failed, message: message.to_string() }
    }

    pub(super) fn gave_up(message: impl Display) -> Self {
        Self { status: Status::Unknown, message: message.to_string() }
    }

    /// `action` is a verb, such as "write".
    pub(super) fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        Self::input(format!("cannot {action} {}: {cause}", place(path, None)))
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::input(error)
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        Self::gave_up(with_remedy(error))
    }
}

/// The error, and the flag that lifts its limit.
pub(super) fn with_remedy(error: SolveError) -> String {
    let flag = if error == SolveError::TimedOut { "--timeout" } else { "--memory" };
    format!("{error} (see {flag})")
}
