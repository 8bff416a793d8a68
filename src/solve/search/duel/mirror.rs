//! Positions that the mover loses to an opponent who makes each round take the same `total`.
//!
//! In all three laws the pile is some `rounds` of that total and a `remainder` below the mover's lowest card,
//! and the opponent holds a partner for each of the mover's cards, bar at most one.

use super::hand::Held;
use super::spacing::Spacing;
use super::state::Duel;

/// Whether one of the laws applies, with any total.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(super) fn is_mirrored<S: Spacing, const N: usize, const P: usize>(duel: &Duel<S, N, P>) -> bool {
    let Duel { pile, mine, theirs, .. } = duel;
    let cards = mine.count(mine.cards());
    if cards < 3 {
        return false;
    }
    let ends = [mine.cards().lowest(), mine.cards().highest()];
    let (inner, [lowest, highest]) =
        (mine.without(ends[0]).without(ends[1]), ends.map(|card| mine.stones(card)));
    // The partner of the largest inner card must leave room above it for the partners of the others.
    let span = inner.top() - inner.stones(inner.cards().lowest());
    theirs.below((theirs.top() + 1).saturating_sub(span)).ascending().any(|partner| {
        let total = inner.top() + theirs.stones(partner);
        if pile % total >= lowest || !has_partners(&inner, theirs, total) {
            return false;
        }
        let split = Split { total, rounds: pile / total, remainder: pile % total, cards };
        (split.mirror() && has_partners(mine, theirs, total))
            || (split.offset_mirror() && has_partners(&inner.with(ends[1]), theirs, total))
            || (split.overshoot_mirror(lowest, highest) && has_partners(&inner.with(ends[0]), theirs, total))
    })
}

/// Whether each copy of each card of `hand` has a partner of its own.
fn has_partners<S: Spacing, const N: usize, const P: usize>(
    hand: &Held<S, N, P>,
    theirs: &Held<S, N, P>,
    total: u32,
) -> bool {
    if S::IS_DENSE && !(hand.cards() & !theirs.flipped.partners(total)).is_empty() {
        return false;
    }
    (if S::IS_DENSE { hand.repeated() } else { hand.cards() }).ascending().all(|card| {
        let partner = theirs.card_of(total.saturating_sub(hand.stones(card)));
        partner.is_some_and(|partner| hand.copies(card) <= theirs.copies(partner))
    })
}

struct Split {
    total: u32,
    rounds: u32,
    remainder: u32,
    /// How many the mover holds.
    cards: u32,
}

impl Split {
    /// Every card has a partner, so the pile falls to the remainder, where none fits.
    fn mirror(&self) -> bool {
        self.rounds <= self.cards
    }

    /// The lowest card has no partner. It is answered with the partner of the next lowest, which takes its
    /// place: the remainder rises by just as much as the lowest card does.
    fn offset_mirror(&self) -> bool {
        self.rounds < self.cards
    }

    /// The highest card is a little above the total. It is answered with the partner of the lowest, which
    /// takes two rounds' worth and leaves an offset mirror. In the last round it does not fit.
    fn overshoot_mirror(&self, lowest: u32, highest: u32) -> bool {
        let last_round = self.total + self.remainder;
        self.rounds <= self.cards && last_round < highest && highest <= last_round + lowest
    }
}

#[cfg(test)]
mod tests {
    use std::ops::RangeInclusive;

    use super::*;
    use crate::solve::search::duel::spacing::{Dense, Ranks};
    use crate::solve::search::duel::testing::{Plain, duel, every_duel, values};

    fn runs_are_mirrored(
        pile: u32,
        mine: impl IntoIterator<Item = u32>,
        theirs: RangeInclusive<u32>,
    ) -> bool {
        is_mirrored(&duel::<_, 1>(Dense, pile, &Vec::from_iter(mine), &Vec::from_iter(theirs)))
    }

    #[test]
    fn every_mirrored_position_is_lost_however_it_is_held() {
        let (mut plain, ranks, mut mirrored) = (Plain::default(), Ranks::new(&[1, 2, 3, 4, 5, 6, 7]), [0; 2]);
        for dense in every_duel(7, 57) {
            let ranked = duel::<_, 2>(&ranks, dense.pile, &values(dense.mine), &values(dense.theirs));
            assert_eq!(is_mirrored(&ranked), is_mirrored(&dense), "{dense:?}");
            if is_mirrored(&dense) {
                assert!(!plain.wins(dense), "{dense:?}");
                mirrored[usize::from(dense.mine.repeated().is_empty())] += 1;
            }
        }
        assert!(mirrored.iter().all(|&mirrored| mirrored > 2_000), "{mirrored:?}");
    }

    #[test]
    fn the_mirror_settles_multiples_of_one_more_than_the_top_card() {
        assert!((3..=60).all(|k| (1..=k).all(|m| runs_are_mirrored(m * (k + 1), 1..=k, 1..=k))));
    }

    #[test]
    fn each_copy_needs_a_partner_of_its_own() {
        let against = |theirs: &[u32]| is_mirrored(&duel::<_, 3>(Dense, 50, &[1, 3, 3, 3, 8], theirs));
        assert_eq!([against(&[2, 7, 7, 7, 9]), against(&[2, 2, 7, 7, 9])], [true, false]);
    }

    #[test]
    fn the_offset_mirror_settles_any_remainder_below_the_lowest_card() {
        assert!((0..4).all(|remainder| runs_are_mirrored(5 * 25 + remainder, 4..=20, 5..=20)));
        assert!(!runs_are_mirrored(5 * 25 + 4, 4..=20, 5..=20));
    }

    #[test]
    fn the_overshoot_mirror_settles_one_card_just_above_the_total() {
        let with_card = |card| runs_are_mirrored(7 * 24, (2..=23).chain([card]), 1..=22);
        assert_eq!([24, 25, 26, 27].map(with_card), [false, true, true, false]);
    }
}
