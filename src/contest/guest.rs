//! What the two clients share.

use std::time::{Duration, Instant};
use std::{fmt, io};

use crate::game::{Position, Seat};
use crate::strategy::Choice;
use crate::text::counted;

/// Chooses the card for a position, with this much time left for the rest of the game.
pub(crate) type Chooser<'a> = &'a mut dyn FnMut(&Position, Duration) -> Choice;

/// What a client tells its user.
pub(crate) enum Event<'a> {
    /// Something failed, and the game goes on.
    Trouble(String),
    Seated(Seat),
    Moved {
        position: &'a Position,
        choice: Choice,
        clock: Duration,
    },
    Ended(Ending),
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Trouble(text) => f.write_str(text),
            Self::Seated(seat) => write!(f, "Playing in seat {}.", seat.index() + 1),
            Self::Moved { position, choice, clock } => {
                let outlook = match choice.wins {
                    Some(true) => "a forced win",
                    Some(false) => "lost against best play",
                    None => "not solved yet",
                };
                let (pile, left) = (counted(position.pile(), "stone"), clock.as_secs_f64());
                write!(f, "{pile}: played {} ({outlook}), {left:.1} s left.", choice.card)
            }
            Self::Ended(Ending::Won) => f.write_str("Won."),
            Self::Ended(Ending::Lost) => f.write_str("Lost."),
            Self::Ended(Ending::Aborted(reason)) => write!(f, "The game ended with no winner: {reason}"),
        }
    }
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
        tell: &dyn Fn(Event),
    ) -> io::Result<()> {
        const PAUSE: Duration = Duration::from_millis(100);
        let is_final = matches!(error.kind(), io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput);
        if is_final || self.began.is_some_and(|(since, patience)| since.elapsed() >= patience) {
            return Err(error);
        }
        self.began.get_or_insert_with(|| {
            tell(Event::Trouble(format!("{error}. Trying again for up to {:.1} s.", patience.as_secs_f64())));
            (Instant::now(), patience)
        });
        std::thread::sleep(PAUSE);
        Ok(())
    }

    /// What `attempt` gives, once it succeeds.
    pub(super) fn outlast<T>(
        patience: Duration,
        tell: &dyn Fn(Event),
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
