//! What the two clients share.

use std::io;
use std::time::{Duration, Instant};

use crate::game::{Position, Seat};
use crate::strategy::choice::Choice;

/// Chooses the card for a position, with this much time left for the rest of the game.
pub(crate) type Chooser<'a> = &'a mut dyn FnMut(&Position, Duration) -> Choice;

/// What a client tells its user.
pub(crate) enum Event<'a> {
    /// The server has begun to fail.
    Waiting {
        error: &'a io::Error,
        patience: Duration,
    },
    Seated(Seat),
    Moved {
        position: &'a Position,
        choice: Choice,
        clock: Duration,
    },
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

/// A run of failures to reach a server.
#[derive(Default)]
pub(super) struct Outage {
    /// When it began, and how long it may last.
    began: Option<(Instant, Duration)>,
}

impl Outage {
    /// Pauses after `error`, or gives it back if trying again cannot help. An outage that it begins may last for `patience`.
    pub(super) fn bear(
        &mut self,
        error: io::Error,
        patience: Duration,
        tell: &mut dyn FnMut(Event),
    ) -> io::Result<()> {
        const PAUSE: Duration = Duration::from_millis(100);
        let is_final = matches!(error.kind(), io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput);
        if is_final || self.began.is_some_and(|(since, patience)| since.elapsed() >= patience) {
            return Err(error);
        }
        self.began.get_or_insert_with(|| {
            tell(Event::Waiting { error: &error, patience });
            (Instant::now(), patience)
        });
        std::thread::sleep(PAUSE);
        Ok(())
    }

    /// What `attempt` gives, once it succeeds.
    pub(super) fn outlast<T>(
        patience: Duration,
        tell: &mut dyn FnMut(Event),
        mut attempt: impl FnMut() -> io::Result<T>,
    ) -> io::Result<T> {
        let mut outage = Self::default();
        loop {
            match attempt() {
                Err(error) => outage.bear(error, patience, tell)?,
                done => return done,
            }
        }
    }
}
