//! Standard output and error. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::outcome::{Exit, Failure};

/// Prints `text` as it is, and flushes.
pub(super) fn text(text: impl Display) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    write!(out, "{text}").and_then(|()| out.flush()).map_err(|error| Failure::stdout(&error))
}

pub(super) fn line(line: impl Display) -> Result<(), Failure> {
    text(format_args!("{line}\n"))
}

/// Prints `value` as one line of JSON, piece by piece, since it can come to hundreds of megabytes.
pub(super) fn json(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = serde_json::to_writer(&mut out, value).map_err(io::Error::from);
    written.and_then(|()| writeln!(out)).and_then(|()| out.flush()).map_err(|error| Failure::stdout(&error))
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
