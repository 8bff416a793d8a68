//! The search under house rules: minimax with the cache, largest card first. It has none of the plain game's
//! techniques, whose laws are proved only there. [`duel`] takes two players with small cards, and [`general`] the rest.

mod duel;
mod general;

use super::cache::Cache;
use super::general::Weights;
use super::tuning::MEMORY_IN_USE;
use crate::budget::{Budget, Meter, SolveError};
use crate::game::{HouseRules, Position, Team, laws};

/// A winning card for the mover's side, or none if it loses.
type Found = Result<Option<u32>, SolveError>;

/// Over twice the stack that one turn takes, since the table may fill half of the memory. Under `pass-on` a game can
/// have as many turns as stones.
const BYTES_A_TURN: u64 = 2048;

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
        if rules.has(HouseRules::PASS_ON) {
            let highest =
                hands.flat_map(|(_, hand)| hand.cards().last()).fold(1, |top, card| card.get().max(top));
            budget.check_scratch((pile / u64::from(highest) * BYTES_A_TURN) as f64)?;
        }
        let deck = duel::Deck::of(position);
        let holdings = general::most_held(position);
        let kept = self.0.take().filter(|(keys, _)| match keys {
            Keys::Duel(kept) => Some(*kept) == deck,
            Keys::General(kept, weights) => deck.is_none() && *kept == rules && weights.suit(&holdings),
        });
        let (keys, table) = self.0.insert(kept.unwrap_or_else(|| {
            let keys = deck.map_or_else(|| Keys::General(rules, Weights::new(&holdings)), Keys::Duel);
            (keys, Cache::new(budget, MEMORY_IN_USE))
        }));
        let meter = Meter::new(budget.clone());
        match keys {
            Keys::Duel(deck) => deck.search(position, table, meter),
            Keys::General(_, weights) => general::search(position, team, weights, table, meter),
        }
    }
}

/// Counts a position that is so many `turns` into a search.
#[inline(always)]
fn enter(meter: &mut Meter, turns: u64) -> Result<(), SolveError> {
    meter.spend(1)?;
    meter.budget.check_scratch((turns * BYTES_A_TURN) as f64)
}
