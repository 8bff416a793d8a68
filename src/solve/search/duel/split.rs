//! How threads divide a deep position, and how a later attempt skips what an earlier
//! one finished. Either way the position falls into *parts*: its moves, or the sets that end its line.

use super::search::{Attempt, Searcher};
use super::spacing::Spacing;
use super::state::Key;
use crate::solve::search::cache::Entry;
use crate::solve::search::tuning::{SPLIT_STEPS_ALONE, SPLIT_STEPS_WORTH_STORING, Technique};
use crate::solve::search::worker::{Found, Stop};

/// One thread's attempt at all the parts of a position.
#[derive(Clone, Copy)]
pub(super) struct Job {
    /// The step at which it began.
    pub(super) start: u64,
    /// Whether the position was taken up before, by this thread or another.
    pub(super) is_resumed: bool,
}

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// The winning card that `work` finds in a part, unless it is known to have none. The part is left open only
    /// if `may_put_off` and another thread is at work there.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn take_part(
        &mut self,
        job: Job,
        part: impl Fn() -> Key<N, P>,
        may_put_off: bool,
        work: impl FnOnce(&mut Self) -> Found,
    ) -> Result<Attempt, Stop> {
        let (parts, start) = (&self.tables.parts, self.worker.meter.steps);
        let is_known = (job.is_resumed || (self.worker.is_shared && start - job.start > SPLIT_STEPS_ALONE))
            && self.worker.counters.is_on(Technique::SplitPoints);
        let look_up = || parts.get(part().words());
        match is_known.then(|| self.worker.counters.finds(Technique::SplitPoints, look_up)).flatten() {
            Some(Entry::Lost) => return Ok(Attempt::Decided(None)),
            Some(Entry::Busy) if may_put_off => return Ok(Attempt::Open),
            _ => {}
        }
        let is_claimed = is_known && self.worker.is_shared;
        if is_claimed {
            parts.put(part().words(), Entry::Busy, SPLIT_STEPS_ALONE);
        }
        let found = work(self);
        let (is_cleared, steps) = (matches!(found, Ok(None)), self.worker.meter.steps - start);
        if is_claimed || (is_cleared && steps > SPLIT_STEPS_WORTH_STORING) {
            parts.put(part().words(), if is_cleared { Entry::Lost } else { Entry::Open }, steps);
        }
        found.map(Attempt::Decided)
    }
}
