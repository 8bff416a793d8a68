//! Positions that two rounds cannot finish. Only these repay a line, and are divided among threads.

use super::mirror::is_mirrored;
use super::search::{Attempt, Expected, Node, Searcher};
use super::spacing::Spacing;
use super::split::Job;
use super::state::{Duel, Key};
use crate::solve::search::bits::Bits;
use crate::solve::search::cache::Entry;
use crate::solve::search::tuning::Technique;
use crate::solve::search::worker::{Found, Stop};

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// If it is stopped, the table notes that the position was begun, and the next attempt skips the finished parts.
    #[inline(never)]
    pub(super) fn decide_deep(&mut self, node: &Node<S, N, P>) -> Found {
        self.check_allowance()?;
        let job = Job { start: self.worker.meter.steps, is_resumed: node.entry.is_some() };
        let found = self.deep_steps(node, job);
        if found.is_err() {
            self.tables.positions.put(
                node.duel.key(node.duel.pile).words(),
                Entry::Open,
                self.worker.meter.steps - job.start,
            );
        }
        found
    }

    fn deep_steps(&mut self, node: &Node<S, N, P>, job: Job) -> Found {
        step!(self.mirrors_here_and_next(node));
        step!(self.admitted_line(&node.duel, job));
        self.split_moves(&node.duel, node.moves, job)
    }

    fn mirrors_here_and_next(
        &mut self,
        Node { duel, moves, odds, .. }: &Node<S, N, P>,
    ) -> Result<Attempt, Stop> {
        let mut is_lost =
            |duel: &Duel<S, N, P>| self.worker.counters.shows(Technique::Mirrors, || is_mirrored(duel));
        if is_lost(duel) {
            return Ok(Attempt::Decided(None));
        }
        let card =
            (*odds > 0.0).then(|| moves.descending().find(|&card| is_lost(&duel.after(card)))).flatten();
        Ok(card.map_or(Attempt::Open, |card| Attempt::Decided(Some(card))))
    }

    fn admitted_line(&mut self, duel: &Duel<S, N, P>, job: Job) -> Result<Attempt, Stop> {
        let is_refused = || !job.is_resumed && !self.admission.admit(duel, self.history.odds(duel));
        if self.worker.counters.shows(Technique::LineAdmission, is_refused)
            || !self.worker.counters.tries(Technique::Line)
        {
            return Ok(Attempt::Open);
        }
        self.admission.tried += 1;
        let attempt = self.follow_line(duel, job)?;
        let has_held = self.worker.counters.paid(Technique::Line, matches!(attempt, Attempt::Decided(_)));
        self.admission.given_up += u64::from(!has_held);
        Ok(attempt)
    }

    /// The first of `moves` that wins. Those that another thread is at work on come last.
    fn split_moves(&mut self, duel: &Duel<S, N, P>, mut moves: Bits<N>, job: Job) -> Found {
        for may_put_off in [true, false] {
            let mut untried = moves;
            while !untried.is_empty() {
                let card = self.history.best(duel, untried);
                let next = duel.after(card);
                untried = untried ^ Bits::only(card);
                let part = || Key::new([&duel.mine, &duel.theirs, &next.theirs], [duel.pile.into(), 0]);
                let work =
                    |s: &mut Self| Ok(s.decide(&next, Bits::ALL, Expected::Win)?.is_none().then_some(card));
                if let Attempt::Decided(found) = self.take_part(job, part, may_put_off, work)? {
                    found!(Ok(found));
                    moves = moves ^ Bits::only(card);
                }
            }
        }
        Ok(None)
    }
}
