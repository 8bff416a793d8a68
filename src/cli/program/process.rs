//! A judged program as a process: started, watched, and always killed with all that it started.

use std::io::{self, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::group::Group;
use super::launch::cannot_start;
use crate::judge::verdict::{Response, Verdict};
use crate::text::printable;

/// How often a wait looks up to see whether the process is still there.
pub(crate) const POLL: Duration = Duration::from_millis(10);
/// How long a process gets to exit by itself.
pub(crate) const GRACE: Duration = Duration::from_millis(200);
/// How long its exit and its last words get to arrive. It is generous, for a busy machine, and seldom used up.
pub(super) const SETTLING: Duration = Duration::from_secs(1);

pub(crate) struct Process {
    child: Child,
    group: Option<Group>,
    /// The end of what it wrote to standard error.
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
    seen_to_exit: Option<Instant>,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        Self::spawn(command.stderr(Stdio::piped()))
            .map_err(|error| cannot_start(command.get_program().as_ref(), &error))
    }

    fn spawn(command: &mut Command) -> io::Result<Self> {
        let (group, mut child) = Group::spawn(command)?;
        let stderr = Arc::new(Mutex::new(Vec::new()));
        let (pipe, tail) = (child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?, Arc::clone(&stderr));
        Ok(Self {
            child,
            group: Some(group),
            stderr,
            stderr_reader: thread::spawn(move || keep_tail(pipe, &tail)),
            seen_to_exit: None,
        })
    }

    pub(super) fn pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take())
    }

    pub(crate) fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Whether it exited long enough ago for all that it sent to have arrived.
    pub(crate) fn is_gone(&mut self) -> bool {
        self.has_exited() && self.seen_to_exit.get_or_insert_with(Instant::now).elapsed() >= SETTLING
    }

    pub(crate) fn wait_briefly(&mut self) {
        wait_for(GRACE, || self.has_exited());
    }

    /// Kills it and its descendants.
    pub(super) fn kill(&mut self) {
        // It may have exited already.
        let _ = self.child.kill();
        let _ = self.child.wait();
        drop(self.group.take());
    }

    /// `if_running` says what it did, if it has not exited. `if_finished` is a hint for one that exits with success.
    pub(crate) fn crash(&mut self, if_running: &str, if_finished: Option<&str>) -> Response {
        // Its pipes close a moment before it can be seen to have exited.
        wait_for(SETTLING, || self.has_exited());
        let (what, hint) = match self.child.try_wait() {
            Ok(Some(status)) => (format!("ended ({status})"), if_finished.filter(|_| status.success())),
            _ => (if_running.to_owned(), None),
        };
        self.fail(Verdict::Crash, &format!("The program {what} instead of replying."), hint)
    }

    /// Kills it, for a reason that is a sentence.
    pub(crate) fn fail(&mut self, verdict: Verdict, reason: &str, hint: Option<&str>) -> Response {
        let hint = hint.map(|hint| format!("\n{hint}")).unwrap_or_default();
        Response::Broken { verdict, text: None, why: format!("{reason}{hint}{}", self.last_words()) }
    }

    /// Kills it, and quotes the end of its standard error.
    fn last_words(&mut self) -> String {
        const LINES: usize = 8;
        self.kill();
        wait_for(SETTLING, || self.stderr_reader.is_finished());
        let tail =
            self.stderr.lock().map(|tail| String::from_utf8_lossy(&tail).into_owned()).unwrap_or_default();
        let lines: Vec<&str> = tail.trim_end().lines().collect();
        let shown = &lines[lines.len().saturating_sub(LINES)..];
        let quoted: String = shown.iter().map(|line| format!("\n  | {}", printable(line))).collect();
        if quoted.is_empty() { quoted } else { format!("\nIts standard error ends with:{quoted}") }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn wait_for(longest: Duration, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < longest {
        thread::sleep(Duration::from_millis(1));
    }
}

fn keep_tail(mut pipe: impl Read, tail: &Mutex<Vec<u8>>) {
    const KEPT: usize = 2048;
    let mut chunk = [0; 8192];
    while let (Ok(length @ 1..), Ok(mut tail)) = (pipe.read(&mut chunk), tail.lock()) {
        tail.extend_from_slice(&chunk[..length]);
        let excess = tail.len().saturating_sub(KEPT);
        tail.drain(..excess);
    }
}
