//! What the two servers share.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use crate::game::{Card, IllegalMove, Position, Seat};

/// Each player's time for a whole game, unless the server says otherwise.
pub(crate) const CLOCK: Duration = Duration::from_secs(120);

/// A game between two hands of 1..k, as a server keeps it.
#[derive(Clone, Debug)]
pub(crate) struct HostedGame {
    pub(crate) opening: Position,
    pub(crate) position: Position,
    pub(crate) moves: Vec<Card>,
    /// The seat of the player who connects. The server plays the other.
    pub(crate) guest: Seat,
    /// What is left of the guest's time.
    pub(crate) clock: Duration,
}

impl HostedGame {
    pub(crate) fn new(opening: &Position, guest: Seat) -> Self {
        Self { opening: opening.clone(), position: opening.clone(), moves: Vec::new(), guest, clock: CLOCK }
    }

    pub(crate) fn play(&mut self, card: Card) -> Result<(), IllegalMove> {
        self.position = self.position.play(card)?;
        self.moves.push(card);
        Ok(())
    }

    /// The k of 1..k.
    pub(super) fn cards(&self) -> usize {
        self.opening.hand(Seat::FIRST).len()
    }
}

/// Why a server stopped waiting for its guest.
pub(crate) enum Trouble {
    /// Its patience ran out.
    Silence,
    HungUp,
    /// The guest sent `text`, which is not in the protocol. `why` says what is.
    Unreadable {
        text: String,
        why: &'static str,
    },
}

/// Asked every few milliseconds whether a wait should go on.
pub(crate) type Patience<'a> = &'a mut dyn FnMut() -> bool;

/// A server for one game.
pub(crate) trait Host {
    fn port(&self) -> u16;

    /// What tells the guest where to play.
    fn environment(&self, _game: &HostedGame) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Waits for the guest, and seats it.
    fn admit(&mut self, game: &HostedGame, patience: Patience) -> Result<(), Trouble>;

    /// Answers the guest's questions until it moves. The card is as the guest wrote it.
    fn next_card(&mut self, game: &HostedGame, patience: Patience) -> Result<String, Trouble>;

    /// Tells the guest that its move was played.
    fn acknowledge(&mut self, _game: &HostedGame) {}

    /// Tells the guest that it has won, for as long as it may still ask.
    fn finish(&mut self, game: &HostedGame, patience: Patience);
}

/// Listens on loopback only, without blocking. Port 0 takes any free one.
pub(super) fn listen(port: u16) -> io::Result<(TcpListener, u16)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}")))?;
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    Ok((listener, port))
}

/// How long a server sleeps when there is nothing to read.
pub(super) const IDLE: Duration = Duration::from_millis(1);
