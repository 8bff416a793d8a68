//! Depth-first search, largest card first, for piles that one round can clear. Most of the time is spent here.

use super::gap::{answered_by_leaving, doubtful_gaps, open_moves, without_gap_answers};
use super::local_cache::LocalCache;
use super::spacing::Spacing;
use super::state::Duel;
use crate::budget::deeper;
use crate::solve::search::bits::Bits;
use crate::solve::search::counters::Counters;
use crate::solve::search::tuning::{ENDGAME_MOST_STEPS, PROBING_LEAST_MOVES, STEPS_BEFORE_CACHE, Technique};
use crate::solve::search::worker::{Found, Stop, Worker};

/// One thread's search of endgames.
pub(super) struct Endgames<'a> {
    /// Of the present endgame.
    steps: u64,
    /// How many more stones the latest pile could have, with the same winner. It stays 0 for dense hands.
    pub(super) slack: u32,
    /// By trimmed position, the slack beside the winning card or 0.
    cache: LocalCache,
    counters: Counters<'a>,
}

impl<'a> Endgames<'a> {
    pub(super) fn new(counters: Counters<'a>) -> Self {
        Self { steps: 0, slack: 0, cache: LocalCache::default(), counters }
    }

    /// A winning card among `moves`. It gives up if it takes long, as when one large card sits among many small ones.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn winning_card<S: Spacing, const N: usize, const P: usize>(
        &mut self,
        duel: &Duel<S, N, P>,
        moves: Bits<N>,
        worker: &mut Worker<'_>,
    ) -> Found {
        if S::IS_DENSE && duel.mine.cards().has(duel.pile) {
            return Ok(Some(duel.pile));
        }
        // The cache is not used at the start, so a result for only some of the moves never enters it.
        self.steps = 0;
        let found = winning_card(self, duel, moves);
        worker.spend(self.steps + 1)?;
        found
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_won<S: Spacing, const N: usize, const P: usize>(
        &mut self,
        duel: &Duel<S, N, P>,
        worker: &mut Worker<'_>,
    ) -> Result<bool, Stop> {
        Ok(self.winning_card(duel, Bits::ALL, worker)?.is_some())
    }

    /// Whether the mover loses a pile that they do not hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn probe<S: Spacing, const N: usize, const P: usize>(
        &mut self,
        duel: &Duel<S, N, P>,
    ) -> Result<bool, Stop> {
        Ok(self.recall(duel, |endgames| winning_card(endgames, duel, Bits::ALL))?.is_none())
    }

    /// Whether the mover wins this endgame, and each with up to `more` stones more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_won_throughout<S: Spacing, const N: usize, const P: usize>(
        &mut self,
        mut duel: Duel<S, N, P>,
        more: u32,
        worker: &mut Worker<'_>,
    ) -> Result<bool, Stop> {
        let last = duel.pile + more;
        while self.is_won(&duel, worker)? {
            if S::IS_DENSE || self.slack >= last - duel.pile {
                return Ok(true);
            }
            duel.pile += self.slack + 1;
        }
        Ok(false)
    }

    /// The cards that fit, for a mover who does not hold the pile, less those that are sure to lose.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn hopeful_moves<S: Spacing, const N: usize, const P: usize>(
        &self,
        duel: &Duel<S, N, P>,
    ) -> Bits<N> {
        let moves = open_moves(duel);
        let may_prune = S::IS_DENSE && !moves.is_empty() && self.counters.is_on(Technique::GapPruning);
        if may_prune { without_gap_answers(duel, moves) } else { moves }
    }

    /// `moves`, less those after which the opponent can leave a gap that a small search shows to be lost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn probe_gaps<S: Spacing, const N: usize, const P: usize>(
        &mut self,
        duel: &Duel<S, N, P>,
        mut moves: Bits<N>,
    ) -> Result<Bits<N>, Stop> {
        if !S::IS_DENSE || moves.len() < PROBING_LEAST_MOVES {
            return Ok(moves);
        }
        for gap in doubtful_gaps(duel).ascending() {
            let answered = moves & answered_by_leaving(duel, gap);
            if !answered.is_empty() && self.counters.tries(Technique::GapProbing) {
                let is_lost = self.probe(&Duel { pile: gap, ..*duel })?;
                if self.counters.paid(Technique::GapProbing, is_lost) {
                    moves = moves ^ answered;
                }
            }
        }
        Ok(moves)
    }

    /// The first of `moves` that wins. `answer` decides what a move leaves, given the hopeful replies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_moves<S: Spacing, const N: usize, const P: usize>(
        &mut self,
        duel: &Duel<S, N, P>,
        moves: Bits<N>,
        answer: impl Fn(&mut Self, &Duel<S, N, P>, Bits<N>) -> Found,
    ) -> Found {
        self.steps += 1;
        let (mut moves, mut slack) = (self.probe_gaps(duel, moves)?, room_before_next_card(duel));
        while let Some(card) = moves.pop_highest() {
            let next = duel.after(card);
            let replies = self.hopeful_moves(&next);
            if replies.is_empty() {
                self.set_slack::<S>(room_before_next_card(&next));
                return Ok(Some(card));
            }
            if answer(self, &next, replies)?.is_none() {
                return Ok(Some(card));
            }
            slack = slack.min(self.slack);
        }
        self.set_slack::<S>(slack);
        Ok(None)
    }

    #[inline(always)]
    fn set_slack<S: Spacing>(&mut self, slack: u32) {
        if !S::IS_DENSE {
            self.slack = slack;
        }
    }

    /// What `search` finds for `duel`, unless the cache has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn recall<S: Spacing, const N: usize, const P: usize>(
        &mut self,
        duel: &Duel<S, N, P>,
        search: impl FnOnce(&mut Self) -> Found,
    ) -> Found {
        let key = duel.trimmed().key(duel.pile);
        if let Some(known) = self.counters.finds(Technique::EndgameCache, || self.cache.get(key.words())) {
            let (slack, card) = ((known >> 32) as u32, known as u32);
            // The entry may be of hands that differ above the pile.
            let room = room_before_next_card(duel).min(room_before_next_card(&duel.passed()));
            self.set_slack::<S>(slack.min(room));
            return Ok((card > 0).then_some(card));
        }
        if self.steps > ENDGAME_MOST_STEPS {
            return Err(Stop::Unsuited);
        }
        let found = deeper(|| search(self))?;
        self.cache.put(key.words(), u64::from(self.slack) << 32 | u64::from(found.unwrap_or(0)));
        Ok(found)
    }
}

