//! The piles that a team wins, from one run of the retrograde engine or else pile by pile.

use std::ops::RangeInclusive;

use super::{Engine, Solver, Table, retrograde, search};
use crate::budget::{Budget, SolveError};
use crate::game::{Hand, MAX_VALUE, Pile, PileSet, Position, Seat, Team, laws};

/// What setting up one question counts as.
const STEPS_A_PILE: u64 = 200;
/// Where no table fits, and the search looks to take more nanoseconds than the first, it gets only the second.
const HOPELESS: [f64; 2] = [1e12, 1e9];

impl Solver {
    /// Which of `piles` are wins for `team` in a game that starts with `hands`.
    ///
    /// ```
    /// use cardnim::{Hand, Seat, Solver};
    ///
    /// let hand: Hand = "1..3".parse()?;
    /// let table = Solver::new().table(&[hand.clone(), hand], Seat::FIRST, 1..=u64::MAX)?;
    /// assert_eq!(table.winning_piles().flatten().collect::<Vec<_>>(), [1, 2, 3, 6, 7, 11]);
    /// assert!(!table.beyond());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Only the retrograde engine takes piles above 1,000,000,000, so it makes any table that has them.
    ///
    /// # Errors
    /// At the time or memory limit.
    ///
    /// # Panics
    /// If there are not 2 to 8 hands.
    pub fn table(
        &mut self,
        hands: &[Hand],
        team: impl Into<Team>,
        piles: RangeInclusive<u64>,
    ) -> Result<Table, SolveError> {
        Position::check_player_count(hands.len()).expect("a table needs 2 to 8 hands");
        let team = team.into();
        let all_cards: u64 = hands.iter().map(Hand::sum).sum();
        let piles = *piles.start().max(&1)..=all_cards.min(*piles.end());
        let mut wins = None;
        if self.engine != Engine::Retrograde && *piles.end() <= MAX_VALUE.into() {
            let asked = (hands.to_vec(), piles.clone());
            let cost = move |budget: &Budget| cost(&asked.0, team, asked.1.clone(), budget);
            wins = self.before_a_table(cost, |solver| solver.pile_by_pile(hands, team, piles.clone()))?;
        }
        let outlasts = laws::last_to_run_out(Seat::all(hands.len()).zip(hands));
        let beyond = outlasts.is_some_and(|seat| team.contains(seat));
        let Some(wins) = wins else {
            self.search.forget();
            return Ok(Table { wins: retrograde::winning_piles(hands, team, piles, &self.budget)?, beyond });
        };
        Ok(Table { wins, beyond })
    }

    fn pile_by_pile(
        &mut self,
        hands: &[Hand],
        team: Team,
        piles: RangeInclusive<u64>,
    ) -> Result<PileSet, SolveError> {
        let mut wins = PileSet::default();
        for stones in piles {
            self.budget.advance(STEPS_A_PILE)?;
            if self.can_force_win(&start(stones, hands), team)? {
                wins.push(stones..=stones);
            }
        }
        Ok(wins)
    }
}

fn start(stones: u64, hands: &[Hand]) -> Position {
    let pile = Pile::new(stones as u32).expect("the piles are within the limits");
    Position::new(pile, hands.to_vec()).expect("the players have been counted")
}

/// The retrograde engine's, or a short while before it is left to decline.
fn cost(hands: &[Hand], team: Team, piles: RangeInclusive<u64>, budget: &Budget) -> Option<f64> {
    let by_search = search::work(&start(*piles.end(), hands), team)
        + search::work(&start(*piles.start(), hands), team) * (piles.end() - piles.start()) as f64;
    retrograde::table_cost(hands, team, piles, budget).or((by_search > HOPELESS[0]).then_some(HOPELESS[1]))
}
