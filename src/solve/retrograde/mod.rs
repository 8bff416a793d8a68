//! Backward induction, from the last card that can be played up to the start, for all piles at once.
//!
//! [`duel`] is the tuned path for two players. [`general`] takes any number, and wide ranges of piles.
//! Both trade time for memory by taking the piles in [`strips`]. [`pool`] takes that house rule, at one pile.

mod census;
mod duel;
mod general;
mod kernel;
mod lattice;
mod piles;
mod pool;
mod question;
mod schedule;
mod strips;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use question::{Cost, Findings, Question};

use super::verdict::Verdict;
use crate::budget::{Budget, SolveError};
use crate::game::{Card, Hand, PileSet, Position, Seat, Team};

type Path = fn(&Question, Cost, &Budget) -> Result<Findings, SolveError>;

impl Question {
    /// The quickest path that fits in memory.
    fn plan(&self, budget: &Budget) -> Result<(Path, Cost), SolveError> {
        const SPARSE_FROM: u64 = 1024;
        // A full estimate is slow for large hands, and is no more use once no machine has the memory.
        if let hopeless @ 1e30.. = self.least_bytes() {
            return Err(budget.out_of_memory(hopeless, true));
        }
        let mut paths: Vec<(Path, Cost)> = Vec::new();
        if self.hands.len() == 2 && self.allies == 1 {
            paths.extend(duel::costs(self, budget)?.into_iter().map(|cost| (duel::run as Path, cost)));
        }
        if paths.is_empty() || self.top() - self.piles.start() >= SPARSE_FROM {
            paths.extend(general::costs(self, budget)?.into_iter().map(|cost| (general::run as Path, cost)));
        }
        paths.sort_by(|a, b| a.1.work.total_cmp(&b.1.work));
        let least = paths.iter().map(|(_, cost)| cost.bytes).fold(f64::INFINITY, f64::min);
        let fitting = paths.into_iter().find(|(_, cost)| budget.check_memory(cost.bytes).is_ok());
        fitting.ok_or_else(|| budget.out_of_memory(least, false))
    }

    fn cost(&self, budget: &Budget) -> Option<f64> {
        budget.check_memory(self.least_bytes()).ok()?;
        self.plan(budget).ok().map(|(_, cost)| cost.work)
    }

    fn answer(&self, budget: &Budget) -> Result<Findings, SolveError> {
        const WORTH_THREADS: f64 = 2e6;
        let (path, cost) = self.plan(budget)?;
        let threads = if cost.work > WORTH_THREADS { budget.threads } else { Some(1) };
        path(self, cost, &Budget { threads, ..budget.clone() })
    }
}

/// The rough nanoseconds that [`decide`] takes, or `None` if it would decline.
pub(super) fn cost(position: &Position, team: Team, budget: &Budget) -> Option<f64> {
    if position.is_over() {
        return Some(0.0);
    }
    if position.rules().is_plain() {
        Question::about(position, team).cost(budget)
    } else {
        pool::cost(position, budget)
    }
}

/// The same for [`winning_piles`], which are not empty.
pub(super) fn table_cost(
    hands: &[Hand],
    team: Team,
    piles: RangeInclusive<u64>,
    budget: &Budget,
) -> Option<f64> {
    Question::of_table(hands, team, piles).cost(budget)
}

/// Decides a game that is not over.
pub(super) fn decide(position: &Position, team: Team, budget: &Budget) -> Result<Verdict, SolveError> {
    let (mover_wins, winning_moves) = if position.rules().is_plain() {
        let question = Question::about(position, team);
        let Findings { wins, moves } = question.answer(budget)?;
        (wins.contains(question.top()), moves.into_iter().flat_map(Card::new).collect())
    } else {
        pool::winning_moves(position, budget).map(|moves| (!moves.is_empty(), moves))?
    };
    let mover_is_member = position.mover().is_some_and(|mover| team.contains(mover));
    Ok(Verdict { team_wins: mover_wins == mover_is_member, winning_moves, has_every_move: true })
}

pub(super) fn winning_piles(
    hands: &[Hand],
    team: Team,
    piles: RangeInclusive<u64>,
    budget: &Budget,
) -> Result<PileSet, SolveError> {
    if piles.is_empty() {
        return Ok(PileSet::default());
    }
    let wins = Question::of_table(hands, team, piles.clone()).answer(budget)?.wins;
    Ok(if team.contains(Seat::FIRST) { wins } else { wins.complement().within(piles) })
}
