//! A client's line to a server that takes each read as one command, and drops the rest of it.
//!
//! A pause keeps commands apart. A slow network can still join two, and then both sides would wait until our
//! clock ran out. So each command ends in a space, which keeps the first of two whole, and silence is met by
//! asking again.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::contest::guest::invalid;
use crate::game::Card;
use crate::text::{printable, quoted};

const PAUSE: Duration = Duration::from_millis(50);
/// The reminders of a whole clock fit in one of the server's reads.
const REMINDER: Duration = Duration::from_secs(2);

pub(super) struct Prompt {
    /// At most 0 once the game is over.
    pub(super) pile: i64,
    /// When our clock may have started.
    pub(super) began: Instant,
}

pub(super) struct Connection {
    stream: BufReader<TcpStream>,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    /// Until then, the server may not have read the last command.
    pause_ends: Instant,
    /// The pile on our last turn, and the card that we played on it.
    last_pile: Option<i64>,
    last_card: Option<Card>,
}

impl Connection {
    pub(super) fn open(address: &str) -> io::Result<Self> {
        let stream = TcpStream::connect(address).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot connect to {}: {error}", printable(address)))
        })?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(REMINDER))?;
        let stream = BufReader::new(stream);
        Ok(Self { stream, partial: Vec::new(), pause_ends: Instant::now(), last_pile: None, last_card: None })
    }

    /// The greeting, which comes once the opponent is there too.
    pub(super) fn join(&mut self, name: &str) -> io::Result<String> {
        self.send(name)?;
        loop {
            if let Some(line) = self.line()? {
                return Ok(line);
            }
        }
    }

    pub(super) fn play(&mut self, card: Card) -> io::Result<()> {
        self.send(&format!("sendmove {card} "))?;
        (self.last_card, self.pause_ends) = (Some(card), Instant::now() + PAUSE);
        Ok(())
    }

    pub(super) fn wait_for_turn(&mut self, patience: Duration) -> io::Result<Prompt> {
        let started = Instant::now();
        let (mut reminded_at, mut resent) = (None, false);
        self.ask();
        loop {
            let Some(line) = self.line()? else {
                if started.elapsed() > patience {
                    return Err(io::Error::other("the server has stopped answering"));
                }
                self.ask();
                (reminded_at, self.pause_ends) = (Some(Instant::now()), Instant::now() + PAUSE);
                continue;
            };
            let not_a_pile =
                |_| invalid(format!("the server sent {}, not a number of stones", quoted(&line)));
            let pile: i64 = line.parse().map_err(not_a_pile)?;
            if self.last_pile != Some(pile) {
                self.last_pile = Some(pile);
                // If it took a reminder to get an answer, the time since the one before may have been ours.
                let prompted = reminded_at.filter(|at: &Instant| at.elapsed() < REMINDER / 4);
                let began =
                    if resent { started } else { prompted.map_or_else(Instant::now, |at| at - REMINDER) };
                return Ok(Prompt { pile, began });
            }
            // The old pile: at once, it answers a reminder from the last turn. Later, our move was lost.
            if let (Some(_), Some(card)) = (reminded_at.take(), self.last_card) {
                self.play(card)?;
                self.ask();
                resent = true;
            }
        }
    }

    fn ask(&mut self) {
        // A server that has ended the game may be gone, with its last message still to be read.
        let _ = self.send("getstate ");
    }

    fn send(&mut self, message: &str) -> io::Result<()> {
        std::thread::sleep(self.pause_ends.saturating_duration_since(Instant::now()));
        self.stream.get_mut().write_all(format!("{message}\n").as_bytes()).map_err(lost)
    }

    /// `None` after a silence of [`REMINDER`].
    fn line(&mut self) -> io::Result<Option<String>> {
        const LONGEST: u64 = 1024;
        let room = LONGEST.saturating_sub(self.partial.len() as u64).max(1);
        match self.stream.by_ref().take(room).read_until(b'\n', &mut self.partial) {
            Ok(0) => Err(io::Error::other("the server closed the connection before the game ended")),
            Ok(_) => Ok(Some(String::from_utf8_lossy(&std::mem::take(&mut self.partial)).trim().to_owned())),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => Ok(None),
            Err(error) => Err(lost(error)),
        }
    }
}

fn lost(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("lost the server: {error}"))
}
