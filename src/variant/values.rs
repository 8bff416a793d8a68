//! A listed game's values over a range of positions.

use super::answer::{Answer, Kind};
use super::grid::{Asked, Grid};
use super::inquiry::Inquiry;
use super::oracle::Question;
use super::period::{self, Period, Recurrence};
use super::{Error, Rules};
use crate::budget::{Budget, SolveError};
use crate::game::InputError;
use crate::solve::{Engine, Solver};

/// What [`Rules::values`] found. It prints as `cardnim variant` does, and serializes to that command's JSON.
#[derive(Clone, Debug)]
pub struct Values {
    pub(crate) rules: Rules,
    pub(crate) grid: Grid,
    pub(crate) kind: Kind,
    /// One for each position. Or, if `is_from_zero`, for each pile from 0 until the last, or until they repeat.
    answers: Vec<Answer>,
    is_from_zero: bool,
    /// The best moves of each position, or of none.
    pub(crate) moves: Vec<Answer>,
    pub(crate) period: Option<Period>,
}

/// What is wanted of each position.
#[derive(Clone, Copy, Default, serde::Deserialize)]
pub(crate) struct Wanted {
    /// Only who wins, in place of a Grundy value.
    pub(crate) only_the_winner: bool,
    /// Chances in floating point.
    pub(crate) rounded: bool,
    /// The best moves. By default one `position` gets them, unless less than its exact value is wanted.
    pub(crate) moves: Option<bool>,
}

impl Rules {
    /// The exact values of `positions`, within the limits of `solver`. They are written as for `--stones` if the
    /// game has one pile, and otherwise as for `--position`.
    ///
    /// # Errors
    /// If the game has no such positions or does not have the solver's engine, or at the time or memory limit.
    pub fn values(&self, positions: &str, solver: &Solver) -> Result<Values, Error> {
        let given = if self.about.position.is_pile { Asked::Stones } else { Asked::Position };
        let grid = self.grid(&Vec::from_iter(positions.split(',')), given, true)?;
        Values::solve(self, grid, Wanted::default(), solver.engine(), solver.budget())
    }
}

impl Values {
    /// `grid` must be within the game's limits.
    pub(crate) fn solve(
        rules: &Rules,
        grid: Grid,
        wanted: Wanted,
        engine: Engine,
        budget: &Budget,
    ) -> Result<Self, Error> {
        if engine == Engine::Search {
            return Err(InputError::new("these games have only the reference and retrograde engines").into());
        }
        let kind = if wanted.only_the_winner && rules.kind == Kind::Grundy { Kind::Wins } else { rules.kind };
        let question = Question { kind, is_exact: !wanted.rounded, is_naive: engine == Engine::Reference };
        let recurrence =
            if grid.is_stones { rules.recurrence(question.is_exact) } else { Recurrence::Unknown };
        let is_from_zero = matches!(recurrence, Recurrence::Window(_));
        let is_one_position = grid.is_single && !grid.is_stones;
        let has_moves = wanted.moves.unwrap_or(is_one_position && !wanted.only_the_winner && !wanted.rounded);
        let counts = [!is_from_zero, has_moves].map(|is_held| if is_held { grid.len() } else { 0 });
        let budget = &budget.holding(u64::from(counts[0] + counts[1]) * size_of::<Answer>() as u64);
        budget.check().and_then(|()| budget.check_growth(0.0))?;

        let (mut inquiry, (first, last)) = (Inquiry::new(rules, &grid, question, budget)?, grid.ends());
        let mut answers = each(&mut inquiry, counts[0], Inquiry::value)?;
        let moves = each(&mut inquiry, counts[1], Inquiry::best_moves)?;
        let period = match recurrence {
            Recurrence::Window(_) => {
                inquiry.extend_to(last)?;
                let period = inquiry.period();
                answers = std::mem::take(&mut inquiry.sequence);
                period
            }
            // If the piles asked for are all alike, the one before them may be the last that is not.
            Recurrence::ConstantFrom(least) if u64::from(least) <= last => {
                match period::find(&answers, first, recurrence) {
                    None if inquiry.value_of_pile(first - 1)? != answers[0] => {
                        Some(Period { preperiod: first as u32, length: 1 })
                    }
                    None => (first == 1).then_some(Period { preperiod: 0, length: 1 }),
                    found => found,
                }
            }
            _ => None,
        };
        drop(inquiry);
        Ok(Self { rules: rules.clone(), grid, kind, answers, is_from_zero, moves, period })
    }

    /// The value of each position of the grid.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Answer> + Clone {
        let (seen, first) = (self.answers.len(), if self.is_from_zero { self.grid.ends().0 } else { 0 });
        let last_period = &self.answers[seen - self.period.map_or(0, |period| period.length as usize)..];
        let from_first = self.answers[period::fold(first, seen, self.period)..].iter();
        from_first.chain(last_period.iter().cycle()).take(self.grid.len() as usize)
    }

    /// What it keeps of a budget.
    pub(crate) fn bytes(&self) -> usize {
        let own = |answer: &Answer| size_of::<Answer>() + answer.heap_bytes();
        // Generous figures for the rules and the grid, and for each item of the rules.
        let items = self.rules.settings.0.iter().flat_map(|setting| &setting.items);
        let rules = 2048 + items.map(|(_, text)| 128 + 5 * text.len()).sum::<usize>();
        rules + self.answers.iter().chain(&self.moves).map(own).sum::<usize>()
    }
}

/// What `ask` says of the first `count` positions.
fn each<'a>(
    inquiry: &mut Inquiry<'a>,
    count: u32,
    ask: impl Fn(&mut Inquiry<'a>, u32) -> Result<Answer, SolveError>,
) -> Result<Vec<Answer>, SolveError> {
    let mut answers = Vec::with_capacity(count as usize);
    for index in 0..count {
        let answer = ask(inquiry, index)?;
        inquiry.hold(answer.heap_bytes())?;
        answers.push(answer);
    }
    Ok(answers)
}
