//! The piles that a team wins, from one run of the retrograde engine or else pile by pile.

use std::ops::RangeInclusive;

use super::{Engine, Solver, Table, retrograde, search};
use crate::budget::{Budget, SolveError};
use crate::game::{Hand, HouseRules, MAX_VALUE, Pile, PileSet, Position, Seat, Team, laws};
use crate::job::Refusal;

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
        self.table_under(HouseRules::PLAIN, hands, team.into(), piles)
    }

    /// The table that a user asks for, if `rules` allow it. Without `piles`, it goes up to the sum of the cards.
    pub(crate) fn tabulate(
        &mut self,
        rules: HouseRules,
        hands: &[Hand],
        team: Team,
        piles: Option<RangeInclusive<u32>>,
    ) -> Result<Table, Refusal> {
        rules.check(hands)?;
        let piles =
            piles.map_or(1..=Hand::total(hands), |piles| (*piles.start()).into()..=(*piles.end()).into());
        if *piles.end() > MAX_VALUE.into() && shift_from_plain(rules, hands).is_none() {
            return Err(Refusal::input(format!(
                "under {rules} a table ends at 1,000,000,000 stones, and these cards come to more: choose the piles"
            )));
        }
        Ok(self.table_under(rules, hands, team, piles)?)
    }

    /// The `rules` suit the `hands`. Under `pass-on`, the table goes on past the sum of the cards.
    pub(crate) fn table_under(
        &mut self,
        rules: HouseRules,
        hands: &[Hand],
        team: Team,
        piles: RangeInclusive<u64>,
    ) -> Result<Table, SolveError> {
        let beyond =
            laws::long_game(rules, Seat::all(hands.len()).zip(hands)).map(|(_, seat)| team.contains(seat));
        let (first, last) = (*piles.start().max(&1), *piles.end());
        let last = if beyond.is_some() { last.min(Hand::total(hands)) } else { last };
        let is_naive = self.engine == Engine::Reference && last <= MAX_VALUE.into();
        let wins = match shift_from_plain(rules, hands).filter(|_| !is_naive) {
            Some(shift) => {
                let plain =
                    self.plain_wins(hands, team, (first - shift).max(1)..=last.saturating_sub(shift))?;
                // In a game of no stones, the first player has no card that fits.
                let empty = PileSet::from_iter(team.contains(Seat::SECOND).then_some(0..=0));
                plain.union(&empty).shifted_up(shift).within(first..=last)
            }
            None => self.pile_by_pile(rules, hands, team, first..=last)?,
        };
        Ok(Table { wins, beyond, piles: first..=last, rules })
    }

    fn plain_wins(
        &mut self,
        hands: &[Hand],
        team: Team,
        piles: RangeInclusive<u64>,
    ) -> Result<PileSet, SolveError> {
        if self.engine != Engine::Retrograde && *piles.end() <= MAX_VALUE.into() {
            let asked = (hands.to_vec(), piles.clone());
            let cost = move |budget: &Budget| cost(&asked.0, team, asked.1.clone(), budget);
            let each = |solver: &mut Self| solver.pile_by_pile(HouseRules::PLAIN, hands, team, piles.clone());
            if let Some(wins) = self.before_a_table(cost, each)? {
                return Ok(wins);
            }
        }
        self.search.forget();
        retrograde::winning_piles(hands, team, piles, &self.budget)
    }

    fn pile_by_pile(
        &mut self,
        rules: HouseRules,
        hands: &[Hand],
        team: Team,
        piles: RangeInclusive<u64>,
    ) -> Result<PileSet, SolveError> {
        let mut wins = PileSet::default();
        for stones in piles {
            self.budget.advance(STEPS_A_PILE)?;
            if self
                .can_force_win(&start(stones, hands).under(rules).expect("the rules suit the hands"), team)?
            {
                wins.push(stones..=stones);
            }
        }
        Ok(wins)
    }
}

/// How many stones fewer the plain game has that this one comes down to, if any does. Proved by `House.duel_as_plain`.
fn shift_from_plain(rules: HouseRules, hands: &[Hand]) -> Option<u64> {
    (rules.is_plain() || rules.keep_hands_apart() && hands.len() == 2)
        .then_some(rules.has(HouseRules::MISERE).into())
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
