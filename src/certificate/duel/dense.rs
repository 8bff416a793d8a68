//! Hands of small cards, with a bit for each value. Their search strikes out moves by the laws of `Endgame.lean`.

use std::array;

use super::effort::{Effort, Halt};
use super::hand::{Cards, Duel, Finding};
use super::word::Word;
use crate::budget::deeper;

/// Layer `n` has the values of which more than `n` copies are held.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::certificate) struct Dense<W, const COPIES: usize>([W; COPIES]);

impl<W: Word, const COPIES: usize> Dense<W, COPIES> {
    pub(super) fn suits(ascending: &[u32]) -> bool {
        ascending.chunk_by(u32::eq).all(|equal| equal[0] <= W::LAST && equal.len() <= COPIES)
    }

    #[inline(always)]
    fn layer(&self, layer: usize) -> W {
        self.0.get(layer).copied().unwrap_or(W::none())
    }
}

impl<W: Word, const COPIES: usize> Cards for Dense<W, COPIES> {
    fn of(ascending: &[u32]) -> Self {
        ascending.iter().fold(Self([W::none(); COPIES]), |hand, &card| hand.with(card))
    }

    #[inline(always)]
    fn cards(&self) -> impl DoubleEndedIterator<Item = u32> {
        Remaining(*self)
    }

    #[inline(always)]
    fn len(&self) -> u32 {
        self.0.iter().map(|layer| layer.count()).sum()
    }

    #[inline(always)]
    fn has(&self, card: u32) -> bool {
        self.0[0].holds(card)
    }

    #[inline(always)]
    fn without(&self, card: u32) -> Self {
        Self(array::from_fn(|layer| self.0[layer] & (self.layer(layer + 1) | !W::just(card))))
    }

    #[inline(always)]
    fn with(&self, card: u32) -> Self {
        let under = |layer: usize| layer.checked_sub(1).map_or(!W::none(), |under| self.0[under]);
        Self(array::from_fn(|layer| self.0[layer] | under(layer) & W::just(card)))
    }

    #[inline(always)]
    fn between(&self, least: u32, most: u32) -> Self {
        let kept = W::from_on(least) & !W::from_on(most.saturating_add(1));
        Self(array::from_fn(|layer| self.0[layer] & kept))
    }

    #[inline(always)]
    fn search(duel: &Duel<Self>, effort: &mut Effort) -> Result<Finding, Halt> {
        effort.start_search();
        let side = |hand: Self| Side { hand, reflection: hand.0[0].reflected() };
        let mover_wins =
            duel.mover.has(duel.pile) || wins(duel.pile, side(duel.mover), side(duel.other), effort)?;
        Ok(Finding { mover_wins, slack: 0 })
    }
}

struct Remaining<W, const COPIES: usize>(Dense<W, COPIES>);

impl<W: Word, const COPIES: usize> Remaining<W, COPIES> {
    #[inline(always)]
    fn take_out(&mut self, pick: impl Fn(W) -> u32) -> Option<u32> {
        let values = self.0.0[0];
        if values.is_empty() {
            return None;
        }
        let card = pick(values);
        self.0 = self.0.without(card);
        Some(card)
    }
}

impl<W: Word, const COPIES: usize> Iterator for Remaining<W, COPIES> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        self.take_out(W::least)
    }
}

impl<W: Word, const COPIES: usize> DoubleEndedIterator for Remaining<W, COPIES> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<u32> {
        self.take_out(W::greatest)
    }
}

#[derive(Clone, Copy)]
struct Side<W, const COPIES: usize> {
    hand: Dense<W, COPIES>,
    /// Of the values held.
    reflection: W,
}

/// For a mover who does not hold the pile.
#[inline(always)]
fn wins<W: Word, const COPIES: usize>(
    pile: u32,
    mover: Side<W, COPIES>,
    other: Side<W, COPIES>,
    effort: &mut Effort,
) -> Result<bool, Halt> {
    effort.search_step()?;
    let moves = unrefuted(pile, mover.hand.0[0], other.hand.0[0], other.reflection);
    match size_of_val(&mover.hand) {
        _ if moves.is_empty() => Ok(false),
        // So few cards need little stack.
        ..=16 => wins_by(moves, pile, mover, other, effort),
        _ => deeper(|| wins_by(moves, pile, mover, other, effort)),
    }
}

fn wins_by<W: Word, const COPIES: usize>(
    mut moves: W,
    pile: u32,
    mover: Side<W, COPIES>,
    other: Side<W, COPIES>,
    effort: &mut Effort,
) -> Result<bool, Halt> {
    while !moves.is_empty() {
        let card = moves.greatest();
        moves = moves ^ W::just(card);
        let gone = if mover.hand.layer(1).holds(card) { W::none() } else { W::just(W::LAST - card) };
        let spent = Side { hand: mover.hand.without(card), reflection: mover.reflection ^ gone };
        if !wins(pile - card, other, spent, effort)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The mover's cards that fit, less those that leave a pile which the other is sure to win.
///
/// The other wins a pile that they hold. Let `first` be the first *gap*, a value that the mover lacks, and let the
/// other hold every card below it. A pile is then *covered* if the other holds it, or can leave `first` with a card no
/// smaller. And they win by leaving any gap with only covered piles below it, if those can spare the card: `gap_wins`.
#[inline(always)]
fn unrefuted<W: Word>(pile: u32, mover: W, other: W, reflection: W) -> W {
    let mut moves = mover & !W::from_on(pile) & !reflection.short_of(pile);
    let (gaps, held) = (!(mover | W::just(0)), other | W::just(0));
    let first = gaps.least();
    if moves.is_empty() || first >= pile.min(W::LAST) || (!held).least() < first {
        return moves;
    }
    let reflected_from = |least: u32| (!W::none()).lowered(least);
    let large = reflection & reflected_from(first);
    moves = moves & !large.short_of(pile - first);
    if moves.is_empty() {
        return moves;
    }
    let first_uncovered = (!(held | (other & W::from_on(first)).raised(first))).least();
    let mut gaps =
        (gaps ^ W::just(first)) & !W::from_on(first_uncovered.min(mover.greatest() + 1).min(pile - 1) + 1);
    let covered_twice = reflection & large.lowered(first);
    while !gaps.is_empty() && !moves.is_empty() {
        let gap = gaps.least();
        gaps = gaps ^ W::just(gap);
        let spare = covered_twice & (reflection.raised(first) | reflected_from(gap - first));
        moves = moves & !(reflection & reflected_from(gap) | spare).short_of(pile - gap);
    }
    moves
}
