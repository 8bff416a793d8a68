//! Proof search, for positions too large to tabulate. `docs/engines.md` explains it, and [`tuning`] lists its techniques.
//!
//! [`duel`] takes two players. [`general`] takes more, and the few hands that are too large for the other.
//! [`house`] takes the house rules that do not come down to the plain game.

mod bits;
mod cache;
mod counters;
mod duel;
mod general;
mod house;
mod sets;
mod size;
#[cfg(test)]
mod technique_tests;
#[cfg(test)]
mod tests;
mod tuning;
mod worker;

use std::fmt;
use std::sync::Arc;

use cache::Cache;
use counters::Techniques;
pub use counters::Uses;
pub(crate) use duel::Lemmas;
use duel::{Deal, Duels};
use general::Weights;
use house::House;
use size::rivals;
pub(super) use size::work;
pub use tuning::Technique;
use tuning::{MEMORY_IN_USE, MEMORY_NOT_IN_USE};

use super::advice::Client;
use super::verdict::Verdict;
use crate::budget::{Budget, SolveError};
use crate::game::laws::{self, Mirror};
use crate::game::{Card, Hand, Pile, Position, Team};

/// The engine, with what it has learnt from earlier questions.
#[derive(Default)]
pub(super) struct Search {
    techniques: Techniques,
    duels: Duels,
    /// The general path's table, and what its keys are made of.
    general: Option<(Cache, Weights)>,
    house: House,
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}

impl Search {
    pub(super) fn without(off: &[Technique]) -> Self {
        Self { techniques: Techniques::without(off), ..Self::default() }
    }

    pub(super) fn uses(&self, technique: Technique) -> Uses {
        self.techniques.uses(technique)
    }

    /// Decides a game that is not over, with a winning move if the mover's side has one.
    pub(super) fn decide(
        &mut self,
        position: &Position,
        team: Team,
        budget: &Budget,
    ) -> Result<Verdict, SolveError> {
        let found = self.winning_card(position, team, budget)?;
        let mover_is_member = position.mover().is_some_and(|mover| team.contains(mover));
        Ok(Verdict {
            team_wins: found.is_some() == mover_is_member,
            winning_moves: found.into_iter().flat_map(Card::new).collect(),
            has_every_move: false,
        })
    }

    /// Serves `client`, unless the hands are too large for the two-player search.
    pub(super) fn advise(
        &mut self,
        pile: Pile,
        hands: &[Hand; 2],
        budget: &Budget,
        client: &mut Client<'_>,
    ) -> bool {
        let Some(deal) = Deal::new(pile, hands) else { return false };
        self.make_room(Some(&deal), budget);
        self.duels.advise(&deal, budget, &self.techniques, client);
        true
    }

    /// What the prover has shown, if anything.
    pub(super) fn lemmas(&self) -> Option<Arc<Lemmas>> {
        (!self.duels.lemmas.is_empty()).then(|| Arc::clone(&self.duels.lemmas))
    }

    /// Gives back the memory, for another engine to use.
    pub(super) fn forget(&mut self) {
        (self.duels, self.general, self.house) = Default::default();
    }

    fn winning_card(
        &mut self,
        position: &Position,
        team: Team,
        budget: &Budget,
    ) -> Result<Option<u32>, SolveError> {
        if !position.rules().is_plain() {
            let mut house = std::mem::take(&mut self.house);
            self.make_room(None, budget);
            let found = house.winning_card(position, team, budget);
            self.house = house;
            return found;
        }
        if let Some(hands) = rivals(position, team) {
            let [mine, theirs] = &hands;
            if let Some(wins) = laws::exhaustion(position.pile(), mine, theirs) {
                return Ok(mine.cards().last().filter(|_| wins).map(|card| card.get()));
            }
            if let Some(deal) = Deal::new(position.pile(), &hands) {
                self.make_room(Some(&deal), budget);
                return self.duels.winning_card(&deal, budget, &self.techniques);
            }
            if is_mirrored(position, team) {
                return Ok(None);
            }
            for (card, next) in position.successors().rev() {
                budget.check()?;
                if is_mirrored(&next, team) {
                    return Ok(Some(card.get()));
                }
            }
        }
        let hands = position.hands();
        let kept = self.general.take().filter(|(_, weights)| weights.suit(hands));
        self.make_room(None, budget);
        let (table, weights) = &*self
            .general
            .insert(kept.unwrap_or_else(|| (Cache::new(budget, MEMORY_IN_USE), Weights::new(hands))));
        let counts = weights.counts(hands).expect("the weights were made for these cards, or for more");
        worker::run(budget, &self.techniques, |worker| {
            general::search(position, team, (weights, &counts), table, worker)
        })
    }

    /// Drops the tables that do not serve `deal`, if they hold more than their part of the budget.
    fn make_room(&mut self, deal: Option<&Deal>, budget: &Budget) {
        let general = self.general.as_ref().map_or(0, |(table, _)| table.bytes());
        let bytes = self.duels.bytes_beside(deal) + general + self.house.bytes();
        if budget.check_memory(bytes as f64 / MEMORY_NOT_IN_USE).is_err() {
            self.duels.forget_beside(deal);
            (self.general, self.house) = Default::default();
        }
    }
}

/// Whether a mirror says that the mover loses, for hands of any size.
fn is_mirrored(position: &Position, team: Team) -> bool {
    let Some([mine, theirs]) = rivals(position, team) else { return false };
    // Whichever law holds, a card that is neither the lowest nor the highest has a partner.
    let Some(middle) = mine.cards().get(mine.len() / 2) else { return false };
    theirs.distinct().map(|partner| middle.get() + partner.get()).any(|total| {
        Mirror::ALL.iter().any(|law| law.holds(position.pile(), mine.cards(), theirs.cards(), total))
    })
}
