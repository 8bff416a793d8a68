//! The slow twin against which each shortcut is tested.

use std::collections::HashMap;

use super::bits::{Bits, Held};
use super::state::Duel;

pub(super) fn duel(
    pile: u32,
    mine: impl IntoIterator<Item = u32>,
    theirs: impl IntoIterator<Item = u32>,
) -> Duel<1> {
    Duel { pile, mine: Held::new(mine), theirs: Held::new(theirs) }
}

/// Every pair of hands drawn from `1..=top`, with every pile up to `most_stones`.
pub(super) fn every_duel(top: u32, most_stones: u32) -> impl Iterator<Item = Duel<1>> {
    let hand = move |set: u32| (1..=top).filter(move |card| set >> (card - 1) & 1 == 1);
    (0..1 << (2 * top))
        .flat_map(move |sets| (1..=most_stones).map(move |pile| duel(pile, hand(sets), hand(sets >> top))))
}

/// The rules for two players, with a memo of the cards that fit, and nothing else.
#[derive(Default)]
pub(super) struct Plain<const N: usize>(HashMap<(u32, Bits<N>, Bits<N>), bool>);

impl<const N: usize> Plain<N> {
    pub(super) fn wins(&mut self, duel: Duel<N>) -> bool {
        if duel.mine.cards.has(duel.pile) {
            return true;
        }
        let fitting = Bits::below(duel.pile);
        let key = (duel.pile, duel.mine.cards & fitting, duel.theirs.cards & fitting);
        if let Some(&wins) = self.0.get(&key) {
            return wins;
        }
        let wins = key.1.descending().any(|card| !self.wins(duel.after(card)));
        self.0.insert(key, wins);
        wins
    }
}
