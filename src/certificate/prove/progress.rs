//! How far a proof has come.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use crate::budget::{SolveError, Stopwatch};
use crate::text::bytes;

/// A smaller part says nothing about the whole.
const LEAST_SHOWN: f64 = 0.001;

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Writing,
    /// A file of so many bytes.
    Checking(usize),
}

#[derive(Default)]
pub(crate) struct Progress {
    stage: Mutex<Option<(Stage, Stopwatch)>>,
    /// The bits of a fraction.
    done: AtomicU64,
    bytes: AtomicUsize,
}

impl Progress {
    pub(super) fn enter(&self, stage: Stage) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = Some((stage, Stopwatch::start()));
    }

    pub(super) fn reach(&self, span: Span, bytes: usize) {
        self.done.store((span.start + span.width).to_bits(), Relaxed);
        self.bytes.store(bytes, Relaxed);
    }

    /// With its start. There is none until the game is solved.
    pub(crate) fn stage(&self) -> Option<(Stage, Stopwatch)> {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From 0 to 1, with the branches of each position counted alike. Later ones reuse earlier, so it runs low.
    fn done(&self) -> f64 {
        f64::from_bits(self.done.load(Relaxed))
    }

    /// How far the proof had come when it reached a `limit`, or else its largest size.
    pub(crate) fn at_the_end(&self, limit: Option<SolveError>) -> String {
        const UNSOLVED: &str =
            "The game is not solved yet, so no proof was begun. One takes a few times as long as `solve`.";
        let need = match (self.stage(), limit) {
            (None, _) => return UNSOLVED.to_owned(),
            (Some((Stage::Checking(size), _)), _) => {
                return format!(
                    "The proof was complete, in {}, and only its check was left.",
                    bytes(size as f64)
                );
            }
            (Some((_, since)), Some(SolveError::TimedOut)) => {
                Some(format!("{:.1} s to write", since.elapsed().as_secs_f64() / self.done()))
            }
            _ => limit.is_none().then(|| bytes(self.bytes.load(Relaxed) as f64 / self.done())),
        };
        let mut text = format!("The game is solved, and its proof had come to {self}.");
        if let Some(need) = need.filter(|_| self.done() >= LEAST_SHOWN) {
            text += &format!(" At that rate it would take {need}, but later parts are mostly cheaper.");
        }
        text
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = bytes(self.bytes.load(Relaxed) as f64);
        match self.done() {
            ..LEAST_SHOWN => write!(f, "{size}, under 0.1% of its branches"),
            done => write!(f, "{size}, {:.1}% of its branches", (done * 1000.0).floor() / 10.0),
        }
    }
}

/// The part of the whole proof that one branch stands for.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: f64,
    width: f64,
}

impl Span {
    pub(super) const WHOLE: Self = Self { start: 0.0, width: 1.0 };

    pub(super) fn part(self, index: usize, parts: usize) -> Self {
        let width = self.width / parts as f64;
        Self { start: self.start + width * index as f64, width }
    }
}
