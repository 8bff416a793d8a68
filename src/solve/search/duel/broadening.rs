//! Gives each move of a likely win, and the attempt to refute them all, an allowance in turn, and larger ones until
//! one decides. So a wrong move that is costly to refute cannot hide a right one that is cheap to prove.

use super::bits::Bits;
use super::deep::Progress;
use super::search::{Attempt, Expected, Searcher};
use super::spacing::Spacing;
use super::split::Job;
use super::state::Duel;
use super::trail::Task;
use crate::solve::search::tuning::{
    BROADENING_DOUBT, BROADENING_FIRST_STEPS, BROADENING_GROWTH, BROADENING_SHARE, Technique,
};
use crate::solve::search::worker::Found;

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    pub(super) fn broaden(
        &mut self,
        duel: &Duel<S, N, P>,
        mut moves: Bits<N>,
        mut job: Job,
        progress: &mut Progress,
    ) -> Found {
        let all = moves;
        while !moves.is_empty() {
            let allowance = (BROADENING_FIRST_STEPS
                << (u32::from(progress.rounds) * BROADENING_GROWTH).min(36))
                / self.worker.threads()
                + 1;
            let (mut untried, mut still_open, mut resumed) = (moves, 0, u32::from(progress.card));
            for tried in 0..moves.len() {
                self.check_allowance()?;
                let card = if untried.has(resumed) { resumed } else { self.history.best(duel, untried) };
                (untried, resumed) = (untried ^ Bits::only(card), 0);
                if still_open == 0 {
                    progress.card = card as u16;
                }
                self.announce(duel, Task::Move(card));
                let share = allowance / (1 + still_open * BROADENING_SHARE);
                // If the most promising move loses, so most likely do the rest.
                let expected = if moves == all { Expected::Loss } else { Expected::Win };
                match self.within(share, |s| s.decide(&duel.after(card), Bits::ALL, expected))? {
                    Attempt::Decided(None) => {
                        self.worker.counters.paid(Technique::Broadening, true);
                        return Ok(Some(card));
                    }
                    Attempt::Decided(Some(_)) => moves = moves ^ Bits::only(card),
                    Attempt::Open => still_open += 1,
                }
                let share =
                    if moves == all { allowance / BROADENING_DOUBT } else { allowance * BROADENING_DOUBT };
                if tried == 0
                    && let Attempt::Decided(found) =
                        self.within(share, |s| s.refute(duel, moves, job, progress))?
                {
                    return Ok(found);
                }
            }
            (progress.rounds, progress.card, job.is_resumed) = (progress.rounds.saturating_add(1), 0, true);
        }
        Ok(None)
    }
}
