//! What the two clients share.

use std::io;
use std::time::Duration;

use crate::game::{Position, Seat};
use crate::strategy::choice::Choice;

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
