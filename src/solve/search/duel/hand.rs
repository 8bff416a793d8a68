//! A hand of any kind, as bits.

use std::array;

use super::spacing::Spacing;
use crate::solve::search::bits::Bits;

/// A hand in `P` planes of `N` words. The first plane has the cards that are held. The others count each card's
/// spare copies in binary, so a hand without repeats needs none.
///
/// A dense hand is also kept the other way round, so that the cards which make a given total with it are one
/// shift away. Cards 1, 2, 2 and 5 in one word:
///
/// ```text
/// bit       63 62 61 60 59 58 ...  5  4  3  2  1  0
/// plane 0    .  .  .  .  .  .      1  .  .  1  1  .
/// plane 1    .  .  .  .  .  .      .  .  .  1  .  .
/// flipped    .  1  1  .  .  1      .  .  .  .  .  .
/// ```
#[derive(Clone, Copy, Debug)]
pub(super) struct Held<S, const N: usize, const P: usize> {
    pub(super) planes: [Bits<N>; P],
    pub(super) flipped: Bits<N>,
    pub(super) spacing: S,
}

impl<S: Spacing, const N: usize, const P: usize> Held<S, N, P> {
    pub(super) fn new(spacing: S, values: &[u32]) -> Self {
        let empty = Self { planes: [Bits::EMPTY; P], flipped: Bits::EMPTY, spacing };
        if S::IS_DENSE && N * P == 1 {
            // A proof asks about millions of hands, and nearly all are of this kind.
            let cards = values.iter().fold(Bits::EMPTY, |cards, &value| cards | Bits::only(value));
            return Self { planes: [cards; P], flipped: cards.flipped(), spacing };
        }
        values.iter().fold(empty, |hand, &value| hand.with(spacing.first_from(value)))
    }

    #[inline(always)]
    pub(super) fn cards(&self) -> Bits<N> {
        self.planes[0]
    }

    /// The cards that have a spare copy.
    #[inline(always)]
    pub(super) fn repeated(&self) -> Bits<N> {
        self.planes[1..].iter().fold(Bits::EMPTY, |any, &plane| any | plane)
    }

    /// For a card that is held.
    #[inline(always)]
    pub(super) fn copies(&self, card: u32) -> u32 {
        1 + self.planes[1..].iter().rev().fold(0, |spare, plane| 2 * spare + u32::from(plane.has(card)))
    }

    /// The copies of `cards`, which are all held.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn count(&self, cards: Bits<N>) -> u32 {
        cards.len() + self.planes[1..].iter().rev().fold(0, |spare, &plane| 2 * spare + (plane & cards).len())
    }

    /// The cards of which the two hands hold different numbers.
    #[inline(always)]
    pub(super) fn difference(&self, other: &Self) -> Bits<N> {
        self.planes.iter().zip(other.planes).fold(Bits::EMPTY, |any, (&own, other)| any | own ^ other)
    }

    #[inline(always)]
    pub(super) fn without(self, card: u32) -> Self {
        debug_assert!(self.cards().has(card));
        self.counted(card, P > 1 && self.repeated().has(card), Bits::ALL)
    }

    #[inline(always)]
    pub(super) fn with(self, card: u32) -> Self {
        debug_assert!(card > 0 && (!self.cards().has(card) || self.copies(card) < 1 << (P - 1)));
        self.counted(card, P > 1 && self.cards().has(card), Bits::EMPTY)
    }

    /// Counts one copy up, or down if `downward` is all ones. The carry ripples through the planes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn counted(mut self, card: u32, is_spare: bool, downward: Bits<N>) -> Self {
        let only_if = |is_wanted: bool, card: u32| if is_wanted { Bits::only(card) } else { Bits::EMPTY };
        let mut carry = only_if(is_spare, card);
        for plane in &mut self.planes[1..] {
            (*plane, carry) = (*plane ^ carry, carry & (*plane ^ downward));
        }
        self.planes[0] = self.planes[0] ^ only_if(!is_spare, card);
        if S::IS_DENSE {
            self.flipped = self.flipped ^ only_if(!is_spare, Bits::<N>::SIZE - 1 - card);
        }
        self
    }

    /// Without the cards that take `stones` or more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn trimmed(self, stones: u32) -> Self {
        let end = self.spacing.first_from(stones);
        let planes = array::from_fn(|plane| self.planes[plane] & Bits::below(end));
        Self { planes, flipped: self.flipped & !(Bits::ALL >> end), ..self }
    }

    #[inline(always)]
    pub(super) fn stones(&self, card: u32) -> u32 {
        self.spacing.stones(card)
    }

    /// The stones of the largest card, or 0 if there is none.
    #[inline(always)]
    pub(super) fn top(&self) -> u32 {
        self.stones(self.cards().highest())
    }

    /// The cards held that take fewer than `stones`.
    #[inline(always)]
    pub(super) fn below(&self, stones: u32) -> Bits<N> {
        self.cards() & Bits::below(self.spacing.first_from(stones))
    }

    /// Whether it has every value up to half of its largest.
    pub(super) fn has_lower_half(&self) -> bool {
        self.below(self.top() / 2 + 1).len() == self.top() / 2
    }

    /// Whether it has most of the values up to its largest.
    pub(super) fn is_full(&self) -> bool {
        2 * self.cards().len() > self.top()
    }

    /// The card held that takes exactly `stones`.
    #[inline(always)]
    pub(super) fn card_of(&self, stones: u32) -> Option<u32> {
        let card = self.spacing.first_from(stones);
        (self.cards().has(card) && self.stones(card) == stones).then_some(card)
    }

    /// The stones of the first `count` copies of `cards`, or of all if there are fewer. It stops at `u32::MAX`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sum_of_first(&self, mut count: u32, mut cards: impl Iterator<Item = u32>) -> u32 {
        let mut sum = 0_u32;
        while count > 0
            && let Some(card) = cards.next()
        {
            let copies = self.copies(card).min(count);
            (sum, count) = (sum.saturating_add(copies.saturating_mul(self.stones(card))), count - copies);
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::search::duel::spacing::Dense;
    use crate::solve::search::duel::testing::values;
    use crate::solve::search::tests::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn planes_count_as_a_list_does(
            stacks in prop::collection::btree_map(1..128_u32, prop_oneof![1..4_usize, 1..=1000_usize], 1..5),
            count in 0..2000_u32,
            end in 0..130_u32,
        ) {
            let list = Vec::from_iter(stacks.iter().flat_map(|(&value, &copies)| vec![value; copies]));
            let full = Held::<_, 2, 11>::new(Dense, &list);
            let (mut hand, trimmed) = (full, full.trimmed(end));
            prop_assert_eq!(&values(hand), &list);
            prop_assert_eq!(hand.count(hand.cards()) as usize, list.len());
            let least = hand.sum_of_first(count, hand.cards().ascending());
            prop_assert_eq!(least, list.iter().take(count as usize).sum::<u32>());
            prop_assert_eq!(values(trimmed), &list[..list.partition_point(|&value| value < end)]);
            prop_assert_eq!(trimmed.flipped, trimmed.cards().flipped());
            for (spent, &card) in list.iter().enumerate() {
                prop_assert_eq!(hand.repeated().has(card), list.get(spent + 1) == Some(&card));
                hand = hand.without(card);
                prop_assert_eq!(hand.flipped, hand.cards().flipped());
                prop_assert_eq!(full.difference(&hand), full.below(card + 1));
            }
            prop_assert_eq!(hand.planes, [Bits::EMPTY; 11]);
        }
    }
}
