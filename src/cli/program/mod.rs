//! A program that speaks the line protocol.

pub(super) mod group;
pub(super) mod launch;
pub(super) mod process;
mod reply;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use launch::Launch;
use process::{POLL, Process, SETTLING};

use crate::budget::Budget;
use crate::game::Position;
use crate::judge::Verdict;
use crate::judge::subject::Subject;
use crate::judge::verdict::{Response, unreadable};

/// A longer line is cut here, and is unreadable.
const LONGEST_REPLY: usize = 4096;

const LOOP: &str = "A program must read requests in a loop, and print a reply to each. \
    `cardnim judge --help` has such a loop, to put around a bare function.";
const START_UP: &str = "The first reply includes the program's start-up.";
const FLUSH: &str = "A program must read one line at a time, end each reply with a newline, and flush it.";

pub(crate) struct Program {
    launch: Launch,
    running: Option<Running>,
    /// In any of its runs. Until then, silence is more likely a slip in the protocol than a slow solver.
    has_replied: bool,
    /// What to make of that silence. `None` if it is worth the time to find out.
    hint: Option<String>,
}

/// Threads do the reading and writing, so that no full or silent pipe can block the judge.
struct Running {
    requests: Option<Sender<String>>,
    replies: Receiver<Vec<u8>>,
    process: Process,
}

impl Program {
    pub(crate) fn new(launch: &Launch) -> Self {
        Self {
            launch: launch.clone(),
            running: None,
            has_replied: false,
            hint: Some(format!("{START_UP} {FLUSH}")),
        }
    }

    /// One that is watched for some seconds past its first timeout, if it has never replied, to tell why.
    pub(crate) fn diagnosed(launch: &Launch) -> Self {
        Self { hint: None, ..Self::new(launch) }
    }
}

impl Subject for Program {
    fn restart(&mut self) -> io::Result<()> {
        self.running = None;
        let mut command = self.launch.command(None);
        let mut process = Process::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let (mut stdin, stdout) = process.pipes().ok_or(io::ErrorKind::BrokenPipe)?;
        let (requests, to_write) = mpsc::channel::<String>();
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        // With no room in the channel, a program that floods its output just blocks.
        let (read, replies) = mpsc::sync_channel(0);
        thread::spawn(move || lines(stdout).try_for_each(|line| read.send(line)));
        self.running = Some(Running { requests: Some(requests), replies, process });
        Ok(())
    }

    fn ask(&mut self, request: &Position, budget: &Budget) -> Response {
        let Some(running) = &mut self.running else {
            let why = "The program could not be started again.".to_owned();
            return Response::Broken { verdict: Verdict::Crash, text: None, why };
        };
        // If the program has closed its input, its silence or its exit will tell.
        let _ = running.requests.as_ref().map(|requests| requests.send(format!("{request:#}\n")));
        let asked = Instant::now();
        loop {
            match running.replies.recv_timeout(POLL) {
                Ok(line) => {
                    self.has_replied = true;
                    return read(&line);
                }
                Err(RecvTimeoutError::Timeout) if !running.process.is_gone() => {}
                Err(_) => {
                    return running
                        .process
                        .crash("closed its standard output", (!self.has_replied).then_some(LOOP));
                }
            }
            if let Some(reason) = self.launch.overdue(asked, budget).filter(|_| !running.process.has_exited())
            {
                let hint = (!self.has_replied)
                    .then(|| self.hint.get_or_insert_with(|| running.diagnose(asked, budget)).as_str());
                return running.process.fail(Verdict::Timeout, &reason, hint);
            }
        }
    }
}

impl Running {
    /// Tells a slow start from a reply that is held back until the input ends.
    fn diagnose(&mut self, asked: Instant, budget: &Budget) -> String {
        const LEAST_WAIT: Duration = Duration::from_secs(5);
        if self.replies_within(&budget.within(asked.elapsed().max(LEAST_WAIT))) {
            return format!("{START_UP} It came after {:.1} s.", asked.elapsed().as_secs_f64());
        }
        self.requests = None;
        match self.replies_within(&budget.within(SETTLING)) {
            true => format!("It replied only once its input was closed. {FLUSH}"),
            false => format!("{START_UP} {FLUSH}"),
        }
    }

    fn replies_within(&self, budget: &Budget) -> bool {
        let mut waits = std::iter::from_fn(|| budget.check().ok().map(|()| self.replies.recv_timeout(POLL)));
        waits.find(|wait| *wait != Err(RecvTimeoutError::Timeout)).is_some_and(|wait| wait.is_ok())
    }
}

impl Drop for Running {
    /// The end of its input lets a program finish in its own way, as one that records coverage must. One that says
    /// more than it was asked is not waited for.
    fn drop(&mut self) {
        self.requests = None;
        if self.replies.try_recv().is_err() {
            self.process.wait_briefly();
        }
    }
}

fn lines(output: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = output.by_ref().take(LONGEST_REPLY as u64).read_until(b'\n', &mut line).ok()?;
        (length > 0).then_some(line)
    })
}

fn read(line: &[u8]) -> Response {
    let text = String::from_utf8_lossy(line);
    if line.len() == LONGEST_REPLY {
        return unreadable(text.into_owned(), "The line is too long to be a reply.");
    }
    reply::read(&text)
}
