//! Exhaustive search, largest card first, for hands so short that it can visit every set of the loser's cards.
//!
//! The winner's hand then seldom varies, so most positions are met again and again, and cost one look at a table.
//! Where the winner needs nearly all their cards, the line and the history can take a hundred times as long.

use super::search::{Attempt, Searcher};
use super::spacing::Spacing;
use super::state::Duel;
use crate::budget::{Budget, Pages, deeper};
use crate::solve::search::bits::Bits;
use crate::solve::search::cache::scatter;
use crate::solve::search::tuning::{
    EXHAUSTIVE_GROWTH, EXHAUSTIVE_MEMORY, EXHAUSTIVE_NEIGHBOURS, EXHAUSTIVE_SETS, EXHAUSTIVE_SLOTS,
    EXHAUSTIVE_TURNS, Technique,
};
use crate::solve::search::worker::{Found, Stop};

/// The cards that have been played, which fix the pile and the turn. Each number is a sum over those cards.
#[derive(Clone, Copy, Default)]
struct Played {
    /// Even, and different for any other cards: it has a digit for each value of each hand.
    code: u64,
    /// Where the position is in the table.
    place: u64,
}

/// What each card of the first player and the second adds.
type Marks = [Vec<Played>; 2];

struct Table<'m> {
    marks: &'m Marks,
    /// A position's code, plus 1 if its mover wins. A new one replaces whatever had its place.
    slots: Pages<u64>,
    /// One less than the number of slots in use, which is a power of two.
    last_slot: u64,
}

/// It is `None` if the codes need more than a word.
fn marks<S: Spacing, const N: usize, const P: usize>(start: &Duel<S, N, P>) -> Option<Marks> {
    let (hands, cards) = ([&start.mine, &start.theirs], start.mine.cards() | start.theirs.cards());
    let (mut marks, mut code) = (hands.map(|_| vec![Played::default(); cards.highest() as usize + 1]), 2_u64);
    for card in cards.ascending() {
        for (marks, hand) in marks.iter_mut().zip(hands).filter(|(_, hand)| hand.cards().has(card)) {
            let place = if code / 2 < EXHAUSTIVE_NEIGHBOURS { code / 2 } else { scatter(&[code]) };
            marks[card as usize] = Played { code, place };
            code = code.checked_mul(u64::from(hand.copies(card)) + 1)?;
        }
    }
    Some(marks)
}

