//! Positions to test on, and the slow twin against which each shortcut is tested.

use std::collections::HashMap;
use std::sync::OnceLock;

use proptest::prelude::*;

use super::hand::Held;
use super::search::{Caches, Searcher};
use super::spacing::{Dense, Spacing};
use super::state::Duel;
use crate::budget::Budget;
use crate::solve::search::counters::Techniques;
use crate::solve::search::worker::Worker;

pub(super) type Hands = [Vec<u32>; 2];

pub(super) fn duel<S: Spacing, const P: usize>(
    spacing: S,
    pile: u32,
    mine: &[u32],
    theirs: &[u32],
) -> Duel<S, 1, P> {
    Duel { pile, is_second: false, mine: Held::new(spacing, mine), theirs: Held::new(spacing, theirs) }
}

/// Runs `job` as the only thread of a search.
pub(super) fn working<T>(job: impl FnOnce(Worker<'_>) -> T) -> T {
    let (budget, result) = (Budget { threads: Some(1), ..Budget::default() }, OnceLock::new());
    job(Worker::new(&budget, &Techniques::default(), &result, Some(&|| false)))
}

pub(super) fn searching<S: Spacing, const N: usize, const P: usize, T>(
    start: &Duel<S, N, P>,
    job: impl FnOnce(&mut Searcher<'_, S, N, P>) -> T,
) -> T {
    working(|worker| job(&mut Searcher::new(start, &Caches::new(&worker.meter.budget), worker)))
}

pub(super) fn sorted(mut cards: Vec<u32>) -> Vec<u32> {
    cards.sort_unstable();
    cards
}

pub(super) fn two(cards: impl Strategy<Value = u32>, most: usize) -> impl Strategy<Value = Hands> {
    prop::array::uniform2(prop::collection::vec(cards, most / 2..=most).prop_map(sorted))
}

/// Two hands `1..=top`, less a few cards each, half of them low ones, which matter most.
pub(super) fn midgame(top: u32) -> impl Strategy<Value = Hands> {
    let played = prop::collection::vec(prop_oneof![1..=top, 1..=8_u32], 0..=5);
    prop::array::uniform2(
        played.prop_map(move |played| (1..=top).filter(|card| !played.contains(card)).collect()),
    )
}

/// Every hand with up to `copies` of each of `1..=top`.
pub(super) fn every_hand(top: u32, copies: usize) -> Vec<Vec<u32>> {
    (1..=top).fold(vec![Vec::new()], |hands, card| {
        hands
            .iter()
            .flat_map(|hand| (0..=copies).map(move |held| [&hand[..], &vec![card; held]].concat()))
            .collect()
    })
}

/// Every pair of hands without repeats from `1..=top`, and with pairs from three values fewer, at every pile up to
/// `most_stones`.
pub(super) fn every_duel(top: u32, most_stones: u32) -> impl Iterator<Item = Duel<Dense, 1, 2>> {
    let pairs = |hands: Vec<Vec<u32>>| {
        Vec::from_iter(hands.iter().flat_map(|mine| hands.iter().map(|theirs| duel(Dense, 0, mine, theirs))))
    };
    let deals = pairs(every_hand(top, 1)).into_iter().chain(pairs(every_hand(top - 3, 2)));
    deals.flat_map(move |deal| (1..=most_stones).map(move |pile| Duel { pile, ..deal }))
}

/// The stones of each copy of each card, ascending.
pub(super) fn values<S: Spacing, const N: usize, const P: usize>(hand: Held<S, N, P>) -> Vec<u32> {
    hand.cards().ascending().flat_map(|card| vec![hand.stones(card); hand.copies(card) as usize]).collect()
}

/// The rules for two players, with a memo of the cards that fit, and nothing else.
#[derive(Default)]
pub(super) struct Plain(HashMap<(u32, Vec<u32>, Vec<u32>), bool, foldhash::fast::FixedState>);

impl Plain {
    pub(super) fn wins<S: Spacing, const N: usize, const P: usize>(&mut self, duel: Duel<S, N, P>) -> bool {
        self.wins_with(duel.pile, &values(duel.mine), &values(duel.theirs))
    }

    /// The hands ascend.
    pub(super) fn wins_with(&mut self, pile: u32, mine: &[u32], theirs: &[u32]) -> bool {
        let [mine, theirs] = [mine, theirs].map(|hand| &hand[..hand.partition_point(|&card| card <= pile)]);
        if mine.last().is_none_or(|&top| top == pile) {
            return !mine.is_empty();
        }
        let key = (pile, mine.to_vec(), theirs.to_vec());
        if let Some(&wins) = self.0.get(&key) {
            return wins;
        }
        let wins =
            mine.chunk_by(u32::eq).rev().any(|equal| self.is_winning_card(equal[0], pile, mine, theirs));
        self.0.insert(key, wins);
        wins
    }

    pub(super) fn is_winning_card(&mut self, card: u32, pile: u32, mine: &[u32], theirs: &[u32]) -> bool {
        let Some(place) = mine.iter().position(|&held| held == card).filter(|_| card <= pile) else {
            return false;
        };
        let left = pile - card;
        theirs.binary_search(&left).is_err()
            && !self.wins_with(left, theirs, &[&mine[..place], &mine[place + 1..]].concat())
    }
}
