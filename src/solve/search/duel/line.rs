//! Decides a position by assuming that the opponent answers every move with their largest card, and
//! examining only the places where that goes wrong.
//!
//! Along that line, the position after the mover's `n`th card depends only on the set of `n` cards that they
//! have spent. The line is followed until the pile is small enough to be an endgame. There is a vast number
//! of sets, but they lead to few piles, and the opponent wins most of those even if the mover gets every
//! spent card back. More cards never hurt, so that one test settles all the sets that lead to the pile.
//!
//! For a pile that fails the test, the sets are built a card at a time, and the test is repeated with the
//! cards so far spent. What survives is an *upset*: a set after which the opponent has really lost. The
//! opponent must then have left the line a round earlier. Where no other card saves them there, that smaller
//! set is an upset too, and so on. The mover wins exactly if a single card is an upset.

use std::collections::HashSet;
use std::iter::repeat_n;

use super::gap;
use super::hand::Held;
use super::search::{Attempt, Expected, Searcher};
use super::spacing::Spacing;
use super::split::Job;
use super::state::{Duel, Key};
use crate::budget::deeper;
use crate::solve::search::bits::Bits;
use crate::solve::search::tuning::{
    FILTER_ALL_FROM, LINE_MOST_UPSETS, LINE_UPSETS_GROWTH, LINE_UPSETS_KEPT, SPLIT_CARDS, Technique,
};
use crate::solve::search::worker::{Found, Stop};

/// One way for the line to end: the opponent is to move, after `spent` cards of the mover's.
#[derive(Clone, Copy)]
struct Ending<S, const N: usize, const P: usize> {
    spent: u32,
    /// The stones that the cards still to be chosen take together, to leave the pile of `duel`.
    sum: u32,
    /// They may also take up to this many fewer. It is 0 for dense hands.
    slack: u32,
    /// One of them takes at least this, or else the round before was an endgame already.
    least_top: u32,
    /// The opponent's position, with the mover holding every card that is not yet chosen.
    duel: Duel<S, N, P>,
}

struct Line<'d, S, const N: usize, const P: usize> {
    start: &'d Duel<S, N, P>,
    job: Job,
    /// The mover's hands in the upsets that have been followed.
    upsets: HashSet<[Bits<N>; P], foldhash::fast::FixedState>,
    upsets_allowed: u64,
}

