//! The search under house rules: minimax with the cache, largest card first. It has none of the plain game's
//! techniques, whose laws are proved only there. [`duel`] takes two players with small cards, and [`general`] the rest.

mod descent;
mod duel;
mod general;

use descent::{Found, enter};

use super::cache::Cache;
use super::general::Weights;
use super::tuning::MEMORY_IN_USE;
use crate::budget::{Budget, Meter};
use crate::game::{HouseRules, Position, Team, laws};

/// What has been learnt from earlier questions, with what its keys are made of.
#[derive(Default)]
pub(super) struct House(Option<(Keys, Cache)>);

enum Keys {
    Duel(duel::Deck),
    General(HouseRules, Weights),
}

impl House {
    pub(super) fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |(_, table)| table.bytes())
    }

    /// Both sides are still in, and the rules are not `misere`.
    pub(super) fn winning_card(&mut self, position: &Position, team: Team, budget: &Budget) -> Found {
        let (rules, pile) = (position.rules(), u64::from(position.pile().get()));
        let hands = position.still_in().map(|seat| (seat, position.hand(seat)));
        if let Some((_, winner)) = laws::long_game(rules, hands.clone()).filter(|&(cards, _)| pile > cards) {
            let wins = position.movers_side(team).contains(winner);
            return Ok(position.moves().next_back().filter(|_| wins).map(|card| card.get()));
        }
        let mut meter = Meter::new(budget.clone());
        if rules.has(HouseRules::PASS_ON) {
            // If even the shortest game is too deep, that is said at once.
            let highest =
                hands.flat_map(|(_, hand)| hand.cards().last()).fold(1, |top, card| card.get().max(top));
            enter(&mut meter, pile / u64::from(highest))?;
        }
        let deck = duel::Deck::of(position);
        let holdings = || general::most_held(position);
        let kept = self.0.take().filter(|(keys, _)| match keys {
            Keys::Duel(kept) => Some(*kept) == deck,
            Keys::General(kept, weights) => deck.is_none() && *kept == rules && weights.suit(&holdings()),
        });
        let (keys, table) = self.0.insert(kept.unwrap_or_else(|| {
            let keys = deck.map_or_else(|| Keys::General(rules, Weights::new(&holdings())), Keys::Duel);
            (keys, Cache::new(budget, MEMORY_IN_USE))
        }));
        match keys {
            Keys::Duel(deck) => deck.search(position, table, meter),
            Keys::General(_, weights) => general::search(position, team, weights, table, meter),
        }
    }
}
