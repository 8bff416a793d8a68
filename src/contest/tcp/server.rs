//! The server's side of the TCP protocol.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use super::commands::{Command, Commands, is_misread};
use crate::contest::game::HostedGame;
use crate::contest::host::{Host, IDLE, Patience, Trouble, listen};
use crate::game::Seat;

/// A pause this long ends a message.
const QUIET: Duration = Duration::from_millis(20);
/// How long a server waits on a guest that does not read.
const WRITE_TIMEOUT: Duration = Duration::from_secs(1);

const MISREAD: &str = "The bot sent something other than one whole command at a time, such as `sendmove` and \
    `getstate` together. The real server takes each read as one command, and would lose one. Pause after each move.";
const WITH_THE_NAME: &str = "The bot sent a command along with its name, which the real server would take for part \
    of the name. Wait for the greeting.";

pub(crate) struct Server {
    /// Until the guest is there. Then the port is free for its opponent.
    listener: Option<TcpListener>,
    port: u16,
    seat: Seat,
    guest: Option<TcpStream>,
    commands: Commands,
    lapses: Vec<&'static str>,
}

impl Server {
    pub(crate) fn new(port: u16, seat: Seat) -> io::Result<Self> {
        let (listener, port) = listen(port)?;
        Ok(Self {
            listener: Some(listener),
            port,
            seat,
            guest: None,
            commands: Commands::default(),
            lapses: Vec::new(),
        })
    }

    fn accept(&mut self) -> io::Result<TcpStream> {
        let (stream, _) = self.listener.as_ref().ok_or(ErrorKind::NotConnected)?.accept()?;
        self.listener = None;
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(QUIET))?;
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        Ok(stream)
    }

    /// What has arrived, which is nothing after a pause.
    fn receive(&mut self) -> Result<Vec<u8>, Trouble> {
        let mut chunk = [0; 4096];
        match self.guest.as_mut().ok_or(Trouble::HungUp)?.read(&mut chunk) {
            Ok(length @ 1..) => Ok(chunk[..length].to_vec()),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                ) =>
            {
                Ok(Vec::new())
            }
            _ => Err(Trouble::HungUp),
        }
    }

    fn send(&mut self, line: &str) -> Result<(), Trouble> {
        let guest = self.guest.as_mut().ok_or(Trouble::HungUp)?;
        guest.write_all(format!("{line}\n").as_bytes()).map_err(|_| Trouble::HungUp)
    }
}

impl Host for Server {
    fn port(&self) -> u16 {
        self.port
    }

    fn admit(&mut self, game: &HostedGame, patience: Patience) -> Result<(), Trouble> {
        let mut name = Vec::new();
        while name.is_empty() {
            if !patience() {
                return Err(Trouble::Silence);
            }
            if self.guest.is_some() {
                name = self.receive()?;
            } else {
                std::thread::sleep(IDLE);
                self.guest = self.accept().ok();
            }
        }
        // The name is whatever comes first, up to a line's end if it has one.
        let rest = name.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
        self.lapses.extend((!rest.trim_ascii().is_empty()).then_some(WITH_THE_NAME));
        self.commands.push(rest);
        self.send(&format!("{} {} {}", self.seat.index() + 1, game.opening.pile(), game.cards()))
    }

    fn next_card(&mut self, game: &HostedGame, patience: Patience) -> Result<String, Trouble> {
        const WHY: &str = "A command is `getstate` or `sendmove CARD`, and no move followed this.";
        let (mut is_quiet, mut has_hung_up, mut junk) = (false, false, None);
        loop {
            match self.commands.next(is_quiet || has_hung_up) {
                Some(Command::SendMove(card)) => return Ok(card),
                Some(Command::GetState) => {
                    junk = None;
                    self.send(&game.position.pile().to_string())?;
                }
                // The real server ignores it too. It matters only if no move follows.
                Some(Command::Junk(text)) => junk = Some(text),
                None if has_hung_up => return Err(Trouble::HungUp),
                None => match self.receive() {
                    Ok(bytes) => {
                        is_quiet = bytes.is_empty();
                        if is_misread(&bytes) && !self.lapses.contains(&MISREAD) {
                            self.lapses.push(MISREAD);
                        }
                        self.commands.push(&bytes);
                    }
                    Err(_) => has_hung_up = true,
                },
            }
            if !patience() {
                return Err(junk.map_or(Trouble::Silence, |text| Trouble::Unreadable { text, why: WHY }));
            }
        }
    }

    /// On the real server a player with no card that fits must overdraw, or with no card at all, run out of time.
    fn finish(&mut self, game: &HostedGame, patience: Patience) {
        let pile = game.piles()[game.moves.len()];
        let smallest =
            game.position.out().seats().find_map(|loser| game.position.hand(loser).cards().first());
        let last = match smallest {
            _ if pile <= 0 => pile,
            Some(card) => pile - i64::from(card.get()),
            None => -i64::from(game.winner() == Some(self.seat)),
        };
        // The game is decided, whether or not the guest stays to hear it.
        let _ = self.send(&last.to_string());
        while patience() {
            std::thread::sleep(IDLE);
        }
    }

    fn lapses(&mut self) -> Vec<&'static str> {
        std::mem::take(&mut self.lapses)
    }
}
