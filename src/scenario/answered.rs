//! Between positions and scenarios, for the commands that make one of the other.

use super::card_nim::CardNim;
use super::claim::{Claim, Fact, Truth};
use super::model::{Scenario, Setup};
use crate::budget::SolveError;
use crate::game::names::Names;
use crate::game::replay::Step;
use crate::game::{Card, Position, Team};
use crate::solve::Solver;
use crate::variant::answer::Answer;

impl Scenario {
    /// A scenario that states who wins, and with which moves, once the legal cards `played` follow `start`.
    pub(crate) fn answered(
        (name, tags): (&str, Vec<String>),
        (start, played): (&Position, &[Card]),
        names: &Names,
        team: Option<Team>,
        solver: &mut Solver,
    ) -> Result<Self, SolveError> {
        let stones = start.pile().get();
        let game = CardNim { stones: stones..=stones, hands: start.hands().to_vec(), names: names.clone() };
        let after = played.iter().map(|&card| Step { player: None, card }).collect();
        let mut claim = Claim { after, team, ..Claim::default() };
        let position = game.position(&claim, stones);
        let mut truths = vec![("winner", Truth::Player(solver.winner(&position)?))];
        if let Some(team) = team {
            truths.push(("team_wins", Truth::Plain(Answer::Truth(solver.can_force_win(&position, team)?))));
        }
        truths.push((
            "winning_moves",
            Truth::Cards(solver.winning_moves(&position, claim.team_at(&position))?),
        ));
        claim.facts.extend(truths.into_iter().map(|(key, truth)| Fact {
            line: 1,
            key,
            expected: vec![truth],
        }));
        let (name, game) = (name.to_owned(), Setup::CardNim(game));
        Ok(Self { line: 1, name, source: None, description: None, tags, game, claims: vec![claim] })
    }

    /// For each pile that tells something, the start and where each claim's `after` leads. A related game has none.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let game = if let Setup::CardNim(game) = &self.game { Some(game) } else { None };
        let piles = game.into_iter().flat_map(|game| game.telling_piles().map(move |stones| (game, stones)));
        piles.flat_map(|(game, stones)| {
            let played = self.claims.iter().filter(|claim| !claim.after.is_empty());
            let reached = played.filter_map(move |claim| Some(game.reach(claim, stones).ok()?.0));
            std::iter::once(game.start(stones)).chain(reached)
        })
    }
}
