//! The count of a checker's steps, since a few bytes can ask for any amount of search.

use crate::budget::{Budget, Meter, SolveError};

/// The work was broken off, and shows nothing.
#[derive(Debug)]
pub(in crate::certificate) struct Halt;

pub(in crate::certificate) struct Effort {
    pub(in crate::certificate) meter: Meter,
    /// The most steps of one search. Only a prover sets it, to learn what is too costly to ask of a checker.
    pub(in crate::certificate) patience: u64,
    search_ends: u64,
    limit: Option<SolveError>,
}

impl Effort {
    pub(in crate::certificate) fn new(budget: &Budget) -> Self {
        Self { meter: Meter::new(budget.clone()), patience: u64::MAX, search_ends: u64::MAX, limit: None }
    }

    #[inline(always)]
    pub(super) fn start_search(&mut self) {
        self.search_ends = self.meter.steps.saturating_add(self.patience);
    }

    #[inline(always)]
    pub(super) fn search_step(&mut self) -> Result<(), Halt> {
        self.spend(1)?;
        if self.meter.steps > self.search_ends { Err(Halt) } else { Ok(()) }
    }

    #[inline(always)]
    pub(in crate::certificate) fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.meter.spend(steps).map_err(|limit| self.halt(limit))
    }

    #[cold]
    pub(in crate::certificate) fn halt(&mut self, limit: SolveError) -> Halt {
        self.limit = Some(limit);
        Halt
    }

    /// The limit that caused a halt. There is none if only patience ran out.
    pub(in crate::certificate) fn limit(&self, _: Halt) -> Option<SolveError> {
        self.limit
    }
}
