//! Puts questions about a listed game to the two solvers, whatever its states and values are.

use std::sync::Arc;

use dashu_ratio::RBig;

use super::answer::{Answer, Kind};
use super::graph::Graph;
use super::grid::Grid;
use super::ruleset::Ruleset;
use super::sides::Sides;
use super::store::{Keeps, Store};
use super::value::{Lead, Successor, Value};
use super::{Chance, Error, Grundy, naive, retrograde};
use crate::budget::{Budget, Meter, SolveError};
use crate::game::{InputError, Seat};

/// What is asked of each position, and of which solver.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) kind: Kind,
    /// A chance that is not exact is in floating point.
    pub(crate) is_exact: bool,
    pub(crate) is_naive: bool,
}

/// Answers one question. It keeps what it learns, so positions are best given in order.
pub(super) trait Oracle {
    fn value(&mut self, position: &[u32], meter: &mut Meter) -> Result<Answer, SolveError>;

    /// The labels of the moves with which the starter wins alone, or gets the best score or chance.
    fn best_moves(&mut self, position: &[u32], meter: &mut Meter) -> Result<Vec<String>, SolveError>;

    /// The memory of its tables.
    fn bytes(&self) -> usize;
}

/// Any [`Ruleset`], without its types.
pub(super) trait Solvable: Send + Sync {
    fn admits(&self, grid: &Grid, is_exact: bool) -> Result<(), InputError>;

    fn piles_in_order(&self) -> u32;

    /// For positions whose numbers are at most those of `top`.
    fn oracle(
        &self,
        question: Question,
        top: &[u32],
        budget: &Budget,
    ) -> Result<Box<dyn Oracle + '_>, SolveError>;
}

impl<R: Ruleset> Solvable for R {
    fn admits(&self, grid: &Grid, is_exact: bool) -> Result<(), InputError> {
        self.check(grid, is_exact)
    }

    fn piles_in_order(&self) -> u32 {
        self.self_contained_piles()
    }

    fn oracle(
        &self,
        question: Question,
        top: &[u32],
        budget: &Budget,
    ) -> Result<Box<dyn Oracle + '_>, SolveError> {
        // The constant conditions keep each game from being compiled for values that it never has.
        if const { matches!(R::ABOUT.kinds[0], Kind::Chance) } {
            match question.is_exact {
                true => {
                    oracle::<R, Chance, Chance>(self, question, top, budget, |_, exact| Answer::Chance(exact))
                }
                false => {
                    oracle::<R, f64, f64>(self, question, top, budget, |_, near| Answer::Approximation(near))
                }
            }
        } else if const { matches!(R::ABOUT.kinds[0], Kind::Score) } {
            oracle::<R, Lead, Lead>(self, question, top, budget, |rules, Lead(parts)| {
                Answer::Score(Arc::new(RBig::from_parts(parts.into(), rules.parts_of_a_point().into())))
            })
        } else if const { matches!(R::ABOUT.kinds[0], Kind::Grundy) } && question.kind == Kind::Grundy {
            oracle::<R, Grundy, Successor>(self, question, top, budget, |_, Grundy(value)| {
                Answer::Count(value)
            })
        } else {
            oracle::<R, bool, bool>(self, question, top, budget, |_, wins| Answer::Truth(wins))
        }
    }
}

fn oracle<'a, R: Ruleset, V: Value + 'static, K: Keeps<V> + 'static>(
    rules: &'a R,
    question: Question,
    top: &[u32],
    budget: &Budget,
    answer: fn(&R, V) -> Answer,
) -> Result<Box<dyn Oracle + 'a>, SolveError> {
    // Of two players, the second wins if the first does not.
    let seats = if question.kind == Kind::Seat && rules.players() > 2 { rules.players() } else { 1 };
    let numbering = || rules.numbering(top).filter(|_| !question.is_naive);
    let needed = match numbering() {
        Some(numbering) if numbering.is_filled => numbering.bytes::<K>(),
        _ if question.is_naive => 0.0,
        _ => rules.least_states(top) * size_of::<(R::State, K)>() as f64,
    };
    match budget.check_memory(needed).err() {
        Some(too_large) if V::SETTLING.is_none() => Err(too_large),
        too_large => {
            let stores = (0..seats).map(|_| Store::<_, K, _>::new(numbering(), budget)).collect();
            Ok(Box::new(Tables { rules, question, stores, answer, too_large }))
        }
    }
}

