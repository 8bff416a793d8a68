//! How to start a program.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::text::printable;

/// Unless the user gives another.
pub(crate) const REPLY_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct Launch {
    /// The program and its arguments. Not empty.
    pub(crate) words: Vec<OsString>,
    /// For each reply.
    pub(crate) timeout: Duration,
}

impl Launch {
    const PORT: &str = "{port}";

    pub(crate) fn takes_port(&self) -> bool {
        self.words.iter().any(|word| word.to_str().is_some_and(|word| word.contains(Self::PORT)))
    }

    pub(crate) fn command(&self, port: Option<u16>) -> Command {
        let filled = |word: &OsString| match (word.to_str(), port) {
            (Some(text), Some(port)) => text.replace(Self::PORT, &port.to_string()).into(),
            _ => word.clone(),
        };
        let mut command = Command::new(filled(&self.words[0]));
        command.args(self.words[1..].iter().map(filled));
        command
    }

    /// Why a reply that was asked for at `since` is waited for no longer, if that is so.
    pub(crate) fn overdue(&self, since: Instant, budget: &Budget) -> Option<String> {
        match since.elapsed() >= self.timeout {
            true => Some(format!("No reply came within {:?} (see --timeout).", self.timeout)),
            false => budget.check().err().map(|_| "No reply came before its time ran out.".to_owned()),
        }
    }
}

/// `error`, with what most likely was meant.
pub(super) fn cannot_start(program: &Path, error: &io::Error) -> io::Error {
    const INTERPRETERS: [(&str, &str); 8] = [
        ("py", "python3"),
        ("js", "node"),
        ("sh", "sh"),
        ("rb", "ruby"),
        ("php", "php"),
        ("jl", "julia"),
        ("java", "java"),
        ("jar", "java -jar"),
    ];
    let name = printable(&program.to_string_lossy());
    let interpreter = INTERPRETERS.iter().find(|(ending, _)| program.extension() == Some(ending.as_ref()));
    let is_missing = error.kind() == ErrorKind::NotFound;
    let cause = match (program.is_file(), interpreter) {
        (true, Some((_, first))) => format!("it is a script, so put `{first}` first, as in `{first} {name}`"),
        (true, None) if is_missing && program.components().count() == 1 => {
            format!("a program in this folder is written `./{name}`")
        }
        (false, _) if is_missing && name.contains(' ') => {
            format!("{error} (give the command's words without quotes around them)")
        }
        _ => error.to_string(),
    };
    io::Error::new(error.kind(), format!("cannot start `{name}`: {cause}"))
}
