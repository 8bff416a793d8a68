//! How a command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::budget::SolveError;
use crate::game::InputError;
pub(super) use crate::scenario::error::in_file;
pub(super) use crate::text::place;

pub(super) type Outcome = Result<Exit, Failure>;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Done = 0,
    Wrong = 1,
    BadInput = 2,
    GaveUp = 3,
}

/// A reason to stop before the command has a result.
#[derive(Debug)]
pub(super) struct Failure {
    pub(super) exit: Exit,
    pub(super) message: String,
}

impl Failure {
    pub(super) fn input(message: impl Display) -> Self {
        Self { exit: Exit::BadInput, message: message.to_string() }
    }

    pub(super) fn wrong(message: impl Display) -> Self {
        Self { exit: Exit::Wrong, message: message.to_string() }
    }

    /// `action` is a verb, such as "write".
    pub(super) fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        Self::input(format!("cannot {action} {}: {cause}", place(path, None)))
    }

    /// A failure to write standard output. A reader that has seen enough is no error.
    pub(super) fn stdout(error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { exit: Exit::Done, message: String::new() },
            _ => Self::input(format!("cannot write the output: {error}")),
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::input(error)
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        Self { exit: Exit::GaveUp, message: with_remedy(error) }
    }
}

/// The error, and the flag that lifts its limit.
pub(super) fn with_remedy(error: SolveError) -> String {
    let flag = if error == SolveError::TimedOut { "--timeout" } else { "--memory" };
    format!("{error} (see {flag})")
}
