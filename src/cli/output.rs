//! Standard output and error. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;

use super::outcome::{Exit, Failure};

/// Prints piece by piece, since output can come to hundreds of megabytes, and flushes.
pub(super) fn streamed(
    write: impl FnOnce(&mut BufWriter<StdoutLock<'_>>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(|error| Failure::stdout(&error))
}

/// Prints `text` as it is.
pub(super) fn text(text: impl Display) -> Result<(), Failure> {
    streamed(|out| write!(out, "{text}"))
}

pub(super) fn line(line: impl Display) -> Result<(), Failure> {
    text(format_args!("{line}\n"))
}

/// Prints `value` as one line of JSON.
pub(super) fn json(value: &impl Serialize) -> Result<(), Failure> {
    streamed(|out| {
        serde_json::to_writer(&mut *out, value).map_err(io::Error::from).and_then(|()| writeln!(out))
    })
}

/// Prints a line on standard error.
pub(super) fn note(note: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{note}");
}

/// Reports why a command has no result.
pub(super) fn failure(Failure { exit, message }: &Failure, as_json: bool) -> Exit {
    if *exit != Exit::Done {
        note(format_args!("error: {message}"));
        if as_json {
            // The status already says that the command failed.
            let _ = json(&serde_json::json!({ "error": message }));
        }
    }
    *exit
}
