//! The positions that a strategy has recorded so far, kept as 128-bit fingerprints.
//!
//! A fingerprint is a sum, with one term for the turn and one for each card of the trimmed position, so the
//! replies of a duel can be looked up without being played. If two positions ever shared one, a record would
//! be missing and the certificate would fail its check.

use crate::budget::{Budget, ShardedMap, SolveError};
use crate::game::{Card, Position, Seat};

#[derive(Default)]
pub(super) struct Recorded(ShardedMap<u128, ()>);

impl Recorded {
    pub(super) fn insert(&mut self, position: &Position, budget: &Budget) -> Result<(), SolveError> {
        self.0.insert(fingerprint(position), (), budget).map(drop)
    }

    pub(super) fn contains(&self, position: &Position) -> bool {
        self.0.get(&fingerprint(position)).is_some()
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

fn fingerprint(position: &Position) -> u128 {
    let (pile, is_duel) = (position.pile(), position.still_in().count() == 2);
    let hands = position.still_in().flat_map(|seat| {
        let hand = position.hand(seat);
        let cards = hand.fitting(pile);
        let overdraw = (!is_duel && cards.len() < hand.len()).then_some(0);
        cards.iter().map(|card| card.get()).chain(overdraw).map(move |card| card_term(seat, card))
    });
    hands.fold(turn_term(pile.get(), position.still_in()), u128::wrapping_add)
}

fn card_term(seat: Seat, card: u32) -> u128 {
    scatter(u64::from(card) << 4 | (seat.index() as u64) << 1)
}

/// `queue` is the players who are in, from the mover on.
fn turn_term(pile: u32, queue: impl Iterator<Item = Seat>) -> u128 {
    let seats = queue.fold(1, |seats, seat| seats << 3 | seat.index() as u64);
    scatter(seats << 32 | u64::from(pile) << 1 | 1)
}

fn scatter(number: u64) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    (0..3).fold(u128::from(number) + 1, |value, _| {
        let product = value.wrapping_mul(ODD);
        product ^ product >> 64
    })
}

/// The next round of a duel, in which the mover defends and the other player replies.
pub(super) struct Round<'a> {
    pile: u32,
    defender: Side<'a>,
    replier: Side<'a>,
}

impl<'a> Round<'a> {
    pub(super) fn of(position: &'a Position) -> Option<Self> {
        let mut sides = position.still_in().map(|seat| Side::new(position, seat));
        let (defender, replier) = (sides.next()?, sides.next()?);
        sides.next().is_none().then_some(Self { pile: position.pile().get(), defender, replier })
    }

    /// The cards that fit and leave a pile which the replier lacks, ascending, each with its place in the hand.
    pub(super) fn defences(&self) -> impl Iterator<Item = (usize, Card)> {
        self.defender.distinct().filter(|(_, card)| {
            let left = self.pile - card.get();
            self.replier.cards.binary_search_by_key(&left, |reply| reply.get()).is_err()
        })
    }

    /// The largest reply to the defence at `place` that puts the defender out or leads to a recorded position.
    pub(super) fn known_reply(&self, place: usize, recorded: &Recorded) -> Option<Card> {
        let Self { defender, replier, .. } = self;
        let pile = self.pile - defender.cards[place].get();
        let (mut theirs, mut ours) = (0, 0);
        let mut replies = replier.distinct().rev().skip_while(|(_, reply)| reply.get() >= pile);
        let found = replies.find(|&(reply_place, reply)| {
            let left = pile - reply.get();
            (theirs, ours) = (defender.fitting(left, theirs), replier.fitting(left, ours));
            let Some(top) = (0..theirs).rfind(|&held| held != place) else { return true };
            defender.cards[top].get() != left && {
                let hands = defender.terms(theirs, place).wrapping_add(replier.terms(ours, reply_place));
                let turn = turn_term(left, [defender.seat, replier.seat].into_iter());
                recorded.0.get(&hands.wrapping_add(turn)).is_some()
            }
        });
        found.map(|(_, reply)| reply)
    }
}

struct Side<'a> {
    seat: Seat,
    /// Those that fit.
    cards: &'a [Card],
    /// At `n`, the terms of the lowest `n` cards together.
    sums: Vec<u128>,
}

impl<'a> Side<'a> {
    fn new(position: &'a Position, seat: Seat) -> Self {
        let cards = position.hand(seat).fitting(position.pile());
        let mut sums = vec![0_u128; cards.len() + 1];
        for (place, card) in cards.iter().enumerate() {
            sums[place + 1] = sums[place].wrapping_add(card_term(seat, card.get()));
        }
        Self { seat, cards, sums }
    }

    fn distinct(&self) -> impl DoubleEndedIterator<Item = (usize, Card)> {
        let cards = self.cards.iter().copied().enumerate();
        cards.filter(|&(place, card)| self.cards.get(place + 1) != Some(&card))
    }

    /// How many cards fit `pile`, given that `at_least` do.
    fn fitting(&self, pile: u32, at_least: usize) -> usize {
        at_least + self.cards[at_least..].iter().take_while(|card| card.get() <= pile).count()
    }

    /// The terms of the lowest `count` cards, less the one at `spent`.
    fn terms(&self, count: usize, spent: usize) -> u128 {
        let spent = if spent < count { self.sums[spent + 1].wrapping_sub(self.sums[spent]) } else { 0 };
        self.sums[count].wrapping_sub(spent)
    }
}
