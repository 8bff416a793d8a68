//! The time, where there is a clock. Bare WebAssembly has none unless its host lends one.

use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

/// The time since some fixed start. WebAssembly cannot make an `Instant`.
pub(crate) type Moment = Duration;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
static LENT: OnceLock<fn() -> Moment> = OnceLock::new();

pub(super) fn now() -> Option<Moment> {
    match cfg!(all(target_family = "wasm", target_os = "unknown")) {
        true => LENT.get().map(|now| now()),
        false => Some(START.elapsed()),
    }
}

/// Gives bare WebAssembly a clock, which must never run backwards. Only the first one counts.
pub fn lend_clock(now: fn() -> Duration) {
    LENT.get_or_init(|| now);
}

#[derive(Clone, Copy)]
pub(crate) struct Stopwatch(Option<Moment>);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(now())
    }

    pub(crate) fn elapsed(self) -> Duration {
        self.0.zip(now()).map_or(Duration::ZERO, |(start, now)| now.saturating_sub(start))
    }
}
