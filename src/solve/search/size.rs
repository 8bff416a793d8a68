//! Whether a question is for two players, and how hard it looks from its sizes alone.

use super::duel::Deal;
use super::sets::spendable_sets;
use crate::game::{Hand, Position, Team};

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
        spendable_sets(position.pile(), position.hand(seat), &Vec::from_iter(others))
    });
    TO_START + sets.fold(0.0, f64::max) * if is_tuned { 5.0 } else { 1e3 }
}
