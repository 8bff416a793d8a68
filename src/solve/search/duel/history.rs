//! A history heuristic: it guesses which moves are good from the results that the search has found so far. A guess only orders the
//! work, so a wrong one costs time and nothing else.
//!
//! Where both players have low gaps, the piles that a player loses come in bands a round apart, and the winner
//! steers from band to band while keeping their best cards. The guess is a logistic regression that can learn
//! both: a weight for each pile, and one for each card that a player no longer holds.

use super::hand::Held;
use super::spacing::Spacing;
use super::state::Duel;
use crate::solve::search::bits::Bits;
use crate::solve::search::tuning::{HISTORY_HASTE, HISTORY_PILES, HISTORY_RATES, HISTORY_SURE};

/// One thread's weights for one question. Each pair is for the first player and the second.
pub(super) struct History<S, const N: usize, const P: usize> {
    dealt: [Held<S, N, P>; 2],
    /// What a pile adds to the odds of the player who moves there, with a spare at each end.
    piles: [Vec<f32>; 2],
    shift: u32,
    /// What lacking a card takes from its holder's odds.
    cards: [Vec<f32>; 2],
    haste: f32,
    /// If not, the weights stay 0, and moves go largest first.
    is_learning: bool,
}

impl<S: Spacing, const N: usize, const P: usize> History<S, N, P> {
    pub(super) fn new(start: &Duel<S, N, P>, large_card: u32, is_learning: bool) -> Self {
        let dealt = [start.mine, start.theirs];
        let (top, values) =
            (start.mine.top().max(start.theirs.top()), start.mine.cards() | start.theirs.cards());
        let width = (start.pile / HISTORY_PILES[0]).max(top / (HISTORY_PILES[1] * values.len() + 1));
        let shift = (width + 1).next_power_of_two().ilog2();
        let zeros = |len: u32| [(); 2].map(|()| vec![0.0; len as usize]);
        let (piles, cards) = (zeros((start.pile >> shift) + 3), zeros(values.highest() + 1));
        Self { dealt, piles, shift, cards, haste: HISTORY_HASTE / large_card as f32, is_learning }
    }

    /// The log-odds that the mover wins.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn odds(&self, duel: &Duel<S, N, P>) -> f32 {
        self.lead(duel) + self.piles[usize::from(duel.is_second)][self.place(duel.pile)]
    }

    /// The move to try first, among `moves` that fit.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn best(&self, duel: &Duel<S, N, P>, moves: Bits<N>) -> u32 {
        let side = usize::from(duel.is_second);
        let (piles, cards, repeated) =
            (&self.piles[1 - side][..], &self.cards[side][..], duel.mine.repeated());
        let (lead, top) = (self.lead(duel), duel.mine.stones(moves.highest()));
        let mut best = (f32::INFINITY, moves.highest());
        for card in moves.descending() {
            let stones = duel.mine.stones(card);
            let delay = self.haste * (top - stones) as f32;
            if delay >= best.0 {
                break;
            }
            let lack = if repeated.has(card) { 0.0 } else { cards[card as usize] };
            // A sure win is no better for being surer.
            let doubt = piles[self.place(duel.pile - stones)] + lack - lead + HISTORY_SURE;
            let cost = delay + if doubt > 0.0 { doubt } else { 0.0 };
            best = if cost < best.0 { (cost, card) } else { best };
        }
        best.1
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn learn(&mut self, duel: &Duel<S, N, P>, mover_wins: bool) {
        let sign = if mover_wins { 1.0 } else { -1.0 };
        let margin = sign * self.odds(duel);
        if margin >= HISTORY_SURE || !self.is_learning {
            return;
        }
        let [pile_rate, neighbour_rate, card_rate] = HISTORY_RATES;
        let (error, side, place) =
            (sign / (1.0 + margin.exp()), usize::from(duel.is_second), self.place(duel.pile));
        for (weight, rate) in
            self.piles[side][place - 1..].iter_mut().zip([neighbour_rate, pile_rate, neighbour_rate])
        {
            *weight += rate * error;
        }
        for (side, hand, error) in [(side, &duel.mine, -error), (1 - side, &duel.theirs, error)] {
            for card in (self.dealt[side].cards() ^ hand.cards()).ascending() {
                self.cards[side][card as usize] += card_rate * error;
            }
        }
    }

    /// The mover's odds from the cards alone.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn lead(&self, duel: &Duel<S, N, P>) -> f32 {
        let lack = |side: usize, held: Bits<N>| -> f32 {
            (self.dealt[side].cards() ^ held).ascending().map(|card| self.cards[side][card as usize]).sum()
        };
        let side = usize::from(duel.is_second);
        lack(1 - side, duel.theirs.cards()) - lack(side, duel.mine.cards())
    }

    #[inline(always)]
    fn place(&self, pile: u32) -> usize {
        (pile >> self.shift) as usize + 1
    }
}