struct Tables<'a, R: Ruleset, V, K, F> {
    rules: &'a R,
    question: Question,
    /// One for each seat that may have to play alone.
    stores: Vec<Store<R::State, K, F>>,
    answer: fn(&R, V) -> Answer,
    /// Why not all the states fit. A search for a win may need few of them, so it gets a step for each byte.
    too_large: Option<SolveError>,
}

impl<R: Ruleset, V: Value, K: Keeps<V>, F: Fn(&R::State) -> usize> Tables<'_, R, V, K, F> {
    /// The value of `state` to the side that moves there.
    fn solve(&mut self, alone: Seat, state: R::State, meter: &mut Meter) -> Result<V, SolveError> {
        let game = Sides { rules: self.rules, alone };
        let others = self.bytes() - self.stores[alone.index()].bytes();
        let (held, steps) = (meter.budget.held, meter.budget.steps);
        let trial = self.too_large.map(|_| meter.budget.memory());
        (meter.budget.held, meter.budget.steps) =
            (held + others as u64, steps.into_iter().chain(trial).min());
        let value = match self.question.is_naive {
            true => naive::solve(&game, &state, meter, 0),
            false => retrograde::solve(&game, &state, &mut self.stores[alone.index()], meter),
        };
        (meter.budget.held, meter.budget.steps) = (held, steps);
        value.map_err(|error| match error {
            Error::GaveUp(limit) => self.too_large.filter(|_| trial < Some(meter.steps)).unwrap_or(limit),
            unsound => unreachable!("the {} game is unsound: {unsound}", R::ABOUT.name),
        })
    }

    fn starter_wins(&mut self, alone: Seat, start: R::State, meter: &mut Meter) -> Result<bool, SolveError> {
        Ok((self.answer)(self.rules, self.solve(alone, start, meter)?) == Answer::Truth(true))
    }
}

impl<R: Ruleset, V: Value, K: Keeps<V>, F: Fn(&R::State) -> usize> Oracle for Tables<'_, R, V, K, F> {
    fn value(&mut self, position: &[u32], meter: &mut Meter) -> Result<Answer, SolveError> {
        let start = self.rules.start(position, Seat::FIRST);
        match self.question.kind {
            Kind::Outcome => {
                let left = self.starter_wins(Seat::FIRST, start, meter)?;
                let right =
                    self.starter_wins(Seat::FIRST, self.rules.start(position, Seat::SECOND), meter)?;
                Ok(Answer::Outcome([['P', 'R'], ['L', 'N']][usize::from(left)][usize::from(right)]))
            }
            Kind::Seat => {
                for alone in Seat::all(self.stores.len()) {
                    if self.starter_wins(alone, start, meter)? == (alone == Seat::FIRST) {
                        return Ok(Answer::Seat(Some(alone)));
                    }
                }
                Ok(Answer::Seat((self.stores.len() == 1).then_some(Seat::SECOND)))
            }
            _ => Ok((self.answer)(self.rules, self.solve(Seat::FIRST, start, meter)?)),
        }
    }

    fn best_moves(&mut self, position: &[u32], meter: &mut Meter) -> Result<Vec<String>, SolveError> {
        let starters: &[_] = match self.question.kind {
            Kind::Outcome => &[(Seat::FIRST, "Left: "), (Seat::SECOND, "Right: ")],
            _ => &[(Seat::FIRST, "")],
        };
        let (game, mut labels) = (Sides { rules: self.rules, alone: Seat::FIRST }, Vec::new());
        for &(starter, name) in starters {
            let start = game.rules.start(position, starter);
            let value = self.solve(Seat::FIRST, start, meter)?;
            for (label, next) in game.rules.moves(start).take_while(|_| V::SETTLING.as_ref() != Some(&value))
            {
                meter.spend(1)?;
                if value.is_reached_by(game.option(&start, &next, self.solve(Seat::FIRST, next, meter)?)) {
                    labels.push(format!("{name}{label}"));
                }
            }
        }
        Ok(labels)
    }

    fn bytes(&self) -> usize {
        self.stores.iter().map(Store::bytes).sum()
    }
}