impl<'m> Table<'m> {
    /// With about `wanted` slots, or as many as `budget` allows.
    fn new(marks: &'m Marks, wanted: u64, budget: &Budget) -> Option<Self> {
        let fits = |&len: &usize| {
            budget.check_memory(Pages::<u64>::bytes_for(len) as f64 / EXHAUSTIVE_MEMORY).is_ok()
        };
        let len = (0..=wanted.min(EXHAUSTIVE_SLOTS[1]).next_power_of_two().ilog2())
            .rev()
            .map(|log| 1 << log)
            .find(fits)?;
        Some(Self { marks, slots: Pages::zeroed(len)?, last_slot: len as u64 - 1 })
    }
}

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// The loser can spend about `sets` sets of cards. Only the first thread takes turns, and not with full
    /// hands, where pruning by gaps keeps the main search ahead.
    pub(super) fn alternate_with_exhaustive(
        &mut self,
        start: &Duel<S, N, P>,
        sets: u64,
    ) -> Result<Attempt, Stop> {
        let suits = sets <= EXHAUSTIVE_SETS[1]
            && !self.worker.is_shared
            && (!S::IS_DENSE || self.shape.is_lopsided || !(start.mine.is_full() || start.theirs.is_full()));
        let marks = suits
            .then(|| marks(start))
            .flatten()
            .filter(|_| self.worker.counters.tries(Technique::Exhaustive));
        let Some(marks) = marks else { return Ok(Attempt::Open) };
        let mut sets = sets.max(EXHAUSTIVE_SETS[0]);
        loop {
            let [first, second] = EXHAUSTIVE_TURNS[usize::from(self.shape.is_lopsided)]
                .map(|steps| steps.saturating_mul(sets / 16));
            attempt!(self.within(first, |searcher| searcher.search(start)));
            if let Some(mut table) =
                Table::new(&marks, sets.saturating_mul(EXHAUSTIVE_SLOTS[0]), &self.worker.meter.budget)
            {
                let plainly =
                    |searcher: &mut Self| winning_card(searcher, start, Played::default(), &mut table);
                if let Attempt::Decided(found) = self.within(second, plainly)? {
                    self.worker.counters.paid(Technique::Exhaustive, true);
                    return Ok(Attempt::Decided(found));
                }
            }
            sets = sets.saturating_mul(EXHAUSTIVE_GROWTH);
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn winning_card<S: Spacing, const N: usize, const P: usize>(
    searcher: &mut Searcher<'_, S, N, P>,
    duel: &Duel<S, N, P>,
    played: Played,
    table: &mut Table<'_>,
) -> Found {
    found!(Ok(duel.mine.card_of(duel.pile)));
    if searcher.shape.is_small(duel.pile)
        && let Attempt::Decided(found) =
            Attempt::of(searcher.endgames.winning_card(duel, Bits::ALL, &mut searcher.worker))?
    {
        return Ok(found);
    }
    searcher.worker.spend(1)?;
    searcher.check_allowance()?;
    for card in searcher.endgames.hopeful_moves(duel).descending() {
        searcher.worker.meter.steps += 1;
        let mark = table.marks[usize::from(duel.is_second)][card as usize];
        let next = Played { code: played.code + mark.code, place: played.place.wrapping_add(mark.place) };
        let slot = (next.place & table.last_slot) as usize;
        if table.slots[slot] & !1 != next.code {
            let wins = deeper(|| winning_card(searcher, &duel.after(card), next, table))?.is_some();
            table.slots[slot] = next.code + u64::from(wins);
        }
        if table.slots[slot] == next.code {
            return Ok(Some(card));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::search::duel::spacing::{Dense, Ranks};
    use crate::solve::search::duel::testing::{Plain, duel, searching, two, values};
    use crate::solve::search::tests::seeded;

    fn agrees<S: Spacing>(start: Duel<S, 1, 5>, slots: u64) {
        let (marks, mut plain) = (marks(&start).unwrap(), Plain::default());
        let mut table = Table::new(&marks, slots, &Budget::default()).unwrap();
        match searching(&start, |searcher| {
            winning_card(searcher, &start, Played::default(), &mut table).unwrap()
        }) {
            Some(card) => {
                let (mine, theirs) = (values(start.mine), values(start.theirs));
                assert!(
                    plain.is_winning_card(start.mine.stones(card), start.pile, &mine, &theirs),
                    "{start:?}"
                );
            }
            None => assert!(!plain.wins(start), "{start:?}"),
        }
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn it_agrees_with_a_table_of_any_size(hands in two(1..=12_u32, 7), pile in 1..70_u32, slots in 0..14_u32) {
            let ranks = Ranks::new(&Vec::from_iter(1..=12));
            agrees(duel(Dense, pile, &hands[0], &hands[1]), 1 << slots);
            agrees(duel(&ranks, pile, &hands[0], &hands[1]), 1 << slots);
        }
    }

    #[test]
    fn hands_have_codes_only_while_they_fit_a_word() {
        let have_codes =
            |top| marks(&duel::<_, 1>(Dense, 1, &Vec::from_iter(1..=31), &Vec::from_iter(1..=top))).is_some();
        assert_eq!([31, 32].map(have_codes), [true, false]);
    }

    #[test]
    fn the_table_keeps_to_its_part_of_the_budget() {
        let slots = |wanted, memory| {
            let budget = Budget { memory: Some(memory), ..Budget::default() };
            Table::new(&Marks::default(), wanted, &budget).map(|table| table.last_slot + 1)
        };
        assert_eq!(
            [slots(1000, 1 << 20), slots(1 << 20, 1 << 20), slots(1000, 1)],
            [Some(1024), Some(1 << 14), None]
        );
    }
}
