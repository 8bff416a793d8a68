//! Positions that the mover loses to an opponent who makes each round take the same `total`.
//!
//! In all three laws the pile is some `rounds` of that total and a `remainder` below the mover's lowest card,
//! and the opponent holds a partner for each of the mover's cards, bar at most one.

use super::state::Duel;

/// Whether one of the laws applies, with any total.
#[inline(always)]
pub(super) fn is_mirrored<const N: usize>(duel: Duel<N>) -> bool {
    let Duel { pile, mine, theirs } = duel;
    let cards = mine.cards.len();
    if cards < 3 {
        return false;
    }
    let (lowest, highest) = (mine.cards.lowest(), mine.top());
    let inner = mine.without(lowest).without(highest);
    // Outside this range the inner cards cannot all have partners. Inside it, no partner is out of range.
    (inner.top() + theirs.cards.lowest()..=inner.cards.lowest() + theirs.top()).any(|total| {
        if !(inner.flipped.partners(total) & !theirs.cards).is_empty() || pile % total >= lowest {
            return false;
        }
        let split = Split { total, rounds: pile / total, remainder: pile % total, cards };
        let has_partner = |card: u32| card < total && theirs.cards.has(total - card);
        match (has_partner(lowest), has_partner(highest)) {
            (true, true) => split.mirror(),
            (false, true) => split.offset_mirror(),
            (true, false) => split.overshoot_mirror(lowest, highest),
            (false, false) => false,
        }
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
    use super::*;
    use crate::solve::search::duel::testing::{Plain, duel, every_duel};

    #[test]
    fn every_mirrored_position_is_lost() {
        let mut plain = Plain::default();
        let mirrored: Vec<_> = every_duel(7, 57).filter(|&duel| is_mirrored(duel)).collect();
        assert!(mirrored.len() > 10_000, "{}", mirrored.len());
        assert!(mirrored.into_iter().all(|duel| !plain.wins(duel)));
    }

    #[test]
    fn the_mirror_settles_multiples_of_one_more_than_the_top_card() {
        assert!((3..=60).all(|k| (1..=k).all(|m| is_mirrored(duel(m * (k + 1), 1..=k, 1..=k)))));
    }

    #[test]
    fn the_offset_mirror_settles_any_remainder_below_the_lowest_card() {
        assert!((0..4).all(|remainder| is_mirrored(duel(5 * 25 + remainder, 4..=20, 5..=20))));
        assert!(!is_mirrored(duel(5 * 25 + 4, 4..=20, 5..=20)));
    }

    #[test]
    fn the_overshoot_mirror_settles_one_card_just_above_the_total() {
        let with_card = |card| duel(7 * 24, (2..=23).chain([card]), 1..=22);
        assert_eq!([24, 25, 26, 27].map(|card| is_mirrored(with_card(card))), [false, true, true, false]);
    }
}
