//! Whether a question is for two players, and how hard it looks from its sizes alone.

use super::duel::Deal;
use crate::game::{Card, Hand, Position, Team};

/// The mover's hand and the opponent's, if just two are left in a game that is not over, one on each side.
/// They are trimmed: between two, a card above the pile never matters again.
pub(super) fn rivals(position: &Position, team: Team) -> Option<[Hand; 2]> {
    let seats: [_; 2] = Vec::from_iter(position.still_in()).try_into().ok()?;
    let trimmed = |seat| {
        Hand::new(position.hand(seat).fitting(position.pile()).iter().copied())
            .expect("part of a hand is a hand")
    };
    (!position.is_over() && team.contains(seats[0]) != team.contains(seats[1])).then(|| seats.map(trimmed))
}

/// Rough nanoseconds for one question. It is a typical figure and no bound: a proof covers each set of
/// cards that the loser can spend, and the two-player path settles hundreds of sets at a time.
pub(in crate::solve) fn work(position: &Position, team: Team) -> f64 {
    const TO_START: f64 = 5e3;
    let is_tuned = rivals(position, team)
        .is_some_and(|hands| Deal::new(position.pile(), &hands).is_some_and(|deal| deal.is_dense()));
    let sets = position.still_in().map(|seat| {
        let others = position.still_in().filter(|&other| other != seat).map(|other| position.hand(other));
        let rounds = rounds(position.pile().get(), position.hand(seat), &Vec::from_iter(others));
        sets_of_at_most(position.hand(seat), rounds)
    });
    TO_START + sets.fold(0.0, f64::max) * if is_tuned { 5.0 } else { 1e3 }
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
