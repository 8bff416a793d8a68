//! How many different sets of cards a player can spend, which is what a plain proof of their loss must visit.

use crate::game::{Card, Hand, Pile};

/// A rough count for `hand`, if the `others` play their largest cards.
pub(super) fn spendable_sets(pile: Pile, hand: &Hand, others: &[&Hand]) -> f64 {
    sets_of_at_most(hand, rounds(pile.get(), hand, others))
}

/// The rounds that the pile lasts if `slow` is played from its smallest card, and `fast` from their largest.
fn rounds(pile: u32, slow: &Hand, fast: &[&Hand]) -> usize {
    let mut left = u64::from(pile);
    let fits = |(round, card): &(usize, &Card)| {
        let answers = fast.iter().filter_map(|hand| hand.cards().iter().rev().nth(*round));
        let stones: u64 =
            answers.chain([*card]).map(|card| u64::from(card.get())).filter(|&card| card <= left).sum();
        let lasts = left > 0 && u64::from(card.get()) <= left;
        left = left.saturating_sub(stones);
        lasts
    };
    slow.cards().iter().enumerate().take_while(fits).count()
}

/// About how many different sets of up to `size` cards `hand` has.
fn sets_of_at_most(hand: &Hand, size: usize) -> f64 {
    let ways = (0..size).scan(1.0, |ways, chosen| {
        *ways *= (hand.len() - chosen) as f64 / (chosen + 1) as f64;
        Some(*ways)
    });
    let all: f64 = hand.cards().chunk_by(|a, b| a == b).map(|equal| (equal.len() + 1) as f64).product();
    all.min(ways.sum())
}