impl<S: Spacing, const N: usize, const P: usize> Line<'_, S, N, P> {
    /// The largest pile that counts as an endgame for an opponent who holds `hand`.
    fn endgame_top(&self, hand: &Held<S, N, P>) -> u32 {
        if hand.cards().is_empty() { u32::MAX } else { hand.top() + self.start.mine.top() }
    }

    /// Names the sets of `ending` that have the cards chosen so far as their lowest.
    fn part(&self, ending: &Ending<S, N, P>) -> Key<N, P> {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let tags = [pair(ending.duel.pile, self.start.pile), pair(ending.spent, ending.slack)];
        Key::new([&self.start.mine, &self.start.theirs, &ending.duel.theirs], tags)
    }
}

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// The mover's winning card in a deep position. It is left open if the line turns out to be the wrong tool.
    pub(super) fn follow_line(&mut self, start: &Duel<S, N, P>, job: Job) -> Result<Attempt, Stop> {
        let growth = (start.pile / start.round()).saturating_sub(2).saturating_mul(LINE_UPSETS_GROWTH);
        let upsets_allowed =
            ((LINE_MOST_UPSETS << growth.min(40)) / self.worker.threads()).max(LINE_MOST_UPSETS);
        Attempt::of(self.examine_endings(&mut Line {
            start,
            job,
            upsets: HashSet::default(),
            upsets_allowed,
        }))
    }

    fn examine_endings(&mut self, line: &mut Line<'_, S, N, P>) -> Found {
        let Duel { mut pile, mine, theirs: mut hand, is_second } = *line.start;
        let each_copy = |card: u32| repeat_n(mine.stones(card), mine.copies(card) as usize);
        let mut extremes =
            mine.cards().ascending().flat_map(each_copy).zip(mine.cards().descending().flat_map(each_copy));
        let (mut least_sum, mut most_sum) = extremes.next().unwrap_or_default();
        let (mut lost, mut put_off) = (Vec::new(), Vec::new());
        for (spent, (small, large)) in (2..).zip(extremes) {
            let (top_before, answer) = (line.endgame_top(&hand), hand.top());
            if pile.saturating_sub(least_sum) <= top_before {
                break;
            }
            (pile, hand) = (pile - answer, hand.without(hand.cards().highest()));
            (least_sum, most_sum) = (least_sum + small, most_sum.saturating_add(large));
            let first = pile.saturating_sub(most_sum).max(1);
            let last = pile.saturating_sub(least_sum).min(line.endgame_top(&hand));
            let at = |pile| Duel { pile, is_second: !is_second, mine: hand, theirs: mine };
            self.find_lost_piles(at(first), last, &mut lost)?;
            for (left, slack) in lost.drain(..) {
                let least_top = (top_before + 1).saturating_sub(left + slack + answer);
                let ending = Ending { spent, sum: pile - left, slack, least_top, duel: at(left) };
                match self.examine(line, &ending, mine.cards(), spent, true)? {
                    Attempt::Decided(found) => found!(Ok(found)),
                    Attempt::Open => put_off.push(ending),
                }
            }
        }
        for ending in put_off {
            if let Attempt::Decided(found) = self.examine(line, &ending, mine.cards(), ending.spent, false)? {
                found!(Ok(found));
            }
        }
        Ok(None)
    }

    /// Lists the piles from that of `duel` to `last` that its mover loses, each with the slack that it stands for.
    fn find_lost_piles(
        &mut self,
        mut duel: Duel<S, N, P>,
        last: u32,
        lost: &mut Vec<(u32, u32)>,
    ) -> Result<(), Stop> {
        let (top, mut won) = (duel.mine.top(), Bits::EMPTY);
        if S::IS_DENSE {
            let excesses = Bits::at_least(duel.pile.saturating_sub(top).max(1))
                & Bits::below((last + 1).saturating_sub(top));
            won = self.won_excesses(&duel, excesses)?;
        }
        while duel.pile <= last {
            // Piles beyond the family's reach are met only with an empty hand, which loses.
            let wins = match S::IS_DENSE && duel.pile > top {
                true => won.has(duel.pile - top),
                false => self.endgames.is_won(&duel, &mut self.worker)?,
            };
            let slack = self.endgames.slack.min(last - duel.pile);
            if !wins {
                lost.push((duel.pile, slack));
            }
            duel.pile += slack + 1;
        }
        Ok(())
    }

    /// [`Self::choose`], as a part of the line that other threads and later attempts can skip.
    fn examine(
        &mut self,
        line: &mut Line<'_, S, N, P>,
        ending: &Ending<S, N, P>,
        choices: Bits<N>,
        count: u32,
        may_put_off: bool,
    ) -> Result<Attempt, Stop> {
        if count == 2 || ending.spent - count > SPLIT_CARDS {
            return deeper(|| self.choose(line, ending, choices, count)).map(Attempt::Decided);
        }
        let part = line.part(ending);
        self.take_part(
            line.job,
            || part,
            may_put_off,
            |searcher| searcher.choose(line, ending, choices, count),
        )
    }

    /// Spends `count` more cards from `choices`, lowest first, that add up to `ending.sum`.
    fn choose(
        &mut self,
        line: &mut Line<'_, S, N, P>,
        ending: &Ending<S, N, P>,
        mut choices: Bits<N>,
        count: u32,
    ) -> Found {
        self.worker.spend(1)?;
        let Ending { sum, slack, least_top, ref duel, .. } = *ending;
        if S::IS_DENSE && self.worker.counters.is_on(Technique::GapPruning) {
            choices = choices & !gap::fatal_to_lack(duel);
        }
        if count == 2 {
            return self.choose_last_two(line, ending, choices);
        }
        let hand = &duel.theirs;
        let least_rest = hand.sum_of_first(count - 1, choices.ascending());
        let too_small = |choices: Bits<N>| {
            let most_rest = hand.sum_of_first(count - 1, choices.descending());
            hand.below(sum.saturating_sub(slack).saturating_sub(most_rest))
        };
        choices = choices & hand.below((sum + 1).saturating_sub(least_rest)) & !too_small(choices);
        if hand.count(choices) < count {
            return Ok(None);
        }
        // The lowest card of a set is at most its mean.
        let tested = if count >= FILTER_ALL_FROM { choices } else { choices & hand.below(sum / count) };
        if self.worker.counters.tries(Technique::LineFiltering) {
            let fatal = self.fatal_cards(duel, slack, tested)?;
            self.worker.counters.paid(Technique::LineFiltering, !fatal.is_empty());
            choices = choices ^ fatal;
        }
        choices = choices & !too_small(choices);
        if hand.stones(choices.highest()) < least_top {
            return Ok(None);
        }
        let (mut firsts, mut put_off) = (choices, Bits::EMPTY);
        for may_put_off in [true, false] {
            for card in firsts.ascending() {
                let from_card = choices & Bits::at_least(card);
                if hand.count(from_card) < count || hand.sum_of_first(count, from_card.ascending()) > sum {
                    break;
                }
                let next = ending.spending(card);
                match self.examine(
                    line,
                    &next,
                    from_card & next.duel.theirs.cards(),
                    count - 1,
                    may_put_off,
                )? {
                    Attempt::Decided(found) => found!(Ok(found)),
                    Attempt::Open => put_off = put_off | Bits::only(card),
                }
            }
            firsts = put_off;
        }
        Ok(None)
    }

    fn choose_last_two(
        &mut self,
        line: &mut Line<'_, S, N, P>,
        ending: &Ending<S, N, P>,
        choices: Bits<N>,
    ) -> Found {
        let Ending { spent, sum, slack, least_top, ref duel } = *ending;
        let mut lower = choices & duel.theirs.below((sum / 2 + 1).min((sum + 1).saturating_sub(least_top)));
        if S::IS_DENSE {
            lower = lower & choices.flipped().partners(sum);
        }
        for card in lower.ascending() {
            let Ending { sum, duel, .. } = ending.spending(card);
            let fitting = duel.theirs.below(sum + 1)
                ^ duel.theirs.below(sum.saturating_sub(slack).max(least_top).min(sum + 1));
            for last in (choices & fitting & Bits::at_least(card)).ascending() {
                let pile = duel.pile + sum - duel.theirs.stones(last);
                let duel = Duel { pile, theirs: duel.theirs.without(last), ..duel };
                if !self.endgames.is_won(&duel, &mut self.worker)? {
                    self.check_allowance()?;
                    found!(self.follow_upset(line, &duel, spent));
                }
            }
        }
        Ok(None)
    }

    /// Given that the opponent, to move, has lost `upset`, looks at each position a round earlier.
    fn follow_upset(&mut self, line: &mut Line<'_, S, N, P>, upset: &Duel<S, N, P>, spent: u32) -> Found {
        let spent_cards = line.start.mine.difference(&upset.theirs);
        if spent == 1 {
            return Ok(Some(spent_cards.lowest()));
        }
        let answer = line.start.theirs.difference(&upset.mine).lowest();
        let hand = upset.mine.with(answer);
        for card in spent_cards.ascending() {
            let pile = upset.pile + hand.stones(card) + hand.stones(answer);
            let before = Duel { pile, mine: hand, theirs: upset.theirs.with(card), ..*upset };
            if pile <= line.endgame_top(&hand) {
                continue;
            }
            if self.decide(&before, !Bits::only(answer), Expected::Departure)?.is_some() {
                continue;
            }
            if line.upsets.len() * size_of::<[Bits<N>; P]>() >= LINE_UPSETS_KEPT {
                line.upsets.clear();
            }
            if line.upsets.insert(before.theirs.planes) {
                line.upsets_allowed = line.upsets_allowed.checked_sub(1).ok_or(Stop::Unsuited)?;
                found!(deeper(|| self.follow_upset(line, &before, spent - 1)));
            }
        }
        Ok(None)
    }
}

