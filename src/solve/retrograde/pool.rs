//! Two players under `pool`. The cards that are spent fix the pile, so a position is one bit: whether its mover loses.
//!
//! ```text
//! a word's index: | the higher cards that are spent |     a bit's place in it: | the six lowest |
//! ```
//! A higher card leads to the same bit of a later word, so it is tried at 64 positions at once. A position that
//! spends more than the pile keeps its 0, so no overdraw wins. This is the recurrence of `House.canForce_duel`.

use crate::budget::{Budget, Meter, Pages, SolveError};
use crate::game::{Card, HouseRules, Position};

const LOW: usize = 6;
/// For each low card, the places at which it is spent.
const SPENT: [u64; LOW] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];
/// On the low side, since a search that is not over soon is seldom the quicker.
const NANOSECONDS_A_WORD: f64 = 10.0;

/// The cards that fit, if two players share them.
fn cards(position: &Position) -> Option<&[Card]> {
    let is_suited = position.rules() == HouseRules::POOL && position.still_in().count() == 2;
    Some(position.hand(position.mover().filter(|_| is_suited)?).fitting(position.pile()))
}

fn words(cards: &[Card]) -> f64 {
    (cards.len().saturating_sub(LOW) as f64).exp2()
}

pub(super) fn cost(position: &Position, budget: &Budget) -> Option<f64> {
    const PARTS: u32 = 1024;
    let cards = cards(position)?;
    budget.check_memory(8.0 * words(cards)).ok()?;
    // The words that are filled, by about how many parts of the pile their cards take.
    let unit = position.pile().get().div_ceil(PARTS);
    let mut filled = vec![0.0; (position.pile().get() / unit + 1) as usize];
    filled[0] = 1.0;
    for parts in cards.iter().skip(LOW).map(|card| (card.get() / unit) as usize) {
        (parts..filled.len()).rev().for_each(|taken| filled[taken] += filled[taken - parts]);
    }
    Some(filled.iter().sum::<f64>() * NANOSECONDS_A_WORD)
}

/// Ascending, each once.
pub(super) fn winning_moves(position: &Position, budget: &Budget) -> Result<Vec<Card>, SolveError> {
    let cards = cards(position).ok_or(SolveError::Unsuited)?;
    let bytes = 8.0 * words(cards);
    budget.check_memory(bytes)?;
    let mut lost = Pages::zeroed(words(cards) as usize).ok_or_else(|| budget.out_of_memory(bytes, false))?;
    let (low, high) = cards.split_at(cards.len().min(LOW));
    let taken =
        |place: u64| (0..).zip(low).map(|(bit, card)| (place >> bit & 1) * u64::from(card.get())).sum();
    let mut fitting = Vec::from_iter((0..1 << low.len()).map(|place| (taken(place), 1 << place)));
    fitting.sort_unstable();
    (1..fitting.len()).for_each(|index| fitting[index].1 |= fitting[index - 1].1);
    let layers = std::array::from_fn(|spent| {
        (0..64).map(|place| u64::from(u64::count_ones(place) == spent as u32) << place).sum()
    });
    let mut table = Table { high, fitting, layers, lost: &mut lost, meter: Meter::new(budget.clone()) };
    table.fill(0, high.len(), position.pile().get())?;
    let after = |index: usize| if index < LOW { lost[0] >> (1 << index) } else { lost[1 << (index - LOW)] };
    let mut moves =
        Vec::from_iter((0..cards.len()).filter(|&index| after(index) & 1 == 1).map(|index| cards[index]));
    moves.dedup();
    Ok(moves)
}

struct Table<'a> {
    /// Ascending.
    high: &'a [Card],
    /// Ascending numbers of stones, each with the places whose low cards take no more.
    fitting: Vec<(u64, u64)>,
    /// The places by how many low cards they spend.
    layers: [u64; LOW + 1],
    lost: &'a mut [u64],
    meter: Meter,
}

impl Table<'_> {
    /// Fills the word of `spent`, which leaves so many `stones`, after those that add high cards `below` all of its own.
    /// That is every word whose cards fit, from the last to the first.
    fn fill(&mut self, spent: usize, below: usize, stones: u32) -> Result<(), SolveError> {
        self.meter.spend(1)?;
        let fit = self.high.partition_point(|card| card.get() <= stones);
        for index in (0..below.min(fit)).rev() {
            self.fill(spent | 1 << index, index, stones - self.high[index].get())?;
        }
        let (mut won, mut held) = (0, !spent & ((1 << fit) - 1));
        while held != 0 {
            won |= self.lost[spent | held & held.wrapping_neg()];
            held &= held - 1;
        }
        let possible = self.fitting[self.fitting.partition_point(|&(taken, _)| taken <= stones.into()) - 1].1;
        // From the most low cards spent to the fewest. Most words have nothing left to decide.
        for layer in self.layers[1..].iter().rev() {
            if possible & !won == 0 {
                break;
            }
            let lost = layer & possible & !won;
            won = (0..LOW).fold(won, |won, index| won | (lost & SPENT[index]) >> (1 << index));
        }
        self.lost[spent] = possible & !won;
        Ok(())
    }
}
