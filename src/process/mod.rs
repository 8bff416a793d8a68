//! Other people's programs as processes: started, read, watched, and always killed with all that they started.

mod group;
mod launch;
pub(crate) mod words;

pub(crate) use launch::{Launch, REPLY_TIMEOUT};

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use group::Group;
use launch::cannot_start;

use crate::budget::Budget;
use crate::text::printable;

/// How often a wait looks up to see whether the process is still there.
pub(crate) const POLL: Duration = Duration::from_millis(10);
/// How long a process gets to exit by itself.
pub(crate) const GRACE: Duration = Duration::from_millis(200);
/// How long its exit and its last words get to arrive. It is generous, for a busy machine, and seldom used up.
pub(crate) const SETTLING: Duration = Duration::from_secs(1);
/// A longer line of output is cut here.
pub(crate) const LONGEST_LINE: usize = 4096;

/// Threads do the reading and writing, so that no full or silent pipe can block us.
pub(crate) struct Process {
    child: Child,
    group: Option<Group>,
    /// What to write to it, if its input is piped. Without this, the input ends.
    pub(crate) input: Option<Sender<String>>,
    /// Each line of its output, if that is piped.
    pub(crate) lines: Receiver<Vec<u8>>,
    /// The end of what it wrote to standard error.
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
    seen_to_exit: Option<Instant>,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        let (group, mut child) = Group::spawn(command.stderr(Stdio::piped()))
            .map_err(|error| cannot_start(command.get_program().as_ref(), &error))?;
        let input = child.stdin.take().map(|mut stdin| {
            let (input, texts) = mpsc::channel::<String>();
            thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
            input
        });
        // With no room in the channel, a program that floods its output just blocks.
        let (read, lines) = mpsc::sync_channel(0);
        if let Some(stdout) = child.stdout.take() {
            thread::spawn(move || lines_of(stdout).try_for_each(|line| read.send(line)));
        }
        let stderr = Arc::<Mutex<Vec<u8>>>::default();
        let (pipe, tail) = (child.stderr.take().expect("it is piped"), Arc::clone(&stderr));
        let stderr_reader = thread::spawn(move || keep_tail(pipe, &tail));
        Ok(Self { child, group: Some(group), input, lines, stderr, stderr_reader, seen_to_exit: None })
    }

    /// Its next line, unless its output or the budget ends first.
    pub(crate) fn line_within(&self, budget: &Budget) -> Option<Vec<u8>> {
        let mut waits = std::iter::from_fn(|| budget.check().ok().map(|()| self.lines.recv_timeout(POLL)));
        waits.find(|wait| *wait != Err(RecvTimeoutError::Timeout))?.ok()
    }

    pub(crate) fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Whether it exited long enough ago for all that it sent to have arrived.
    pub(crate) fn is_gone(&mut self) -> bool {
        self.has_exited() && self.seen_to_exit.get_or_insert_with(Instant::now).elapsed() >= SETTLING
    }

    /// How it exits, if it does so within `time`.
    pub(crate) fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        wait_for(time, || self.has_exited());
        self.child.try_wait().ok().flatten()
    }

    /// Kills it and its descendants.
    fn kill(&mut self) {
        // It may have exited already.
        let _ = self.child.kill();
        let _ = self.child.wait();
        drop(self.group.take());
    }

    /// Kills it, and quotes the end of its standard error.
    pub(crate) fn last_words(&mut self) -> String {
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

fn lines_of(output: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = output.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line).ok()?;
        (length > 0).then_some(line)
    })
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
