//! Two players under `pool` or `pass-on`, with each hand as the set of its values.
//!
//! It computes the recurrence of `House.canForce_duel`, and by `House.trimming` keys only the cards that fit.

use super::descent::{Found, enter};
use crate::budget::{Meter, deeper};
use crate::game::{Card, HouseRules, Position};
use crate::solve::search::bits::Bits;
use crate::solve::search::cache::{Cache, Entry};

/// In words. It holds the contest's largest cards.
const WIDE: usize = 4;
/// What takes fewer is found again for less than it costs to make the table larger.
const STEPS_WORTH_STORING: u64 = 8;

/// What the sets of values leave open about the hands. It does not change during a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Deck {
    is_pool: bool,
    is_wide: bool,
    /// Under `pass-on`, the values of which there is one card. There are two of the others.
    singles: Bits<WIDE>,
}

impl Deck {
    /// `None` unless two players are in, and the sets of their values say which cards fit.
    pub(super) fn of(position: &Position) -> Option<Self> {
        let [mine, theirs] = fitting(position)?;
        let is_pool = position.rules().has(HouseRules::POOL);
        let mut cards = [mine, theirs].concat();
        cards.sort_unstable();
        let mut deck = Self { is_pool, is_wide: false, singles: Bits::EMPTY };
        // A card of a pool is in both hands.
        for equal in cards.chunk_by(Card::eq) {
            let value = equal[0].get();
            if equal.len() > 2 || value >= Bits::<WIDE>::SIZE {
                return None;
            }
            deck.is_wide = value >= Bits::<1>::SIZE;
            deck.singles = deck.singles | if equal.len() == 1 { Bits::only(value) } else { Bits::EMPTY };
        }
        Some(deck)
    }

    pub(super) fn search(self, position: &Position, table: &Cache, meter: Meter) -> Found {
        match self.is_wide {
            true => Search::<WIDE>::run(self, position, table, meter),
            false => Search::<1>::run(self, position, table, meter),
        }
    }
}

/// The mover's and the other's.
fn fitting(position: &Position) -> Option<[&[Card]; 2]> {
    Vec::from_iter(position.still_in().map(|seat| position.hand(seat).fitting(position.pile())))
        .try_into()
        .ok()
}

/// The mover's values, and the other's.
type Hands<const N: usize> = [Bits<N>; 2];

struct Search<'a, const N: usize> {
    is_pool: bool,
    singles: Bits<N>,
    table: &'a Cache,
    meter: Meter,
}

impl<'a, const N: usize> Search<'a, N> {
    fn run(deck: Deck, position: &Position, table: &'a Cache, meter: Meter) -> Found {
        let values =
            |cards: &[Card]| cards.iter().fold(Bits::EMPTY, |set, card| set | Bits::only(card.get()));
        let (pile, hands) = (position.pile().get(), fitting(position).expect("two are in").map(values));
        let singles = Bits(std::array::from_fn(|word| deck.singles.0[word]));
        let mut search = Self { is_pool: deck.is_pool, singles, table, meter };
        search.winning_card(pile, hands, search.safe_cards(pile, hands), 0)
    }

    /// The hands once `card` has taken stones, which is the other's turn.
    #[inline(always)]
    fn after(&self, [mine, theirs]: Hands<N>, card: u32) -> Hands<N> {
        let played = Bits::only(card);
        match self.is_pool {
            true => [mine ^ played; 2],
            false => [theirs | played, mine ^ (played & (theirs | self.singles))],
        }
    }

    /// The mover's cards that fit, and leave no pile that the other can then take whole.
    #[inline(always)]
    fn safe_cards(&self, pile: u32, [mine, theirs]: Hands<N>) -> Bits<N> {
        let answered = theirs.flipped().partners(pile);
        // Half of the pile leaves its own value, which is then gone from a pool, or else passed on.
        let half = Bits::only(0) << if pile.is_multiple_of(2) { pile / 2 } else { Bits::<N>::SIZE };
        mine & Bits::below(pile + 1) & !if self.is_pool { answered & !half } else { answered | half }
    }

    /// One of the `safe` cards.
    fn winning_card(&mut self, pile: u32, hands: Hands<N>, safe: Bits<N>, turns: u64) -> Found {
        enter(&mut self.meter, turns)?;
        let mut key = [pile.into(); 2 * WIDE + 1];
        for (words, hand) in key[1..].chunks_mut(N).zip(hands) {
            words.copy_from_slice(&(hand & Bits::below(pile + 1)).0);
        }
        let key = &key[..=2 * N];
        if let Some(known) = self.table.get(key).and_then(Entry::decision) {
            return Ok(known);
        }
        let (steps, mut found) = (self.meter.steps, None);
        for card in safe.descending() {
            let (left, next) = (pile - card, self.after(hands, card));
            let replies = self.safe_cards(left, next);
            if replies.is_empty() || deeper(|| self.winning_card(left, next, replies, turns + 1))?.is_none() {
                found = Some(card);
                break;
            }
        }
        // The first card that is tried is found again at the cost of one look.
        if found != Some(safe.highest()) && self.meter.steps - steps >= STEPS_WORTH_STORING {
            self.table.put(key, Entry::decided(found), self.meter.steps - steps);
        }
        Ok(found)
    }
}
