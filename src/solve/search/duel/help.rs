//! How threads keep to one task. The first thread at a deep position *leads* there, and notes in the table what it is
//! attempting. A thread that arrives later helps with just that, since other work would often turn out needless.

use std::thread;

use super::bits::Bits;
use super::search::{Attempt, Expected, Node, Searcher};
use super::spacing::Spacing;
use super::split::Job;
use super::state::Duel;
use super::trail::Task;
use crate::solve::search::cache::Entry;
use crate::solve::search::tuning::{HELP_PATIENCE, HELP_STEPS_APART, HELP_STEPS_BETWEEN_REVIEWS, Technique};
use crate::solve::search::worker::{Found, Stop};

/// The table drops cheaper entries first, and should keep these.
const WORTH_OF_A_TASK: u64 = 1 << 32;

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// Leads or helps until the position is decided.
    #[inline(never)]
    pub(super) fn lead_or_help(&mut self, node: &Node<S, N, P>) -> Found {
        let (key, mut entry, mut waits) = (node.duel.key(node.duel.pile), node.entry, 0);
        loop {
            self.check_allowance()?;
            let task = (entry.and_then(Task::from_entry))
                .filter(|_| waits < HELP_PATIENCE && self.worker.counters.tries(Technique::Helping));
            self.trail.positions.push((key, task));
            let attempt = match task {
                Some(task) => self.help(&node.duel, node.moves, task),
                None => self.lead(node, entry).map(Attempt::Decided),
            };
            match (attempt, self.trail.leave()) {
                (Ok(Attempt::Decided(found)), _) => {
                    self.worker.counters.paid(Technique::Helping, task.is_some());
                    return Ok(found);
                }
                // The leader has gone on to another task, or soon will.
                (Ok(Attempt::Open), _) | (Err(Stop::Outdated), true) => thread::yield_now(),
                (Err(stop), _) => return Err(stop),
            }
            self.worker.spend(1)?;
            let latest = self.tables.positions.get(key.words());
            (entry, waits) = (latest, if latest == entry { waits + 1 } else { 0 });
            if let Some(found) = entry.and_then(Entry::decision) {
                return Ok(found);
            }
        }
    }

    fn help(&mut self, duel: &Duel<S, N, P>, moves: Bits<N>, task: Task) -> Result<Attempt, Stop> {
        let job = Job { start: self.worker.meter.steps, is_resumed: true };
        match task {
            Task::Line => self.follow_line(duel, job),
            Task::Moves => self.refute_each(duel, moves, job).map(Attempt::Decided),
            Task::Move(card) => match self.decide(&duel.after(card), Bits::ALL, Expected::Loss)? {
                None => Ok(Attempt::Decided(Some(card))),
                Some(_) => Ok(Attempt::Open),
            },
        }
    }

    /// Tells the other threads what to help with. They may start at any time, so one thread alone does it too.
    pub(super) fn announce(&self, duel: &Duel<S, N, P>, task: Task) {
        self.tables.positions.put(duel.key(duel.pile).words(), task.entry(), WORTH_OF_A_TASK);
    }

    /// What `search` finds after `card`, as a part of `task`. A move that takes long may well win, which would make
    /// the other parts needless, so the leader then calls the helpers to it.
    pub(super) fn search_move(
        &mut self,
        duel: &Duel<S, N, P>,
        card: u32,
        task: Task,
        search: impl Fn(&mut Self) -> Found,
    ) -> Found {
        if !self.worker.is_shared
            || self.trail.is_helping()
            || !self.worker.counters.is_on(Technique::Helping)
        {
            return search(self);
        }
        if let Attempt::Decided(found) = self.within(HELP_STEPS_APART, &search)? {
            return Ok(found);
        }
        self.announce(duel, Task::Move(card));
        let found = search(self)?;
        self.announce(duel, task);
        Ok(found)
    }

    /// Stops if another thread has decided a position on the trail, or its leader has gone on to another task.
    pub(super) fn review_trail(&mut self) -> Result<(), Stop> {
        if self.worker.is_shared && self.worker.meter.steps >= self.trail.next_review {
            self.trail.next_review = self.worker.meter.steps + HELP_STEPS_BETWEEN_REVIEWS;
            self.trail.outdated = self.trail.positions.iter().position(|&(key, helped)| {
                let entry = self.tables.positions.get(key.words());
                entry.is_some_and(Entry::is_decided) || helped.is_some_and(|task| entry != Some(task.entry()))
            });
        }
        if self.trail.is_outdated() { Err(Stop::Outdated) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::search::duel::spacing::Dense;
    use crate::solve::search::duel::testing::{Plain, duel, midgame, searching};
    use crate::solve::search::tests::seeded;

    fn opening(pile: u32) -> Duel<Dense, 1, 1> {
        duel(Dense, pile, &Vec::from_iter(1..=12), &Vec::from_iter(1..=12))
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn a_helper_whose_leader_is_gone_decides_alone(hands in midgame(12), pile in 48..80_u32, place: usize) {
            let (start, mut plain) = (duel::<_, 1>(Dense, pile, &hands[0], &hands[1]), Plain::default());
            let card = hands[0][place % hands[0].len()];
            for task in [Task::Line, Task::Moves, Task::Move(card)] {
                prop_assert_eq!(Task::from_entry(task.entry()), Some(task));
                let found = searching(&start, |searcher| {
                    searcher.worker.is_shared = true;
                    searcher.announce(&start, task);
                    searcher.decide(&start, Bits::ALL, Expected::Win).unwrap()
                });
                prop_assert_eq!(found.is_some(), plain.wins(start));
                prop_assert!(found.is_none_or(|card| !plain.wins(start.after(card))));
                if task == Task::Move(card) && !plain.wins(start.after(card)) {
                    prop_assert_eq!(found, Some(card));
                }
            }
        }
    }

    #[test]
    fn a_review_finds_the_outermost_position_that_is_decided_or_has_another_task() {
        let outdated = |entries: [Entry; 3]| {
            searching(&opening(70), |searcher| {
                searcher.worker.is_shared = true;
                for ((pile, helped), entry) in
                    [(70, None), (60, Some(Task::Line)), (50, None)].into_iter().zip(entries)
                {
                    let key = opening(pile).key(pile);
                    searcher.trail.positions.push((key, helped));
                    searcher.tables.positions.put(key.words(), entry, 1);
                }
                let is_stopped =
                    searcher.within(u64::MAX, |searcher| searcher.check_allowance().map(|()| None)).is_err();
                let left = [(); 3].map(|()| searcher.trail.leave());
                assert_eq!((is_stopped, searcher.trail.is_outdated()), (left.contains(&true), false));
                left.iter().rev().position(|&is_outdated| is_outdated)
            })
        };
        let [line, moves] = [Task::Line, Task::Moves].map(Task::entry);
        assert_eq!(outdated([moves, line, Entry::Open(0)]), None);
        assert_eq!(outdated([moves, line, Entry::Lost]), Some(2));
        assert_eq!(outdated([moves, moves, Entry::Lost]), Some(1));
        assert_eq!(outdated([Entry::Won(3), moves, Entry::Lost]), Some(0));
    }

    #[test]
    fn only_a_leader_calls_the_helpers_to_a_move_and_only_while_it_takes_long() {
        let start = opening(70);
        let tasks = |helped: Option<Task>, steps: u64| {
            searching(&start, |searcher| {
                searcher.worker.is_shared = true;
                searcher.trail.positions.push((start.key(70), helped));
                searcher.announce(&start, Task::Line);
                let task = |searcher: &Searcher<'_, _, 1, 1>| {
                    searcher.tables.positions.get(start.key(70).words()).and_then(Task::from_entry).unwrap()
                };
                let called_to = searcher.search_move(&start, 9, Task::Line, |searcher| {
                    searcher.worker.meter.steps += steps;
                    searcher.check_allowance()?;
                    Ok(if let Task::Move(card) = task(searcher) { Some(card) } else { None })
                });
                (called_to.unwrap(), task(searcher))
            })
        };
        assert_eq!(tasks(None, HELP_STEPS_APART), (None, Task::Line));
        assert_eq!(tasks(None, HELP_STEPS_APART + 1), (Some(9), Task::Line));
        assert_eq!(tasks(Some(Task::Line), HELP_STEPS_APART + 1), (None, Task::Line));
    }
}
