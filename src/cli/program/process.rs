//! A judged program as a process: started, watched, and always killed with all that it started.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::judge::verdict::{Response, Verdict};
use crate::text::printable;

/// How often a wait looks up to see whether the process is still there.
pub(crate) const POLL: Duration = Duration::from_millis(10);
/// How long a process gets to exit by itself.
pub(crate) const GRACE: Duration = Duration::from_millis(200);
/// How long its exit and its last words get to arrive. It is generous, for a busy machine, and seldom used up.
const SETTLING: Duration = Duration::from_secs(1);

/// How to start the program.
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
}

pub(crate) struct Process {
    child: Child,
    #[cfg(unix)]
    group: Option<super::group::Group>,
    /// The end of what it wrote to standard error.
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
    seen_to_exit: Option<Instant>,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        let name = printable(&command.get_program().to_string_lossy());
        Self::spawn(command.stderr(Stdio::piped())).map_err(|error| {
            let is_a_line = error.kind() == io::ErrorKind::NotFound && name.contains(' ');
            let hint = if is_a_line { " (give the command's words without quotes around them)" } else { "" };
            io::Error::new(error.kind(), format!("cannot start `{name}`: {error}{hint}"))
        })
    }

    fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        let (group, mut child) = super::group::Group::spawn(command)?;
        #[cfg(not(unix))]
        let mut child = command.spawn()?;
        let stderr = Arc::new(Mutex::new(Vec::new()));
        let (pipe, tail) = (child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?, Arc::clone(&stderr));
        Ok(Self {
            child,
            #[cfg(unix)]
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
        #[cfg(unix)]
        drop(self.group.take());
    }

    /// `if_running` says what it did, if it has not exited.
    pub(crate) fn crash(&mut self, if_running: &str) -> Response {
        // Its pipes close a moment before it can be seen to have exited.
        wait_for(SETTLING, || self.has_exited());
        let what = match self.child.try_wait() {
            Ok(Some(status)) => format!("ended ({status})"),
            _ => if_running.to_owned(),
        };
        let why = format!("The program {what} instead of replying.{}", self.last_words());
        Response::Broken { verdict: Verdict::Crash, text: None, why }
    }

    pub(crate) fn timeout(&mut self, waited: Duration, hint: Option<&str>) -> Response {
        let hint = hint.map(|hint| format!("\n{hint}")).unwrap_or_default();
        let why = format!("No reply came within {waited:?} (see --timeout).{hint}{}", self.last_words());
        Response::Broken { verdict: Verdict::Timeout, text: None, why }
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