/// A winning card among `moves`, for a mover who does not hold the pile.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn winning_card<S: Spacing, const N: usize, const P: usize>(
    endgames: &mut Endgames<'_>,
    duel: &Duel<S, N, P>,
    moves: Bits<N>,
) -> Found {
    // Nested, so that the recursion does not ask again which processor this is.
    #[multiversion::inherit_target]
    fn among<S: Spacing, const N: usize, const P: usize>(
        endgames: &mut Endgames<'_>,
        duel: &Duel<S, N, P>,
        moves: Bits<N>,
    ) -> Found {
        let again =
            |endgames: &mut Endgames<'_>, next: &_, replies| among::<S, N, P>(endgames, next, replies);
        if endgames.steps >= STEPS_BEFORE_CACHE[usize::from(S::IS_DENSE)] {
            endgames.recall(duel, |endgames| endgames.try_moves(duel, moves, again))
        } else if S::IS_DENSE && N * P <= 2 {
            // A whole round to a call keeps both hands in registers.
            endgames.try_moves(
                duel,
                moves,
                #[inline(always)]
                |endgames, next, replies| endgames.try_moves(next, replies, again),
            )
        } else {
            // Wide hands have large frames.
            deeper(|| endgames.try_moves(duel, moves, again))
        }
    }

    let (open, moves) = (moves & open_moves(duel), moves & endgames.hopeful_moves(duel));
    // Counting further in would slow the hottest loop.
    endgames.counters.shows(Technique::GapPruning, || moves != open);
    if S::IS_DENSE && moves.is_empty() { Ok(None) } else { among(endgames, duel, moves) }
}

/// The stones that can be added before another of the mover's cards fits. A proof that they lose holds so long.
#[inline(always)]
fn room_before_next_card<S: Spacing, const N: usize, const P: usize>(duel: &Duel<S, N, P>) -> u32 {
    if S::IS_DENSE {
        return 0;
    }
    let next = (duel.mine.cards() ^ duel.mine.below(duel.pile + 1)).ascending().next();
    next.map_or(u32::MAX, |card| duel.mine.stones(card)) - duel.pile - 1
}

#[cfg(test)]
mod tests {
    use crate::solve::search::duel::spacing::Ranks;
    use crate::solve::search::duel::testing::{duel, searching};

    #[test]
    fn a_recalled_slack_ends_before_either_hands_next_card() {
        let ranks = Ranks::new(&[1, 5, 15, 20]);
        let deals: [[&[u32]; 2]; 4] = [[&[1], &[5]], [&[1], &[5]], [&[1, 15], &[5]], [&[1], &[5, 20]]];
        let duels = deals.map(|[mine, theirs]| duel::<_, 1>(&ranks, 10, mine, theirs));
        let slacks = searching(&duels[0], |searcher| {
            duels.map(|duel| {
                searcher.endgames.slack = 50;
                assert_eq!(searcher.endgames.recall(&duel, |_| Ok(None)).unwrap(), None);
                searcher.endgames.slack
            })
        });
        assert_eq!(slacks, [50, 50, 4, 9]);
    }
}
