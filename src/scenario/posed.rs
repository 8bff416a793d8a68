//! New scenarios about a range of piles or a related game, answered as `check --update` would answer them.

use std::ops::RangeInclusive;

use super::card_nim::CardNim;
use super::claim::Fact;
use super::model::{Scenario, Setup};
use super::related::Related;
use super::update::{fill::questions, truths};
use crate::game::{Names, Team};
use crate::job::Refusal;
use crate::solve::Solver;
use crate::strategy::Puzzle;
use crate::text::grouped;
use crate::variant::{Grid, Rules};

const MOST_VALUES: u32 = 100_000;

impl Scenario {
    /// States which of these `piles` the first player, or the team, wins with the hands that `puzzle` starts with.
    pub(crate) fn of_piles(
        heading: (&str, Vec<String>),
        piles: RangeInclusive<u32>,
        Puzzle { start, names, team, .. }: &Puzzle,
        solver: &Solver,
    ) -> Result<Self, Refusal> {
        let game = Setup::CardNim(CardNim::at(piles, start, names.clone()));
        Self::new(heading, game, Vec::new()).filled(*team, solver)
    }

    /// States the value of each position of a related game, and the winning moves of a lone one.
    pub(crate) fn of_related(
        heading: (&str, Vec<String>),
        (rules, grid): (Rules, Grid),
        solver: &Solver,
    ) -> Result<Self, Refusal> {
        if grid.len() > MOST_VALUES {
            let (values, most) = (grouped(grid.len()), grouped(MOST_VALUES));
            return Err(Refusal::input(format!("a scenario of {values} values is over the limit of {most}")));
        }
        let game = Setup::Related(Related { names: Names::standard(rules.made.players), rules, grid });
        Self::new(heading, game, Vec::new()).filled(None, solver)
    }

    fn filled(mut self, team: Option<Team>, limits: &Solver) -> Result<Self, Refusal> {
        let mut claim = questions(&self);
        claim.team = team;
        if claim.facts[0].key == "value" && self.game.claim_keys().contains(&"winning_moves") {
            claim.facts.push(Fact { key: "winning_moves", ..claim.facts[0].clone() });
        }
        let (game, mut solver) = (self.game.subject(), limits.with_share(1));
        for index in 0..claim.facts.len() {
            let found = truths(game, &claim, &claim.facts[index], &mut solver)?;
            claim.facts[index].expected = found.map_err(Refusal::input)?;
        }
        self.claims.push(claim);
        match Self::parse(&self.to_string()) {
            Ok(_) => Ok(self),
            Err(fault) => Err(Refusal::input(format!(
                "narrow the range, as the scenario would not read back: {}",
                fault.cause()
            ))),
        }
    }
}
