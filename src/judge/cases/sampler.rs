//! Seeded random requests. All draws are of `u32`, so that a seed means the same on every platform.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{Kind, Layout};
use crate::game::{Hand, HouseRules, Position};

/// Where a bit mask or a packed key runs out of room.
pub(crate) const WORD_EDGES: [u32; 6] = [31, 32, 33, 63, 64, 65];

pub(crate) struct Sampler(Rng);

impl Sampler {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub(crate) fn between(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.0.u32(range)
    }

    /// One of `items`, which is not empty.
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.u32(..items.len() as u32) as usize]
    }

    /// A request that a memoised Python solver answers in milliseconds. The `rules` allow the `kind`.
    pub(crate) fn cheap(&mut self, kind: Kind, rules: HouseRules) -> Position {
        self.until_valid(kind, rules, |sampler| match kind {
            Kind::Opening => {
                let cards = sampler.between(2..=16);
                let most = if cards <= 9 { cards * (cards + 1) } else { 48 };
                Layout::opening(sampler.between(cards..=most), cards)
            }
            Kind::Midgame => {
                // Under `pass-on` the hands stay as large as they start.
                let most = if rules.has(HouseRules::PASS_ON) { 9 } else { 25 };
                let (top, left) = (sampler.between(5..=most), sampler.between(2..=6));
                let deal = sampler.remains(top, left.min(top - 1));
                deal.with_pile(sampler.pile(&deal, deal.total()))
            }
            Kind::Duel => sampler.anything(2, 6),
            Kind::Multiplayer => {
                let (players, most_cards) = sampler.pick(&[(3, 4), (3, 4), (3, 3), (4, 3), (5, 2), (8, 1)]);
                sampler.anything(players, most_cards)
            }
        })
    }

    /// A few moves into a game of 1..`top`, with a pile in `piles`.
    pub(super) fn early_midgame(&mut self, top: u32, piles: RangeInclusive<u32>) -> Position {
        self.until_valid(Kind::Midgame, HouseRules::PLAIN, |sampler| {
            let played = sampler.between(1..=3);
            sampler.remains(top, top - played).with_pile(sampler.between(piles.clone()))
        })
    }

    fn until_valid(
        &mut self,
        kind: Kind,
        rules: HouseRules,
        mut draw: impl FnMut(&mut Self) -> Layout,
    ) -> Position {
        loop {
            if let Some(request) = kind.request(draw(self), rules).filter(|request| ends_soon(kind, request))
            {
                return request;
            }
        }
    }

    /// What may remain of two hands of 1..`top` when the opponent has `left` cards, fewer than `top`.
    fn remains(&mut self, top: u32, left: u32) -> Layout {
        let mine = left + self.between(0..=1);
        Layout { pile: 1, hands: vec![self.subset(top, mine), self.subset(top, left)] }
    }

    fn subset(&mut self, top: u32, count: u32) -> Vec<u32> {
        let mut deck: Vec<u32> = (1..=top).collect();
        (0..count).map(|_| deck.swap_remove(self.0.u32(..deck.len() as u32) as usize)).collect()
    }

    /// Low tops give repeats, and high ones give cards past a machine word.
    fn anything(&mut self, players: u32, most_cards: u32) -> Layout {
        let top = self.pick(&[3, 6, 12, 40, 70, 300]);
        let mut deal = Layout { pile: 1, hands: vec![Vec::new(); players as usize] };
        for hand in &mut deal.hands {
            for _ in 0..self.between(0..=most_cards).max(self.between(0..=most_cards)) {
                let at_edge = top == 70 && self.0.bool();
                hand.push(if at_edge { self.pick(&WORD_EDGES) } else { self.between(1..=top) });
            }
        }
        deal.with_pile(self.pile(&deal, deal.total() + deal.total() / 8 + 2))
    }

    /// Often a pile that some of the cards make exactly, since those positions turn on every card.
    fn pile(&mut self, deal: &Layout, most: u32) -> u32 {
        match self.between(0..=5) {
            0 => self.pick(&WORD_EDGES),
            1..=3 => deal.hands.iter().flatten().filter(|_| self.0.bool()).sum(),
            _ => self.between(1..=most),
        }
    }
}

/// Under `pass-on` only the pile ends a game, so it must not last for too many of the lowest card.
fn ends_soon(kind: Kind, request: &Position) -> bool {
    let most_turns = match kind {
        Kind::Opening | Kind::Midgame => 90,
        Kind::Duel => 40,
        Kind::Multiplayer => 12,
    };
    let lowest = request.hands().iter().flat_map(Hand::cards).min().map_or(1, |card| card.get());
    !request.rules().has(HouseRules::PASS_ON) || request.pile().get() / lowest <= most_turns
}
