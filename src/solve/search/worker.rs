//! Runs a search on one thread, or on several once it has lasted long enough to repay starting them.
//!
//! Every thread searches the same question, and the first to finish answers it. They divide the work
//! through the table alone, where each marks what it is busy with.

use std::sync::OnceLock;

use super::counters::{Counters, Techniques};
use super::tuning::STEPS_BEFORE_THREADS;
use crate::budget::{Budget, Meter, SolveError};
use crate::solve::advice::Client;

/// Why a part of the search was abandoned. Nothing may be concluded from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    /// Another thread has answered the question, or a limit of the budget is reached.
    Over,
    /// The steps that this part was allowed have run out.
    Allowance,
    /// The technique does not suit the position: an endgame is long, or a line has too many upsets.
    Unsuited,
}

/// A winning card for the mover's side, or none if it loses.
pub(super) type Found = Result<Option<u32>, Stop>;

/// Set by the first thread to decide the question, or to reach a limit.
type Outcome = OnceLock<Result<Option<u32>, SolveError>>;

/// One thread's place in a search.
pub(super) struct Worker<'a> {
    pub(super) meter: Meter,
    pub(super) counters: Counters<'a>,
    /// Whether other threads may be at work.
    pub(super) is_shared: bool,
    result: &'a Outcome,
    /// Starts the other threads, and says whether there are any. Only the first thread has it.
    recruit: Option<&'a dyn Fn() -> bool>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        budget: &Budget,
        techniques: &'a Techniques,
        result: &'a Outcome,
        recruit: Option<&'a dyn Fn() -> bool>,
    ) -> Self {
        let (meter, counters) = (Meter::new(budget.clone()), techniques.counters());
        Self { meter, counters, is_shared: recruit.is_none(), result, recruit }
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        if self.meter.is_due_after(steps as usize) { self.look_around() } else { Ok(()) }
    }

    /// How many may be at work.
    pub(super) fn threads(&self) -> u64 {
        if self.is_shared { self.meter.budget.threads() as u64 } else { 1 }
    }

    #[cold]
    fn look_around(&mut self) -> Result<(), Stop> {
        if let Err(limit) = self.meter.look() {
            self.result.get_or_init(|| Err(limit));
        }
        if self.result.get().is_some() {
            return Err(Stop::Over);
        }
        if let Some(recruit) = self.recruit.take_if(|_| self.meter.steps >= STEPS_BEFORE_THREADS) {
            self.is_shared = recruit();
        }
        Ok(())
    }
}

/// The mover's winning card, if `search` finds one.
pub(super) fn run(
    budget: &Budget,
    techniques: &Techniques,
    search: impl Fn(Worker<'_>) -> Found + Sync,
) -> Result<Option<u32>, SolveError> {
    let result = OnceLock::new();
    let take_part = |recruit: Option<&dyn Fn() -> bool>| {
        if let Ok(found) = search(Worker::new(budget, techniques, &result, recruit)) {
            result.get_or_init(|| Ok(found));
        }
    };
    budget.with_helpers(usize::MAX, || take_part(None), |recruit| take_part(Some(recruit)));
    result.into_inner().expect("a search stops only once there is a result")
}

/// Lets `search` serve `client` on this thread alone, and tells the client of the limit that stops it.
pub(super) fn advise(
    budget: &Budget,
    techniques: &Techniques,
    client: &mut Client<'_>,
    search: impl FnOnce(Worker<'_>, &mut Client<'_, Stop>),
) {
    let result = OnceLock::new();
    let limit = || result.get().and_then(|result: &Result<_, _>| result.err());
    search(Worker::new(budget, techniques, &result, Some(&|| false)), &mut |adviser| {
        client(&mut |question| {
            adviser(question).map_err(|_| limit().expect("only a limit stops a lone search"))
        });
    });
}
