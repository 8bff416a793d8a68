//! Puts questions about a listed game to the two solvers, whatever its states and values are.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::answer::{Answer, Kind};
use super::grid::Grid;
use super::retrograde::Solved;
use super::ruleset::Ruleset;
use super::store::Store;
use super::value::{Across, Combine, Lead};
use super::{Error, Game, Grundy, Turn, naive};
use crate::budget::{Budget, Meter, SolveError};
use crate::game::{InputError, Seat};

#[derive(Clone, Copy)]
pub(crate) enum Question {
    /// A chance that is not exact is in floating point.
    Value { kind: Kind, is_exact: bool },
    /// Those with which the first player wins alone.
    WinningMoves,
}

/// Answers one question for each position that it is given.
pub(crate) type Oracle<'a> = Box<dyn FnMut(&[u32]) -> Result<Answer, SolveError> + 'a>;

/// Which solver to use, for which positions, and what it may spend.
#[derive(Clone, Copy)]
pub(crate) struct Method<'a> {
    pub(crate) is_naive: bool,
    pub(crate) grid: &'a Grid,
    pub(crate) budget: &'a Budget,
}

/// Any [`Ruleset`], without its types.
pub(crate) trait Solvable: Send + Sync + RefUnwindSafe {
    fn admits(&self, grid: &Grid, is_exact: bool) -> Result<(), InputError>;

    /// The positions of the grid are best asked for in order.
    fn oracle(&self, question: Question, method: Method<'_>) -> Oracle<'_>;
}

impl<R: Ruleset> Solvable for R {
    fn admits(&self, grid: &Grid, is_exact: bool) -> Result<(), InputError> {
        self.check(grid, is_exact)
    }

    fn oracle(&self, question: Question, method: Method<'_>) -> Oracle<'_> {
        let mut oracle = oracle(self, question, method);
        // Going up from the empty pile, each state finds those after it solved, and none has to wait.
        let first = if method.is_naive { 0 } else { *method.grid.ranges[0].start() };
        let mut groundwork = 0..self.self_contained_piles().min(first);
        Box::new(move |position| {
            groundwork.try_for_each(|smaller| oracle(&[smaller]).map(drop))?;
            oracle(position)
        })
    }
}

fn oracle<'a, R: Ruleset>(rules: &'a R, question: Question, method: Method<'_>) -> Oracle<'a> {
    let first = Sides { rules, alone: Seat::FIRST };
    let Question::Value { kind, is_exact } = question else {
        let mut wins = first.solver(Some(Sides::keep_side), method);
        return Box::new(move |position| {
            let (start, mut labels) = (rules.start(position, Seat::FIRST), Vec::new());
            for (label, next) in rules.moves(&start) {
                if wins(&next)? == first.is_one_side(&start, &next) {
                    labels.push(label.to_string());
                }
            }
            Ok(Answer::moves(labels))
        });
    };
    match kind {
        Kind::Grundy => first.values(None, method, |Grundy(value)| Answer::Count(value)),
        Kind::Wins => first.values(Some(Sides::keep_side), method, Answer::Truth),
        Kind::Chance if is_exact => first.values(None, method, Answer::Chance),
        Kind::Chance => first.values(None, method, Answer::Approximation),
        Kind::Score => first.values(Some(Sides::score), method, |Lead(lead)| Answer::Score(Arc::new(lead))),
        Kind::Outcome => {
            let mut wins = first.solver(Some(Sides::keep_side), method);
            Box::new(move |position| {
                let mut wins_starting = |starter| wins(&rules.start(position, starter));
                Ok(Answer::Outcome(match (wins_starting(Seat::FIRST)?, wins_starting(Seat::SECOND)?) {
                    (true, false) => 'L',
                    (false, true) => 'R',
                    (true, true) => 'N',
                    (false, false) => 'P',
                }))
            })
        }
        Kind::Seat => {
            // Each seat has a table of its own. Of two, the second wins if the first does not.
            let asked = if rules.players() == 2 { 1 } else { rules.players() };
            let method = Method { budget: &method.budget.share(asked), ..method };
            let solver = |alone| (alone, Sides { rules, alone }.solver(Some(Sides::keep_side), method));
            let mut solvers = Vec::from_iter(Seat::all(asked).map(solver));
            Box::new(move |position| {
                for (alone, first_side_wins) in &mut solvers {
                    if first_side_wins(&rules.start(position, Seat::FIRST))? == (*alone == Seat::FIRST) {
                        return Ok(Answer::Seat(Some(*alone)));
                    }
                }
                Ok(Answer::Seat((asked == 1).then_some(Seat::SECOND)))
            })
        }
    }
}

/// A ruleset as a game of two sides: one player `alone`, and all the others.
struct Sides<'a, R> {
    rules: &'a R,
    alone: Seat,
}

impl<R> Clone for Sides<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Sides<'_, R> {}

impl<R: Ruleset> Game for Sides<'_, R> {
    type State = R::State;

    fn turn(&self, state: &R::State) -> Turn<R::State> {
        let states: Vec<_> = self.rules.moves(state).map(|(_, next)| next).collect();
        if !states.is_empty() {
            return Turn::Choose(states);
        }
        let follows_an_ally = |mover: Seat| {
            mover != self.alone && mover.onward(self.rules.players()).last() != Some(self.alone)
        };
        match self.rules.without_a_move(state) {
            Turn::Lost if self.rules.mover(state).is_some_and(follows_an_ally) => Turn::Won,
            ending => ending,
        }
    }
}

impl<'a, R: Ruleset> Sides<'a, R> {
    /// Whether the same side is to move in both.
    fn is_one_side(&self, state: &R::State, next: &R::State) -> bool {
        let movers = self.rules.mover(state).zip(self.rules.mover(next));
        movers.is_some_and(|(mover, next_mover)| (mover == self.alone) == (next_mover == self.alone))
    }

    fn keep_side(&self, state: &R::State, next: &R::State, wins: &mut bool) {
        *wins ^= self.is_one_side(state, next);
    }

    fn score(&self, state: &R::State, next: &R::State, Lead(lead): &mut Lead) {
        *lead =
            if self.is_one_side(state, next) { -&*lead } else { lead.clone() } - self.rules.gain(state, next);
    }

    /// The value of each state to the side that moves there.
    fn solver<V: Combine>(
        self,
        across: Across<Self, R::State, V>,
        Method { is_naive, grid, budget }: Method<'_>,
    ) -> impl FnMut(&R::State) -> Result<V, SolveError> + use<'a, R, V> {
        let mut table = Solved::new(match self.rules.numbering(*grid.ranges[0].end() as usize + 1) {
            Some(numbering) => Store::Numbered(Vec::new(), numbering),
            None => Store::Hashed(Default::default()),
        });
        let mut meter = Meter::new(budget.clone());
        move |state| {
            let value = match is_naive {
                true => naive::solve(&self, across, state, &mut meter, 0),
                false => table.solve(&self, across, state, &mut meter),
            };
            value.map_err(|error| match error {
                Error::GaveUp(limit) => limit,
                unsound => unreachable!("the {} game is unsound: {unsound}", R::ABOUT.name),
            })
        }
    }

    /// The oracle whose answer is the value of the state in which a position starts.
    fn values<V: Combine + 'a>(
        self,
        across: Across<Self, R::State, V>,
        method: Method<'_>,
        answer: fn(V) -> Answer,
    ) -> Oracle<'a> {
        let mut value = self.solver(across, method);
        Box::new(move |position| value(&self.rules.start(position, Seat::FIRST)).map(answer))
    }
}
