//! How far a proof has come.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use crate::budget::Stopwatch;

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
    pub(crate) fn done(&self) -> f64 {
        f64::from_bits(self.done.load(Relaxed))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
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
