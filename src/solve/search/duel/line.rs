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

use super::bits::{Bits, Held};
use super::state::Duel;
use super::{Searcher, gap};
use crate::budget::deeper;
use crate::solve::search::cache::Note;
use crate::solve::search::crew::Found;
use crate::solve::search::threshold::threshold;

/// With this many cards left to choose, it pays to weed out the hopeless ones before choosing any.
const WEED_FROM: u32 = 5;
/// A bound on the memory of one line. Forgetting an upset only means that it may be followed twice.
const MOST_UPSETS_KEPT: usize = 1 << 12;
/// Cheaper endings are not worth a place in the table.
const STEPS_WORTH_A_NOTE: u64 = threshold(200, 4);

/// One way for the line to end: the opponent is to move, after `spent` cards of the mover's.
#[derive(Clone, Copy)]
struct Ending<const N: usize> {
    spent: u32,
    /// The stones that those cards take together.
    sum: u32,
    /// One of them is at least this, or else the round before was an endgame already.
    least_top: u32,
    /// The opponent's position, with the mover holding every card.
    duel: Duel<N>,
}

struct Line<'s, 'a, const N: usize> {
    searcher: &'s mut Searcher<'a, N>,
    start: Duel<N>,
    /// The mover's hands in the upsets that have been followed.
    upsets: HashSet<Bits<N>>,
}

impl<const N: usize> Searcher<'_, N> {
    /// The mover's winning card, given that none of those that lead straight to an endgame is one.
    /// `is_resumed` says that the table may know how far an earlier attempt came.
    pub(super) fn follow_line(&mut self, start: Duel<N>, is_resumed: bool) -> Found {
        Line { searcher: self, start, upsets: HashSet::new() }.search(is_resumed)
    }
}

impl<const N: usize> Line<'_, '_, N> {
    /// The largest pile that counts as an endgame for an opponent who holds `hand`.
    fn endgame_top(&self, hand: Held<N>) -> u32 {
        if hand.cards.is_empty() { u32::MAX } else { hand.top() + self.start.mine.top() }
    }

    fn search(&mut self, is_resumed: bool) -> Found {
        let Duel { mut pile, mine, theirs: mut hand } = self.start;
        let mut extremes = mine.cards.ascending().zip(mine.cards.descending());
        let (mut least_sum, mut most_sum) = extremes.next().unwrap_or_default();
        let mut put_off = Vec::new();
        for (spent, (small, large)) in (2..).zip(extremes) {
            let (top_before, answer) = (self.endgame_top(hand), hand.top());
            if pile.saturating_sub(least_sum) <= top_before {
                break;
            }
            (pile, hand) = (pile - answer, hand.without(answer));
            (least_sum, most_sum) = (least_sum + small, most_sum + large);
            let first = pile.saturating_sub(most_sum).max(1);
            let last = pile.saturating_sub(least_sum).min(self.endgame_top(hand));
            let (top, at) = (hand.top(), |pile| Duel { pile, mine: hand, theirs: mine });
            let excesses =
                Bits::at_least(first.saturating_sub(top)) & Bits::below((last + 1).saturating_sub(top));
            let won = self.searcher.won_excesses(at(last), excesses & Bits::at_least(1))?;
            for left in first..=last {
                let duel = at(left);
                // Piles beyond the family's reach are met only with an empty hand, which loses.
                let is_won =
                    if left > top { won.has(left - top) } else { self.searcher.wins_endgame(duel)? };
                if is_won {
                    continue;
                }
                let least_top = (top_before + 1).saturating_sub(left + answer);
                let ending = Ending { spent, sum: pile - left, least_top, duel };
                let is_noted = spent > 2 && (is_resumed || self.searcher.crew.is_shared);
                match is_noted.then(|| self.searcher.recall(self.start, self.tag(ending))).flatten() {
                    Some(Note::Lost) => {}
                    Some(Note::Busy) => put_off.push(ending),
                    _ => found!(self.examine(ending)),
                }
            }
        }
        for ending in put_off {
            if self.searcher.recall(self.start, self.tag(ending)) != Some(Note::Lost) {
                found!(self.examine(ending));
            }
        }
        Ok(None)
    }

    /// Sets the note of an ending apart from that of the start. No pile here reaches `2^21`.
    fn tag(&self, ending: Ending<N>) -> u64 {
        self.start.tag() | u64::from(ending.duel.pile) << 21 | u64::from(ending.spent) << 42
    }

