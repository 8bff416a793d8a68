//! Positions that two rounds cannot finish. Only these repay the costlier tools: mirrors, the line, allowances,
//! and the [`help`](super::help) of other threads.

use super::bits::Bits;
use super::mirror::is_mirrored;
use super::share::Job;
use super::spacing::Spacing;
use super::state::{Duel, Key};
use super::trail::Task;
use super::{Attempt, Expected, Searcher, TRUST};
use crate::solve::search::cache::Note;
use crate::solve::search::crew::Found;
use crate::solve::search::threshold::threshold;

/// The steps allowed to the most promising move in the first round.
const FIRST_ALLOWANCE: u64 = threshold(1 << 23, 1 << 5);
/// Each round multiplies the allowances by two to this power.
const GROWTH: u32 = 2;
/// The move with `n` better ones still open gets `1 / (1 + n * SHARE)` of the allowance.
const SHARE: u64 = 64;
/// The attempt to refute them all gets this many times less while none has lost, and as many times more after.
const DOUBT: u64 = 4;

/// How far the attempts at a position have come.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// Of growing allowances.
    rounds: u8,
    is_line_given_up: bool,
    /// The move that was being tried, or 0. The next attempt starts with it.
    card: u16,
}

impl Progress {
    fn note(self) -> Note {
        Note::Open(
            u32::from(self.card) << 16 | u32::from(self.is_line_given_up) << 8 | u32::from(self.rounds),
        )
    }

    fn from_note(note: Option<Note>) -> Self {
        let Some(Note::Open(word)) = note else { return Self::default() };
        Self { rounds: word as u8, is_line_given_up: word >> 8 & 1 == 1, card: (word >> 16) as u16 }
    }
}

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// `earlier` is the note that an unfinished attempt left in the table.
    pub(super) fn lead(
        &mut self,
        duel: &Duel<S, N, P>,
        moves: Bits<N>,
        is_hopeful: bool,
        earlier: Option<Note>,
    ) -> Found {
        let job = Job { start: self.crew.meter.steps, is_resumed: earlier.is_some() };
        let mut progress = Progress::from_note(earlier);
        let found = match self.first_look(duel, moves, is_hopeful) {
            Attempt::Decided(found) => Ok(found),
            Attempt::Open if is_hopeful => self.compete(duel, moves, job, &mut progress),
            Attempt::Open => self.refute(duel, moves, job, &mut progress),
        };
        if found.is_err() {
            self.tables.positions.put(
                duel.key(duel.pile).words(),
                progress.note(),
                self.crew.meter.steps - job.start,
            );
        }
        found
    }

    /// The result, if a mirror decides the position or one of its moves, or the table has a move that wins.
    fn first_look(&self, duel: &Duel<S, N, P>, moves: Bits<N>, is_hopeful: bool) -> Attempt {
        if is_mirrored(duel) {
            return Attempt::Decided(None);
        }
        if !is_hopeful {
            return Attempt::Open;
        }
        let is_known_lost = |next: &Duel<S, N, P>| {
            self.guide.odds(next) < TRUST
                && self.tables.positions.get(next.key(next.pile).words()) == Some(Note::Lost)
        };
        let wins = |&card: &u32| {
            let next = duel.after(card);
            is_mirrored(&next) || is_known_lost(&next)
        };
        moves.descending().find(wins).map_or(Attempt::Open, |card| Attempt::Decided(Some(card)))
    }

    /// Gives each move, and the attempt to refute them all, an allowance in turn, and larger ones until one
    /// decides. So a wrong move that is costly to refute cannot hide a right one that is cheap to prove.
    fn compete(
        &mut self,
        duel: &Duel<S, N, P>,
        mut moves: Bits<N>,
        mut job: Job,
        progress: &mut Progress,
    ) -> Found {
        let all = moves;
        while !moves.is_empty() {
            let allowance =
                (FIRST_ALLOWANCE << (u32::from(progress.rounds) * GROWTH).min(36)) / self.crew.threads() + 1;
            let (mut untried, mut still_open, mut resumed) = (moves, 0, u32::from(progress.card));
            for tried in 0..moves.len() {
                self.check_allowance()?;
                let card = if untried.has(resumed) { resumed } else { self.guide.best(duel, untried) };
                (untried, resumed) = (untried ^ Bits::only(card), 0);
                if still_open == 0 {
                    progress.card = card as u16;
                }
                self.announce(duel, Task::Move(card));
                let share = allowance / (1 + still_open * SHARE);
                // If the most promising move loses, so most likely do the rest.
                let expected = if moves == all { Expected::Loss } else { Expected::Win };
                match self.within(share, |s| s.decide(&duel.after(card), Bits::ALL, expected))? {
                    Attempt::Decided(None) => return Ok(Some(card)),
                    Attempt::Decided(Some(_)) => moves = moves ^ Bits::only(card),
                    Attempt::Open => still_open += 1,
                }
                let share = if moves == all { allowance / DOUBT } else { allowance * DOUBT };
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

    /// Decides a position that the mover is likely to lose: by the line, or else move by move.
    fn refute(&mut self, duel: &Duel<S, N, P>, moves: Bits<N>, job: Job, progress: &mut Progress) -> Found {
        if !progress.is_line_given_up && (job.is_resumed || self.lines.admit(duel, self.guide.odds(duel))) {
            self.announce(duel, Task::Line);
            self.lines.tried += 1;
            match self.follow_line(duel, job)? {
                Attempt::Decided(found) => return Ok(found),
                Attempt::Open => self.lines.given_up += 1,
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
                let card = self.guide.best(duel, untried);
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
            let note = Progress { rounds, is_line_given_up, card }.note();
            let Progress { rounds, is_line_given_up, card } = Progress::from_note(Some(note));
            assert_eq!((rounds, is_line_given_up, card), whole);
        }
    }
}
