//! A program that speaks the line protocol.

#[cfg(unix)]
mod group;
#[cfg(target_os = "linux")]
mod orphans;
pub(super) mod process;
pub(super) mod reply;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use process::{Launch, POLL, Process};

use crate::game::Position;
use crate::judge::subject::Subject;
use crate::judge::verdict::Response;

/// A longer line is cut here, and is unreadable.
const LONGEST_REPLY: usize = 4096;

pub(crate) struct Program<'a> {
    launch: &'a Launch,
    running: Option<Running>,
    /// In any of its runs. Until then, silence is more likely a slip in the protocol than a slow solver.
    has_replied: bool,
}

/// Threads do the reading and writing, so that no full or silent pipe can block the judge.
struct Running {
    requests: Option<Sender<String>>,
    replies: Receiver<Vec<u8>>,
    process: Process,
}

impl<'a> Program<'a> {
    pub(crate) fn new(launch: &'a Launch) -> Self {
        Self { launch, running: None, has_replied: false }
    }
}

impl Subject for Program<'_> {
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

    fn ask(&mut self, request: &Position) -> Response {
        let running = self.running.as_mut().expect("the program was started");
        let hint = "A program must read one line at a time, end each reply with a newline, and flush it.";
        let response = running.ask(request, self.launch.timeout, (!self.has_replied).then_some(hint));
        self.has_replied |= !response.is_fatal();
        if response.is_fatal() {
            running.process.kill();
        }
        response
    }
}

impl Running {
    fn ask(&mut self, request: &Position, timeout: Duration, hint: Option<&str>) -> Response {
        // If the program has closed its input, its silence or its exit will tell.
        let _ = self.requests.as_ref().map(|requests| requests.send(format!("{request:#}\n")));
        let started = Instant::now();
        loop {
            match self.replies.recv_timeout(POLL) {
                Ok(line) => return read(&line),
                Err(RecvTimeoutError::Timeout) if !self.process.is_gone() => {}
                Err(_) => return self.process.crash("closed its standard output"),
            }
            if started.elapsed() >= timeout && !self.process.has_exited() {
                return self.process.timeout(timeout, hint);
            }
        }
    }
}

impl Drop for Running {
    /// The end of its input lets a program finish in its own way, as one that records coverage must.
    fn drop(&mut self) {
        self.requests = None;
        self.process.wait_briefly();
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
        return reply::unreadable(text.into_owned(), "The line is too long to be a reply.");
    }
    reply::read(&text)
}
