//! A strategy spelled out to some depth: the key move, each defence, its answer, and so on.

use super::Strategy;
use crate::budget::{Budget, SolveError};
use crate::game::{Card, Position, Team};
use crate::solve::Solver;

/// How far to follow a strategy.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// The most turns of the losing side on any line.
    pub(crate) depth: usize,
    /// A further turn is added only if the tree then has at most this many defences.
    pub(crate) defences: usize,
}

/// The memory of trees and their text. They get a third of the budget, since the solver's tables may fill the rest.
pub(crate) struct Account {
    pub(super) budget: Budget,
    pub(super) bytes: usize,
}

impl Account {
    pub(crate) fn add(&mut self, bytes: usize) -> Result<(), SolveError> {
        self.bytes += bytes;
        self.budget.check().and_then(|()| self.budget.check_scratch(3.0 * self.bytes as f64))
    }

    /// Adds a line to `text`.
    pub(crate) fn write(&mut self, text: &mut String, line: &str) -> Result<(), SolveError> {
        text.extend([line, "\n"]);
        self.add(line.len())
    }
}

pub(crate) struct Play {
    pub(crate) card: Card,
    pub(crate) after: Position,
}

/// A defence (except at the root), then the winners' moves until a loser is to play again.
pub(crate) struct Branch {
    pub(crate) before: Position,
    pub(crate) plays: Vec<Play>,
    /// The branches for the next defences. Empty at the end of the game or of the tree.
    pub(crate) children: std::ops::Range<usize>,
}

pub(crate) struct Tree {
    pub(crate) winners: Team,
    /// The root is first.
    pub(crate) branches: Vec<Branch>,
    /// The turns of the losing side that were followed.
    pub(crate) depth: usize,
}

impl Branch {
    pub(crate) fn end(&self) -> &Position {
        self.plays.last().map_or(&self.before, |play| &play.after)
    }

    /// Each play, with the position before it.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (&Position, &Play)> {
        std::iter::once(&self.before).chain(self.plays.iter().map(|play| &play.after)).zip(&self.plays)
    }
}

/// The losers' choices. Every overdraw comes to the same, so the smallest stands for all.
fn defences(position: &Position) -> impl Iterator<Item = Card> + '_ {
    let fits = |card: &Card| card.fits(position.pile());
    position.moves().filter(fits).chain(position.moves().find(move |card| !fits(card)))
}

impl Tree {
    /// The strategy of `team` or of the rest, whichever wins. It is added to `account`.
    pub(super) fn grow(
        solver: &mut Solver,
        start: &Position,
        team: Team,
        extent: Extent,
        account: &mut Account,
    ) -> Result<Self, SolveError> {
        let strategy = &mut Strategy::of_winning_side(solver, start, team)?;
        let mut branches = vec![branch(strategy, start, None, account)?];
        let (mut frontier, mut depth) = (0..1, 0);
        while depth < extent.depth {
            let mut more = 0;
            for branch in &branches[frontier.clone()] {
                account.budget.check()?;
                more += defences(branch.end()).count();
            }
            if more == 0 || (depth > 0 && branches.len() - 1 + more > extent.defences) {
                break;
            }
            for parent in frontier.clone() {
                let (position, first_child) = (branches[parent].end().clone(), branches.len());
                for card in defences(&position) {
                    branches.push(branch(strategy, &position, Some(card), account)?);
                }
                branches[parent].children = first_child..branches.len();
            }
            (frontier, depth) = (frontier.end..branches.len(), depth + 1);
        }
        Ok(Self { winners: strategy.winners, branches, depth })
    }

    /// Whether every line was followed to the end of the game.
    pub(crate) fn is_complete(&self) -> bool {
        self.branches.iter().all(|branch| branch.end().is_over() || !branch.children.is_empty())
    }
}

fn branch(
    strategy: &mut Strategy<'_>,
    before: &Position,
    defence: Option<Card>,
    account: &mut Account,
) -> Result<Branch, SolveError> {
    let first = defence.and_then(|card| Some(Play { card, after: before.play(card).ok()? }));
    let mut branch = Branch { before: before.clone(), plays: first.into_iter().collect(), children: 0..0 };
    // A play has a position, the hand that it changed, and its share of the branch.
    let bytes = 400 + before.hands().iter().map(|hand| size_of_val(hand.cards())).max().unwrap_or(0);
    account.add(bytes)?;
    while let Some((card, after)) = strategy.key_move(branch.end())? {
        account.add(bytes)?;
        branch.plays.push(Play { card, after });
    }
    Ok(branch)
}
