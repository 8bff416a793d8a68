//! Card Nim as the subject of a verified check: each fact comes from the [`Notary`], and none from an engine.

use super::ScenarioError;
use super::card_nim::{CardNim, by_the_rules};
use super::claim::{Claim, Fact, Truth};
use super::subject::{Subject, Witness};
use crate::budget::{Budget, SolveError};
use crate::certificate::answers::Advised;
use crate::certificate::notary::Notary;
use crate::game::{Names, PileSet};
use crate::solve::{Engine, Solver};
use crate::strategy::Puzzle;
use crate::variant::Answer;

pub(super) struct Notarized<'a>(pub(super) &'a CardNim);

impl Notarized<'_> {
    fn truth(
        &self,
        claim: &Claim,
        fact: &Fact,
        stones: u32,
        prover: &mut Advised,
    ) -> Result<Truth, SolveError> {
        let (_, played) = self.0.reach(claim, stones).expect("`after` is legal at every pile");
        let puzzle = Puzzle::played(&self.0.start(stones), &played);
        let (mut notary, team) = (Notary::of(&puzzle, prover)?, claim.team_at(&puzzle.position));
        Ok(match (fact.key, &fact.expected[0]) {
            ("winner", _) => Truth::Player(notary.winner()?),
            ("team_wins", _) => Truth::Plain(Answer::Truth(notary.wins(None, team)?)),
            ("winning_moves", _) => Truth::Cards(notary.winning_moves(team)?),
            ("wins_with", Truth::Cards(cards)) => Truth::Cards(notary.those_that_win(cards, team)?),
            // The notary has had the position confirmed.
            (key, _) => by_the_rules(key, &puzzle.position),
        })
    }

    fn winning_piles(&self, claim: &Claim, prover: &mut Advised) -> Result<PileSet, SolveError> {
        let (mut wins, mut piles) = (PileSet::default(), self.0.telling_piles().peekable());
        while let Some(stones) = piles.next() {
            if Notary::of(&Puzzle::of(&self.0.start(stones)), prover)?.wins(None, claim.team_or_first())? {
                wins.push(stones.into()..=piles.peek().map_or(stones, |next| next - 1).into());
            }
        }
        Ok(wins)
    }
}

impl Subject for Notarized<'_> {
    fn names(&self) -> &Names {
        self.0.names()
    }

    fn fault(&self, claims: &[Claim], budget: &Budget) -> Result<Option<ScenarioError>, SolveError> {
        self.0.fault(claims, budget)
    }

    /// One is enough, since it only advises.
    fn solvers(&self, _: &[Claim], chosen: Engine, budget: &Budget) -> Vec<Solver> {
        vec![Solver::with_budget(self.0.engine_for(chosen).as_adviser(), budget.clone())]
    }

    fn starts(&self, fact: &Fact) -> Box<dyn Iterator<Item = u32>> {
        self.0.starts(fact)
    }

    fn place(&self, fact: &Fact, stones: u32) -> String {
        self.0.place(fact, stones)
    }

    fn witness<'a>(&'a self, claim: &'a Claim, fact: &'a Fact, limits: &'a mut Solver) -> Witness<'a> {
        let mut prover = Advised::within(limits);
        Box::new(move |stones| match fact.key {
            "winning_piles" => self.winning_piles(claim, &mut prover).map(Truth::Piles),
            _ => self.truth(claim, fact, stones, &mut prover),
        })
    }

    fn refute(&self, claim: &Claim, fact: &Fact, found: (u32, &Truth), solver: &mut Solver) -> Vec<String> {
        self.0.refute(claim, fact, found, solver)
    }

    fn is_light(&self, claims: &[Claim], budget: &Budget) -> bool {
        self.0.is_light(claims, budget)
    }
}
