//! Runs a search on one thread, or on several once it has lasted long enough to repay starting them.
//!
//! Every thread searches the same question, and the first to finish answers it. They divide the work
//! through the table alone, where each marks what it is busy with.

use std::sync::OnceLock;

use super::threshold::threshold;
use crate::budget::{Budget, Meter, SolveError};
use crate::solve::advice::Client;

const STEPS_ALONE: u64 = threshold(1 << 15, 1 << 8);

/// The search, or a part of it that had an allowance, was abandoned. Nothing may be concluded from it.
#[derive(Debug)]
pub(super) struct Stopped;

/// A winning card for the mover's side, or none if it loses.
pub(super) type Found = Result<Option<u32>, Stopped>;

/// Set by the first thread to decide the question, or to reach a limit.
type Outcome = OnceLock<Result<Option<u32>, SolveError>>;

/// One thread's place in a search.
pub(super) struct Crew<'a> {
    pub(super) meter: Meter,
    /// Whether other threads may be at work.
    pub(super) is_shared: bool,
    /// Whether the whole search is over for this thread.
    pub(super) is_over: bool,
    result: &'a Outcome,
    /// Starts the other threads, and says whether there are any. Only the first thread has it.
    recruit: Option<&'a dyn Fn() -> bool>,
}

impl<'a> Crew<'a> {
    pub(super) fn new(budget: &Budget, result: &'a Outcome, recruit: Option<&'a dyn Fn() -> bool>) -> Self {
        Self {
            meter: Meter::new(budget.clone()),
            is_shared: recruit.is_none(),
            is_over: false,
            result,
            recruit,
        }
    }

    #[inline(always)]
    pub(super) fn step(&mut self) -> Result<(), Stopped> {
        if self.meter.is_due_after(1) { self.look_around() } else { Ok(()) }
    }

    /// How many may be at work.
    pub(super) fn threads(&self) -> u64 {
        if self.is_shared { self.meter.budget.threads() as u64 } else { 1 }
    }

    #[cold]
    fn look_around(&mut self) -> Result<(), Stopped> {
        if let Err(limit) = self.meter.look() {
            self.result.get_or_init(|| Err(limit));
        }
        self.is_over = self.result.get().is_some();
        if self.is_over {
            return Err(Stopped);
        }
        if let Some(recruit) = self.recruit.take_if(|_| self.meter.steps >= STEPS_ALONE) {
            self.is_shared = recruit();
        }
        Ok(())
    }
}

/// The mover's winning card, if `search` finds one.
pub(super) fn run(
    budget: &Budget,
    search: impl Fn(Crew<'_>) -> Found + Sync,
) -> Result<Option<u32>, SolveError> {
    let result = OnceLock::new();
    let take_part = |recruit: Option<&dyn Fn() -> bool>| {
        if let Ok(found) = search(Crew::new(budget, &result, recruit)) {
            result.get_or_init(|| Ok(found));
        }
    };
    budget.with_helpers(usize::MAX, || take_part(None), |recruit| take_part(Some(recruit)));
    result.into_inner().expect("a search stops only once there is a result")
}

/// Lets `search` serve `client` on this thread alone, and tells the client of the limit that stops it.
pub(super) fn advise(
    budget: &Budget,
    client: &mut Client<'_>,
    search: impl FnOnce(Crew<'_>, &mut Client<'_, Stopped>),
) {
    let result = OnceLock::new();
    let limit = |Stopped| result.get().and_then(|result: &Result<_, _>| result.err());
    search(Crew::new(budget, &result, Some(&|| false)), &mut |adviser| {
        client(&mut |question| {
            adviser(question).map_err(|stop| limit(stop).expect("only a limit stops a lone search"))
        });
    });
}