    /// Follows every upset with this ending, and notes for other threads and later attempts that it has.
    fn examine(&mut self, ending: Ending<N>) -> Found {
        let (tag, start) = (self.tag(ending), self.searcher.crew.meter.steps);
        let is_claimed = self.searcher.crew.is_shared && ending.spent > 3;
        if is_claimed {
            self.searcher.remember(self.start, tag, Note::Busy, start);
        }
        let found = self.choose(ending, self.start.mine.cards, ending.spent);
        let is_cleared = matches!(found, Ok(None));
        if is_claimed || (is_cleared && self.searcher.crew.meter.steps - start > STEPS_WORTH_A_NOTE) {
            self.searcher.remember(
                self.start,
                tag,
                if is_cleared { Note::Lost } else { Note::Open(0) },
                start,
            );
        }
        found
    }

    /// Spends `count` more cards from `choices`, lowest first, that add up to `ending.sum`.
    fn choose(&mut self, ending: Ending<N>, mut choices: Bits<N>, count: u32) -> Found {
        choices = choices & !gap::fatal_to_lack(ending.duel);
        if count == 2 {
            return self.choose_last_two(ending, choices);
        }
        let Ending { sum, least_top, duel, .. } = ending;
        let (least_rest, most_rest) = extreme_sums(choices, count - 1);
        choices = choices & Bits::below((sum + 1).saturating_sub(least_rest));
        choices = choices & Bits::at_least(sum.saturating_sub(most_rest));
        if choices.len() < count {
            return Ok(None);
        }
        // The lowest card of a set is below its mean.
        let weeded = if count >= WEED_FROM { choices } else { choices & Bits::below(sum / count) };
        choices = choices ^ self.searcher.fatal_cards(duel, weeded)?;
        let (mut least_sum, _) = extreme_sums(choices, count);
        let (_, most_rest) = extreme_sums(choices, count - 1);
        let (has_top, mut next_lowest) =
            (choices.highest() >= least_top, choices.ascending().skip(count as usize));
        while has_top && choices.len() >= count && least_sum <= sum {
            let card = choices.lowest();
            choices = choices ^ Bits::only(card);
            least_sum = least_sum - card + next_lowest.next().unwrap_or(0);
            if card + most_rest >= sum {
                found!(deeper(|| self.choose(ending.spending(card), choices, count - 1)));
            }
        }
        Ok(None)
    }

    fn choose_last_two(&mut self, ending: Ending<N>, choices: Bits<N>) -> Found {
        let Ending { spent, sum, least_top, .. } = ending;
        let lower = Bits::below(sum.div_ceil(2).min((sum + 1).saturating_sub(least_top)));
        for card in (choices & choices.flipped().partners(sum) & lower).ascending() {
            let duel = ending.spending(card).spending(sum - card).duel;
            if !self.searcher.wins_endgame(duel)? {
                self.searcher.check_allowance()?;
                found!(self.follow_upset(duel, spent));
            }
        }
        Ok(None)
    }

    /// Given that the opponent, to move, has lost `upset`, looks at each position a round earlier.
    fn follow_upset(&mut self, upset: Duel<N>, spent: u32) -> Found {
        let spent_cards = self.start.mine.cards ^ upset.theirs.cards;
        if spent == 1 {
            return Ok(Some(spent_cards.lowest()));
        }
        let answer = (self.start.theirs.cards ^ upset.mine.cards).lowest();
        let hand = upset.mine.with(answer);
        for card in spent_cards.ascending() {
            let before =
                Duel { pile: upset.pile + card + answer, mine: hand, theirs: upset.theirs.with(card) };
            if before.pile <= self.endgame_top(hand)
                || self.searcher.find_win(before, hand.cards ^ Bits::only(answer))?.is_some()
            {
                continue;
            }
            if self.upsets.len() == MOST_UPSETS_KEPT {
                self.upsets.clear();
            }
            if self.upsets.insert(before.theirs.cards) {
                found!(deeper(|| self.follow_upset(before, spent - 1)));
            }
        }
        Ok(None)
    }
}

impl<const N: usize> Ending<N> {
    #[inline(always)]
    fn spending(self, card: u32) -> Self {
        let duel = Duel { theirs: self.duel.theirs.without(card), ..self.duel };
        Self { sum: self.sum - card, duel, ..self }
    }
}

/// The least and the greatest sum of `count` of `cards`.
#[inline(always)]
fn extreme_sums<const N: usize>(cards: Bits<N>, count: u32) -> (u32, u32) {
    (cards.ascending().take(count as usize).sum(), cards.descending().take(count as usize).sum())
}
