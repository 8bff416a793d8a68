//! The time, where there is a clock. Bare WebAssembly has none, so there only a watcher can end a job.

use std::time::{Duration, Instant};

pub(super) fn now() -> Option<Instant> {
    cfg!(not(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now)
}

#[derive(Clone, Copy)]
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(now())
    }

    pub(crate) fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }
}
