//! Plain depth-first search, for piles that one round can clear. Most of the engine's time is spent here.

use super::Searcher;
use super::bits::Bits;
use super::gap::{answered_by_leaving, doubtful_gaps, hopeful_moves};
use super::spacing::Spacing;
use super::state::Duel;
use crate::budget::deeper;
use crate::solve::search::crew::{Found, Stopped};
use crate::solve::search::threshold::threshold;

/// Nearly every endgame takes fewer steps, and is cheaper to search again than to look up: for ranked hands, and
/// for dense ones.
const STEPS_WITHOUT_MEMO: [u64; 2] = [threshold(12, 4), threshold(64, 4)];
/// An endgame is given up after this many, as when one large card sits among many small ones.
const MOST_STEPS: u64 = threshold(4000, 200);

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// A winning card among `moves`. It is stopped if it takes long.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn win_endgame(&mut self, duel: &Duel<S, N, P>, moves: Bits<N>) -> Found {
        if S::IS_DENSE && duel.mine.cards().has(duel.pile) {
            return Ok(Some(duel.pile));
        }
        self.crew.step()?;
        // The memo is not used at the start, so a result for only some of the moves never enters it.
        self.endgames.start = self.crew.meter.steps;
        winning_card(self, duel, moves)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn wins_endgame(&mut self, duel: &Duel<S, N, P>) -> Result<bool, Stopped> {
        Ok(self.win_endgame(duel, Bits::ALL)?.is_some())
    }

    /// Whether the mover wins this endgame, and each with up to `more` stones more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn wins_throughout(&mut self, mut duel: Duel<S, N, P>, more: u32) -> Result<bool, Stopped> {
        let last = duel.pile + more;
        while self.wins_endgame(&duel)? {
            if S::IS_DENSE || self.endgames.slack >= last - duel.pile {
                return Ok(true);
            }
            duel.pile += self.endgames.slack + 1;
        }
        Ok(false)
    }

    /// The first of `moves` that wins, largest first. `answer` decides what a move leaves, given the hopeful replies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_endgame_moves(
        &mut self,
        duel: &Duel<S, N, P>,
        mut moves: Bits<N>,
        answer: impl Fn(&mut Self, &Duel<S, N, P>, Bits<N>) -> Found,
    ) -> Found {
        self.crew.meter.steps += 1;
        if S::IS_DENSE && moves.len() > 2 {
            for gap in doubtful_gaps(duel).ascending() {
                let answered = moves & answered_by_leaving(duel, gap);
                if !answered.is_empty() {
                    let left = Duel { pile: gap, ..*duel };
                    if self.recall_endgame(&left, |s| winning_card(s, &left, Bits::ALL))?.is_none() {
                        moves = moves ^ answered;
                    }
                }
            }
        }
        let mut slack = room_before_next_card(duel);
        while let Some(card) = moves.pop_highest() {
            let next = duel.after(card);
            let replies = hopeful_moves(&next);
            if replies.is_empty() {
                self.set_slack(room_before_next_card(&next));
                return Ok(Some(card));
            }
            if answer(self, &next, replies)?.is_none() {
                return Ok(Some(card));
            }
            slack = slack.min(self.endgames.slack);
        }
        self.set_slack(slack);
        Ok(None)
    }

    #[inline(always)]
    fn set_slack(&mut self, slack: u32) {
        if !S::IS_DENSE {
            self.endgames.slack = slack;
        }
    }

    /// What `search` finds for `duel`, unless the memo has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn recall_endgame(&mut self, duel: &Duel<S, N, P>, search: impl FnOnce(&mut Self) -> Found) -> Found {
        let key = duel.trimmed().key(duel.pile);
        if let Some(known) = self.endgames.memo.get(key.words()) {
            let (slack, card) = ((known >> 32) as u32, known as u32);
            // The entry may be of hands that differ above the pile.
            self.set_slack(slack.min(room_before_next_card(duel)).min(room_before_next_card(&duel.passed())));
            return Ok((card > 0).then_some(card));
        }
        if self.crew.meter.steps - self.endgames.start > MOST_STEPS {
            return Err(Stopped);
        }
        let found = deeper(|| search(self))?;
        self.endgames
            .memo
            .put(key.words(), u64::from(self.endgames.slack) << 32 | u64::from(found.unwrap_or(0)));
        Ok(found)
    }
}

/// A winning card among `moves`, for a mover who does not hold the pile.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn winning_card<S: Spacing, const N: usize, const P: usize>(
    searcher: &mut Searcher<'_, S, N, P>,
    duel: &Duel<S, N, P>,
    moves: Bits<N>,
) -> Found {
    // Nested, so that the recursion does not ask again which processor this is.
    #[multiversion::inherit_target]
    fn among<S: Spacing, const N: usize, const P: usize>(
        searcher: &mut Searcher<'_, S, N, P>,
        duel: &Duel<S, N, P>,
        moves: Bits<N>,
    ) -> Found {
        let again = |searcher: &mut Searcher<'_, S, N, P>, next: &_, replies| among(searcher, next, replies);
        if searcher.crew.meter.steps >= searcher.endgames.start + STEPS_WITHOUT_MEMO[usize::from(S::IS_DENSE)]
        {
            searcher.recall_endgame(duel, |searcher| searcher.try_endgame_moves(duel, moves, again))
        } else if S::IS_DENSE && N * P <= 2 {
            // A whole round to a call keeps both hands in registers.
            searcher.try_endgame_moves(
                duel,
                moves,
                #[inline(always)]
                |searcher, next, replies| searcher.try_endgame_moves(next, replies, again),
            )
        } else {
            // Wide hands have large frames.
            deeper(|| searcher.try_endgame_moves(duel, moves, again))
        }
    }

    let moves = moves & hopeful_moves(duel);
    if S::IS_DENSE && moves.is_empty() { Ok(None) } else { among(searcher, duel, moves) }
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
                assert_eq!(searcher.recall_endgame(&duel, |_| Ok(None)).unwrap(), None);
                searcher.endgames.slack
            })
        });
        assert_eq!(slacks, [50, 50, 4, 9]);
    }
}
