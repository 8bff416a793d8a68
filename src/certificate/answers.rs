//! Verified answers: the solver proposes, and the [`Notary`] decides.

use super::duel::start::Start;
use super::notary::{Notary, Prover};
use super::prove::adviser;
use super::{Claim, Order, ProveError, Verdict, Version, write};
use crate::budget::{Budget, SolveError};
#[cfg(feature = "verified")]
use crate::game::Seat;
use crate::game::{Card, Position, Team};
#[cfg(feature = "verified")]
use crate::solve::Answer;
use crate::solve::Solver;
use crate::strategy::{Puzzle, Solution};

/// Writes certificates with the advice of one solver, which keeps what it learns.
pub(crate) struct Advised {
    pub(crate) adviser: Solver,
    /// The other half of the memory, for a proof and then for its check.
    budget: Budget,
}

impl Advised {
    pub(crate) fn within(limits: &Solver) -> Self {
        Self { adviser: adviser(limits), budget: limits.with_share(2).budget().clone() }
    }
}

impl Prover for Advised {
    fn suggest(&mut self, position: &Position, side: Team) -> Result<Option<Card>, SolveError> {
        self.adviser.winning_move(position, side)
    }

    fn certify(&mut self, start: &Position, played: &[Card], side: Team) -> Result<Vec<u8>, SolveError> {
        let order = Order { version: Some(Version::Lemmas), ..Order::default() };
        let mut puzzle = Puzzle { team: Some(side), ..Puzzle::played(start, played) };
        if !start.rules().is_plain() {
            let simplified = puzzle.position.simplified().into_owned();
            if !simplified.rules().is_plain() || Start::of(&simplified, side).is_none() {
                // With no strategy of the plain game to follow, the checker searches for itself.
                let verdict = Verdict::find(&puzzle.position, puzzle.team, &mut self.adviser)?;
                let claim =
                    Claim { start: puzzle.start, played: puzzle.played, position: puzzle.position, verdict };
                return Ok(write::header(Version::Teams, &claim));
            }
            puzzle.position = simplified;
        }
        match order.write(&puzzle, &self.budget, &mut self.adviser) {
            Ok((_, file)) => Ok(file),
            Err(ProveError::GaveUp(limit)) => Err(limit),
            Err(_) => Err(SolveError::NotAccepted),
        }
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }
}

impl Solution {
    /// As [`Self::find`], from certificates that the proved checker accepts.
    pub(crate) fn verify(puzzle: &Puzzle, every_move: bool, limits: &Solver) -> Result<Self, SolveError> {
        let mut prover = Advised::within(limits);
        let findings = Notary::of(puzzle, &mut prover)?.findings(every_move)?;
        Ok(Self::of(puzzle, findings, every_move, prover.adviser.engine_for(&puzzle.position)).verified())
    }
}

#[cfg(feature = "verified")]
impl Solver {
    /// As [`solve`](Self::solve), but the checker that is proved in Lean has accepted certificates of the winner and
    /// of the winning card. A game that is over needs none, and is answered by the rules.
    ///
    /// ```
    /// let answer = cardnim::Solver::new().solve_verified(&"10 1..5 1..5".parse()?)?;
    /// assert_eq!(answer.winning_move.map(|card| card.get()), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the time or memory limit, or if the checker does not accept the answer.
    pub fn solve_verified(&mut self, position: &Position) -> Result<Answer, SolveError> {
        if position.is_over() {
            return self.solve(position);
        }
        let mut prover = Advised::within(self);
        let found = Notary::of(&afresh(position, None), &mut prover)?.findings(false)?;
        let winner = found.winner.and_then(|seat| position.still_in().nth(seat.index()));
        Ok(Answer {
            winner,
            winning_move: found.moves.first().copied(),
            engine: prover.adviser.engine_for(position),
        })
    }

    /// As [`winning_moves`](Self::winning_moves), but the proved checker has accepted certificates that these cards
    /// win and that the others lose. The mover's side can force a win exactly if there are any.
    ///
    /// # Errors
    /// At the time or memory limit, or if the checker does not accept the answer.
    pub fn winning_moves_verified(
        &mut self,
        position: &Position,
        team: impl Into<Team>,
    ) -> Result<Vec<Card>, SolveError> {
        if position.is_over() {
            return Ok(Vec::new());
        }
        let puzzle = afresh(position, Some(team.into()));
        Notary::of(&puzzle, &mut Advised::within(self))?.winning_moves(puzzle.team_or_mover())
    }
}

/// A certificate is about a game from its start, so the players who are in take new seats, from the mover on.
#[cfg(feature = "verified")]
fn afresh(position: &Position, team: Option<Team>) -> Puzzle {
    let hands = position.still_in().map(|seat| position.hand(seat).clone());
    let start = Position::new(position.pile(), hands).and_then(|start| start.under(position.rules()));
    let start = start.expect("the game goes on");
    let seats = || Seat::all(start.players()).zip(position.still_in());
    let team = team.map(|team| seats().filter(|&(_, old)| team.contains(old)).map(|(new, _)| new).collect());
    Puzzle { team, ..Puzzle::of(&start) }
}
