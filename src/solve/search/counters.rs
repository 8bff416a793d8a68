//! Which techniques are switched on, and how often each has been tried and has paid.

use std::sync::{Mutex, PoisonError};

use super::tuning::Technique;

/// The uses of one technique.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    /// How often it was tried.
    pub tried: u64,
    /// How often it then decided a position, or spared work.
    pub paid: u64,
}

type Counts = [Uses; Technique::ALL.len()];

/// The switches of a search, and the counts of all its threads and questions.
#[derive(Default)]
pub(super) struct Techniques {
    /// A bit for each.
    off: u64,
    counts: Mutex<Counts>,
}

impl Techniques {
    pub(super) fn without(off: &[Technique]) -> Self {
        Self { off: off.iter().fold(0, |bits, &technique| bits | 1 << technique as u32), ..Self::default() }
    }

    pub(super) fn uses(&self, technique: Technique) -> Uses {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)[technique as usize]
    }

    pub(super) fn counters(&self) -> Counters<'_> {
        Counters { off: self.off, counts: Counts::default(), total: self }
    }
}

/// One thread's copy, which needs no lock. Its counts join the total when it is dropped.
pub(super) struct Counters<'a> {
    off: u64,
    counts: Counts,
    total: &'a Techniques,
}

impl<'a> Counters<'a> {
    pub(super) fn fresh(&self) -> Counters<'a> {
        self.total.counters()
    }

    #[inline(always)]
    pub(super) fn is_on(&self, technique: Technique) -> bool {
        self.off >> technique as u32 & 1 == 0
    }

    /// Whether `technique` is on, in which case this counts as a try.
    #[inline(always)]
    pub(super) fn tries(&mut self, technique: Technique) -> bool {
        self.counts[technique as usize].tried += u64::from(self.is_on(technique));
        self.is_on(technique)
    }

    /// Counts whether a try `has_paid`, and passes that on.
    #[inline(always)]
    pub(super) fn paid(&mut self, technique: Technique, has_paid: bool) -> bool {
        self.counts[technique as usize].paid += u64::from(has_paid);
        has_paid
    }

    /// Whether `technique` is on and its `test` holds.
    #[inline(always)]
    pub(super) fn shows(&mut self, technique: Technique, test: impl FnOnce() -> bool) -> bool {
        self.tries(technique) && self.paid(technique, test())
    }

    /// What `technique` can `find`, if it is on.
    #[inline(always)]
    pub(super) fn finds<T>(&mut self, technique: Technique, find: impl FnOnce() -> Option<T>) -> Option<T> {
        let found = self.tries(technique).then(find).flatten();
        self.paid(technique, found.is_some());
        found
    }
}

impl Drop for Counters<'_> {
    fn drop(&mut self) {
        let mut totals = self.total.counts.lock().unwrap_or_else(PoisonError::into_inner);
        for (total, own) in totals.iter_mut().zip(self.counts) {
            *total = Uses { tried: total.tried + own.tried, paid: total.paid + own.paid };
        }
    }
}
