//! What the two clients share.

use std::io;
use std::time::Duration;

use crate::game::{Position, Seat};
use crate::strategy::choice::Choice;

/// Chooses the card for a position, with this much time left for the rest of the game.
pub(crate) type Chooser<'a> = &'a mut dyn FnMut(&Position, Duration) -> Choice;

/// What a client tells its user.
pub(crate) enum Event<'a> {
    Seated(Seat),
    Moved { position: &'a Position, choice: Choice, clock: Duration },
}

/// How a game ended for a client.
pub(crate) enum Ending {
    Won,
    Lost,
    /// With the server's reason.
    Aborted(String),
}

pub(super) fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}
