//! The start of a question, where the main search takes turns with the two that suit special hands.

use std::sync::Mutex;

use super::prover::{Lemmas, Narrow, Prover};
use super::search::{Attempt, Expected, Searcher};
use super::spacing::Spacing;
use super::state::Duel;
use crate::solve::search::bits::Bits;
use crate::solve::search::tuning::PROVER_AFTER_STEPS;
use crate::solve::search::worker::{Found, Stop};

/// Whichever thread takes them becomes the prover.
pub(super) type Unclaimed<'l> = Mutex<Option<&'l mut Lemmas>>;

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// The mover's winning card. The loser can spend about `sets` sets of cards, and `narrow` is the position if it
    /// suits the prover.
    pub(super) fn answer(
        &mut self,
        start: &Duel<S, N, P>,
        sets: u64,
        narrow: Option<Narrow>,
        lemmas: &Unclaimed<'_>,
    ) -> Found {
        step!(self.alternate_with_exhaustive(start, sets));
        step!(self.alternate_with_prover(start, narrow, lemmas));
        self.search(start)
    }

    pub(super) fn search(&mut self, start: &Duel<S, N, P>) -> Found {
        self.decide(start, Bits::ALL, Expected::Win)
    }

    /// Where there are other threads, they keep to the main search, and this one to the prover.
    fn alternate_with_prover(
        &mut self,
        start: &Duel<S, N, P>,
        narrow: Option<Narrow>,
        lemmas: &Unclaimed<'_>,
    ) -> Result<Attempt, Stop> {
        let claim = |narrow| Some((narrow, lemmas.lock().ok()?.take()?));
        let Some((narrow, lemmas)) = narrow.and_then(claim) else { return Ok(Attempt::Open) };
        let mut turn = PROVER_AFTER_STEPS[usize::from(self.worker.meter.budget.threads() > 1)];
        attempt!(self.within(turn, |searcher| searcher.search(start)));
        let Some(mut prover) = Prover::new(&narrow, lemmas, &mut self.worker) else {
            return Ok(Attempt::Open);
        };
        loop {
            turn = if self.worker.is_shared { u64::MAX } else { turn.saturating_mul(2) };
            match prover.resume(turn, &mut self.worker) {
                Err(Stop::Unsuited) => return Ok(Attempt::Open),
                attempt => attempt!(attempt),
            }
            attempt!(self.within(turn, |searcher| searcher.search(start)));
        }
    }
}
