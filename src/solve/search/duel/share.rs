//! How threads divide a position that the mover is likely to lose, and how a later attempt skips what an earlier
//! one finished. Either way the position falls into *parts*: its moves, or the sets that end its line.

use super::spacing::Spacing;
use super::state::Key;
use super::{Attempt, Searcher};
use crate::solve::search::cache::Note;
use crate::solve::search::crew::{Found, Stopped};
use crate::solve::search::threshold::threshold;

/// Cheaper parts are not worth a place in the table.
const STEPS_WORTH_A_NOTE: u64 = threshold(200, 4);
/// Another thread seldom joins a position that takes fewer steps.
const STEPS_ALONE: u64 = threshold(1 << 9, 8);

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
    ) -> Result<Attempt, Stopped> {
        let (parts, start) = (&self.tables.parts, self.crew.meter.steps);
        let is_known = job.is_resumed || (self.crew.is_shared && start - job.start > STEPS_ALONE);
        match is_known.then(|| parts.get(part().words())).flatten() {
            Some(Note::Lost) => return Ok(Attempt::Decided(None)),
            Some(Note::Busy(_)) if may_put_off => return Ok(Attempt::Open),
            _ => {}
        }
        let is_claimed = is_known && self.crew.is_shared;
        if is_claimed {
            parts.put(part().words(), Note::Busy(0), STEPS_ALONE);
        }
        let found = work(self);
        let (is_cleared, steps) = (matches!(found, Ok(None)), self.crew.meter.steps - start);
        if is_claimed || (is_cleared && steps > STEPS_WORTH_A_NOTE) {
            parts.put(part().words(), if is_cleared { Note::Lost } else { Note::Open(0) }, steps);
        }
        found.map(Attempt::Decided)
    }
}
