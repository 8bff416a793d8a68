//! What a job may cost: time, memory, threads and stack, and a way to call it off. Every long job is handed one
//! [`Budget`], and a hot loop looks at it through a [`Meter`].

mod clock;
mod error;
mod machine;
mod meter;
mod pages;
mod sharded;
#[cfg(feature = "cli")]
pub(crate) mod signals;
mod threads;
mod timer;
mod watch;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

pub use clock::lend_clock;
pub(crate) use clock::{Moment, Stopwatch};
pub use error::SolveError;
pub(crate) use meter::Meter;
pub(crate) use pages::Pages;
pub(crate) use sharded::ShardedMap;
pub(crate) use timer::Timer;
pub(crate) use watch::Watch;

/// Any process has this much memory to hand, as a part of itself.
const AT_HAND: f64 = (1 << 20) as f64;

/// By default: no deadline, half of the available memory, and every core.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    pub(crate) deadline: Option<Moment>,
    /// For each [`Meter`]. Unlike a deadline, it is reached at the same point on every run.
    pub(crate) steps: Option<u64>,
    pub(crate) memory: Option<u64>,
    /// The part of the memory that others hold.
    pub(crate) held: u64,
    pub(crate) threads: Option<usize>,
    pub(crate) watch: Option<Arc<Watch>>,
}

impl Budget {
    /// This budget, for at most `time` from now.
    pub(crate) fn within(&self, time: Duration) -> Self {
        let end = clock::now().and_then(|now| now.checked_add(time));
        Self { deadline: self.deadline.into_iter().chain(end).min(), ..self.clone() }
    }

    /// This budget, with one more `watcher`, who counts the steps from now and may call the work off.
    pub(crate) fn watched_by(
        &self,
        watcher: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { watch: Some(Watch::inside(self.watch.clone(), watcher)), ..self.clone() }
    }

    /// This budget, less `bytes` that the caller keeps for itself.
    pub(crate) fn holding(&self, bytes: u64) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self.clone() }
    }

    /// The budget of one of `parts` jobs that run side by side.
    pub(crate) fn share(&self, parts: usize) -> Self {
        let memory = Some(self.memory().saturating_sub(self.held) / parts as u64);
        Self { memory, held: 0, threads: Some((self.threads() / parts).max(1)), ..self.clone() }
    }

    /// Whether the job may go on.
    pub(crate) fn check(&self) -> Result<(), SolveError> {
        self.advance(0)
    }

    /// Tells the watcher of `steps` more, and says whether the job may go on.
    pub(crate) fn advance(&self, steps: u64) -> Result<(), SolveError> {
        if self.watch.as_ref().is_some_and(|watch| watch.cancels_after(steps)) {
            Err(SolveError::Cancelled)
        } else if self.deadline.is_some_and(|deadline| clock::now() >= Some(deadline)) {
            Err(SolveError::TimedOut)
        } else {
            Ok(())
        }
    }

    /// Whether a job that is known to take `needed` bytes may start.
    pub(crate) fn check_memory(&self, needed: f64) -> Result<(), SolveError> {
        if self.fits(needed) { Ok(()) } else { Err(self.out_of_memory(needed, false)) }
    }

    /// Whether a job that has grown to `bytes`, and may grow further, can go on. Giving gigabytes back takes time
    /// too, so with that many it stops ahead of the deadline.
    #[inline]
    pub(crate) fn check_growth(&self, bytes: f64) -> Result<(), SolveError> {
        const FREED_A_SECOND: f64 = 7e9;
        let is_due = |deadline: Moment| {
            clock::now()
                .is_some_and(|now| deadline.saturating_sub(now).as_secs_f64() < bytes / FREED_A_SECOND)
        };
        if !self.fits(bytes) {
            Err(self.out_of_memory(bytes, true))
        } else if bytes > FREED_A_SECOND / 10.0 && self.deadline.is_some_and(is_due) {
            Err(SolveError::TimedOut)
        } else {
            Ok(())
        }
    }

    /// The same for stack and working notes, of which even the least budget allows a little.
    pub(crate) fn check_scratch(&self, bytes: f64) -> Result<(), SolveError> {
        if bytes < AT_HAND { Ok(()) } else { self.check_growth(bytes) }
    }

    #[inline]
    fn fits(&self, bytes: f64) -> bool {
        let all = bytes + self.held as f64;
        // Asking the system for the default budget costs more than solving a small position.
        (self.memory.is_none() && all < AT_HAND) || all <= self.memory() as f64
    }

    pub(crate) fn out_of_memory(&self, needed: f64, is_floor: bool) -> SolveError {
        SolveError::OutOfMemory { needed: needed + self.held as f64, budget: self.memory(), is_floor }
    }

    /// In bytes.
    pub(crate) fn memory(&self) -> u64 {
        let wanted = self.memory.unwrap_or_else(|| *machine::MEMORY / 2);
        // More is mapped than is used, as when a list doubles.
        machine::ADDRESS_SPACE.map_or(wanted, |space| wanted.min(space / 3))
    }

    pub(crate) fn threads(&self) -> usize {
        // Stacks get at most a quarter of the memory.
        const BYTES_A_THREAD: u64 = 4 << 20;
        // The allocator maps 64 MiB for each thread, and twice that for a moment.
        const SPACE_A_THREAD: u64 = 512 << 20;
        let wanted = self.threads.unwrap_or_else(|| *machine::CORES);
        let wanted = machine::ADDRESS_SPACE
            .map_or(wanted, |space| (wanted as u64).min(1 + space / SPACE_A_THREAD) as usize);
        self.memory.map_or(wanted, |memory| (wanted as u64).min(1 + memory / BYTES_A_THREAD) as usize)
    }
}

#[cfg(all(feature = "cli", target_os = "linux"))]
pub(crate) fn has_limited_address_space() -> bool {
    machine::ADDRESS_SPACE.is_some()
}

/// Runs one level of a recursion that may be millions deep, on more stack if little is left.
#[inline(always)]
pub(crate) fn deeper<T>(level: impl FnOnce() -> T) -> T {
    const LEAST_LEFT: usize = 256 << 10;
    stacker::maybe_grow(LEAST_LEFT, 8 * LEAST_LEFT, level)
}
