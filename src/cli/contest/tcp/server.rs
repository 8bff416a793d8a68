//! The server's side of the TCP protocol.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use super::commands::{Command, Commands};
use crate::cli::contest::host::{Host, HostedGame, IDLE, Patience, Trouble, listen};

/// A pause this long ends a message.
const QUIET: Duration = Duration::from_millis(20);
/// How long a server waits on a guest that does not read.
const WRITE_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
    guest: Option<TcpStream>,
    commands: Commands,
}

impl Server {
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        let (listener, port) = listen(port)?;
        Ok(Self { listener, port, guest: None, commands: Commands::default() })
    }

    fn accept(&self) -> io::Result<TcpStream> {
        let (stream, _) = self.listener.accept()?;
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
        self.commands.push(name.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default());
        self.send(&format!("{} {} {}", game.guest.index() + 1, game.opening.pile(), game.cards()))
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
        let pile = i64::from(game.position.pile().get());
        let smallest =
            game.position.out().seats().find_map(|loser| game.position.hand(loser).cards().first());
        let last = if pile == 0 { 0 } else { smallest.map_or(-1, |card| pile - i64::from(card.get())) };
        // The game is decided, whether or not the guest stays to hear it.
        let _ = self.send(&last.to_string());
        while patience() {
            std::thread::sleep(IDLE);
        }
    }
}
