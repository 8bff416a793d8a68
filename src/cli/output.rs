//! Standard output, standard error and the exit status. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::Serialize;

use crate::job::{Refusal, Spelling};
use crate::status::Status;
use crate::text::write_json;

pub(super) type Outcome = Result<Status, Refusal>;

pub(super) fn exit_status(status: Status) -> u8 {
    match status {
        Status::Passed => 0,
        Status::Failed => 1,
        Status::Invalid => 2,
        Status::Unknown => 3,
    }
}

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints piece by piece, since output can come to hundreds of megabytes, and flushes. A reader that has seen
/// enough is no error, and changes no result.
pub(super) fn streamed(
    write: impl FnOnce(&mut BufWriter<StdoutLock<'_>>) -> io::Result<()>,
) -> Result<(), Refusal> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => IS_CLOSED.store(true, Relaxed),
        written => written.map_err(|error| Refusal::input(format!("cannot write the output: {error}")))?,
    }
    Ok(())
}

/// Stops work that is done only to be printed, without a word, once nobody reads on.
pub(super) fn check_is_read() -> Result<(), Refusal> {
    if IS_CLOSED.load(Relaxed) { Err(Refusal::gave_up("")) } else { Ok(()) }
}

/// Prints `text` as it is.
pub(super) fn text(text: impl Display) -> Result<(), Refusal> {
    streamed(|out| write!(out, "{text}"))
}

pub(super) fn line(line: impl Display) -> Result<(), Refusal> {
    text(format_args!("{line}\n"))
}

/// Prints `value` as one line of JSON.
pub(super) fn json(value: &impl Serialize) -> Result<(), Refusal> {
    streamed(|out| write_json(&mut *out, value).and_then(|()| writeln!(out)))
}

/// Prints the whole result of a command that checks nothing.
pub(super) fn answer(answer: impl Display) -> Outcome {
    text(answer).map(|()| Status::Passed)
}

/// Prints a result as JSON if that is asked for, and otherwise as the `prose` that it has.
pub(super) fn either<T: Display>(
    as_json: bool,
    result: &impl Serialize,
    prose: impl FnOnce() -> T,
) -> Result<(), Refusal> {
    if as_json { json(result) } else { text(prose()) }
}

/// Prints a line on standard error.
pub(super) fn note(note: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{note}");
}

/// Reports why a command has no result.
pub(super) fn refusal(refusal: &Refusal, as_json: bool) -> Status {
    let message = refusal.told(Spelling::Flags);
    if !message.is_empty() {
        note(format_args!("error: {message}"));
        if as_json {
            // The status already says that the command failed.
            let _ = json(&serde_json::json!({ "error": message }));
        }
    }
    refusal.status
}
