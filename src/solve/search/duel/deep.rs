//! Positions that two rounds cannot finish. Only these repay the costlier tools: mirrors, the line, allowances,
//! and the [`help`](super::help) of other threads.

use super::bits::Bits;
use super::mirror::is_mirrored;
use super::search::{Attempt, Expected, Node, Searcher};
use super::spacing::Spacing;
use super::split::Job;
use super::state::{Duel, Key};
use super::trail::Task;
use crate::solve::search::cache::Entry;
use crate::solve::search::tuning::{EXPECTATION_ODDS, Technique};
use crate::solve::search::worker::Found;

/// How deep the attempts at a position have come.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// Of growing allowances.
    pub(super) rounds: u8,
    is_line_given_up: bool,
    /// The move that was being tried, or 0. The next attempt starts with it.
    pub(super) card: u16,
}

impl Progress {
    fn entry(self) -> Entry {
        Entry::Open(
            u32::from(self.card) << 16 | u32::from(self.is_line_given_up) << 8 | u32::from(self.rounds),
        )
    }

    fn from_entry(entry: Option<Entry>) -> Self {
        let Some(Entry::Open(word)) = entry else { return Self::default() };
        Self { rounds: word as u8, is_line_given_up: word >> 8 & 1 == 1, card: (word >> 16) as u16 }
    }
}

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// `earlier` is the entry that an unfinished attempt left in the table.
    pub(super) fn lead(&mut self, node: &Node<S, N, P>, earlier: Option<Entry>) -> Found {
        let job = Job { start: self.worker.meter.steps, is_resumed: earlier.is_some() };
        let mut progress = Progress::from_entry(earlier);
        let found = self.deep_steps(node, job, &mut progress);
        if found.is_err() {
            let key = node.duel.key(node.duel.pile);
            self.tables.positions.put(key.words(), progress.entry(), self.worker.meter.steps - job.start);
        }
        found
    }

    fn deep_steps(&mut self, node: &Node<S, N, P>, job: Job, progress: &mut Progress) -> Found {
        let (duel, moves) = (&node.duel, node.moves);
        if self.worker.counters.shows(Technique::Mirrors, || is_mirrored(duel)) {
            return Ok(None);
        }
        if node.odds > 0.0 {
            found!(Ok(moves.descending().find(|&card| self.is_known_lost(&duel.after(card)))));
            if self.worker.counters.tries(Technique::Broadening) {
                return self.broaden(duel, moves, job, progress);
            }
        }
        self.refute(duel, moves, job, progress)
    }

    /// Whether a mirror or the table says so.
    fn is_known_lost(&mut self, duel: &Duel<S, N, P>) -> bool {
        let is_stored = || self.tables.positions.get(duel.key(duel.pile).words()) == Some(Entry::Lost);
        self.worker.counters.shows(Technique::Mirrors, || is_mirrored(duel))
            || (self.history.odds(duel) < EXPECTATION_ODDS
                && self.worker.counters.shows(Technique::TranspositionCutoffs, is_stored))
    }

    fn admits_line(&mut self, duel: &Duel<S, N, P>) -> bool {
        let is_refused = || !self.admission.admit(duel, self.history.odds(duel));
        !self.worker.counters.shows(Technique::LineAdmission, is_refused)
    }

    /// Decides a position that the mover is likely to lose: by the line, or else move by move.
    pub(super) fn refute(
        &mut self,
        duel: &Duel<S, N, P>,
        moves: Bits<N>,
        job: Job,
        progress: &mut Progress,
    ) -> Found {
        if !progress.is_line_given_up
            && (job.is_resumed || self.admits_line(duel))
            && self.worker.counters.tries(Technique::Line)
        {
            self.announce(duel, Task::Line);
            self.admission.tried += 1;
            match self.follow_line(duel, job)? {
                Attempt::Decided(found) => {
                    self.worker.counters.paid(Technique::Line, true);
                    return Ok(found);
                }
                Attempt::Open => self.admission.given_up += 1,
            }
        }
        progress.is_line_given_up = true;
        self.announce(duel, Task::Moves);
        self.refute_each(duel, moves, job)
    }

    /// The first of `moves` that wins. Those that another thread is at work on come last.
    pub(super) fn refute_each(&mut self, duel: &Duel<S, N, P>, mut moves: Bits<N>, job: Job) -> Found {
        for may_put_off in [true, false] {
            let mut untried = moves;
            while !untried.is_empty() {
                let card = self.history.best(duel, untried);
                let next = duel.after(card);
                untried = untried ^ Bits::only(card);
                let part = || Key::new([&duel.mine, &duel.theirs, &next.theirs], [duel.pile.into(), 0]);
                let answer = |s: &mut Self| s.decide(&next, Bits::ALL, Expected::Win);
                let work = |s: &mut Self| {
                    Ok(s.search_move(duel, card, Task::Moves, answer)?.is_none().then_some(card))
                };
                if let Attempt::Decided(found) = self.take_part(job, part, may_put_off, work)? {
                    found!(Ok(found));
                    moves = moves ^ Bits::only(card);
                }
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_comes_back_from_its_note() {
        for whole in [(0, false, 0), (3, true, 1023), (255, false, 1), (0, true, 0)] {
            let (rounds, is_line_given_up, card) = whole;
            let entry = Progress { rounds, is_line_given_up, card }.entry();
            let Progress { rounds, is_line_given_up, card } = Progress::from_entry(Some(entry));
            assert_eq!((rounds, is_line_given_up, card), whole);
        }
    }
}