impl<S: Spacing, const N: usize, const P: usize> Ending<S, N, P> {
    #[inline(always)]
    fn spending(&self, card: u32) -> Self {
        let duel = Duel { theirs: self.duel.theirs.without(card), ..self.duel };
        Self { sum: self.sum - duel.theirs.stones(card), duel, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::search::duel::spacing::{Dense, Ranks};
    use crate::solve::search::duel::testing::{Plain, duel, searching, two};
    use crate::solve::search::tests::seeded;

    fn agrees<S: Spacing>(start: Duel<S, 1, 4>, plain: &mut Plain) {
        searching(&start, |searcher| {
            let piles = (1..=start.pile).map(|pile| Duel { pile, ..start }.trimmed());
            for start in piles.filter(|duel| duel.long_moves() == duel.mine.cards() && duel.mine.top() > 0) {
                let job = Job { start: 0, is_resumed: false };
                let line =
                    &mut Line { start: &start, job, upsets: HashSet::default(), upsets_allowed: u64::MAX };
                let found = searcher.examine_endings(line).expect("no endgame of so few cards takes long");
                assert_eq!(found.is_some(), plain.wins(start), "{start:?}");
                assert!(found.is_none_or(|card| !plain.wins(start.after(card))), "{start:?}");
            }
        });
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn the_line_alone_decides_any_long_game(
            hands in prop_oneof![two(1..=6_u32, 7), two(1..=14_u32, 7), two(prop_oneof![1..=5_u32, 1..=30_u32], 6)],
        ) {
            let (ranks, mut plain) = (Ranks::new(&Vec::from_iter(1..=30)), Plain::default());
            let pile = hands.iter().flatten().sum();
            agrees(duel(Dense, pile, &hands[0], &hands[1]), &mut plain);
            agrees(duel(&ranks, pile, &hands[0], &hands[1]), &mut plain);
        }
    }
}
