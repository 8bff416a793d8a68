//! What the two servers share.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use super::game::HostedGame;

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

/// A server for one seat of one game.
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

    /// Answers what the guest may ask while its opponent thinks.
    fn attend(&mut self, _game: &HostedGame, _patience: Patience) {}

    /// Tells the guest how the game ended, for as long as it may still ask.
    fn finish(&mut self, game: &HostedGame, patience: Patience);

    /// What it has let pass since the last call, though the real server would refuse or lose it. Each is in sentences.
    fn lapses(&mut self) -> Vec<&'static str>;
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
