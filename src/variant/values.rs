//! A listed game's values over a range of positions.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::answer::{Answer, OUTCOMES};
use super::grid::Grid;
use super::oracle::{Method, Question};
use super::period::{self, Period, Recurrence};
use super::{Error, Rules};
use crate::budget::Meter;
use crate::game::InputError;
use crate::solve::{Engine, Solver};

/// What [`Rules::values`] found. It prints as `cardnim variant` does, and serializes to that command's JSON.
#[derive(Clone, Debug)]
pub struct Values {
    pub(crate) rules: Rules,
    pub(crate) grid: Grid,
    /// One for each position.
    pub(crate) answers: Vec<Answer>,
    pub(crate) period: Option<Period>,
}

impl Rules {
    /// The exact values of `positions`, within the limits of `solver`. They are written as for `--stones` if the
    /// game has one pile, and otherwise as for `--position`.
    ///
    /// # Errors
    /// If the game has no such positions or does not have the solver's engine, or at the time or memory limit.
    pub fn values(&self, positions: &str, solver: &Solver) -> Result<Values, Error> {
        let grid = self.grid(&Vec::from_iter(positions.split(',')), self.about.position.is_pile, true)?;
        Values::solve(self, grid, true, solver)
    }
}

impl Values {
    /// `grid` must be within the game's limits.
    pub(crate) fn solve(rules: &Rules, grid: Grid, is_exact: bool, solver: &Solver) -> Result<Self, Error> {
        if solver.engine() == Engine::Search {
            return Err(InputError::new("these games have only the reference and retrograde engines").into());
        }
        // Rounded values can repeat where the true ones do not.
        let recurrence = if is_exact && grid.is_stones { rules.made.recurrence } else { Recurrence::Unknown };
        let (first, last) = grid.ranges[0].clone().into_inner();
        let seen_from = match recurrence {
            Recurrence::Window(_) => 0,
            Recurrence::ConstantFrom(pile) if pile <= last => first.saturating_sub(1),
            Recurrence::ConstantFrom(_) | Recurrence::Unknown => first,
        };
        let mut seen = grid.clone();
        seen.ranges[0] = seen_from..=last;
        let budget = &solver.budget().holding(u64::from(seen.len()) * size_of::<Answer>() as u64);
        budget.check().and_then(|()| budget.check_growth(0.0))?;
        let method = Method { is_naive: solver.engine() == Engine::Reference, grid: &seen, budget };
        let mut oracle = rules.made.game.oracle(Question::Value { kind: rules.kind, is_exact }, method);
        let (mut answers, mut position) = (Vec::with_capacity(seen.len() as usize), Vec::new());
        let mut meter = Meter::new(budget.clone());
        for index in 0..seen.len() {
            meter.spend(1)?;
            seen.fill(index, &mut position);
            answers.push(oracle(&position)?);
        }
        let period = period::find(&answers, seen_from, recurrence);
        answers.drain(..(first - seen_from) as usize);
        Ok(Self { rules: rules.clone(), grid, answers, period })
    }

    /// What is known of the period, as a sentence.
    pub(crate) fn period_in_words(&self) -> String {
        match (self.period, &self.answers[0]) {
            (Some(Period { preperiod, length }), _) => {
                format!(
                    "Period {length}, preperiod {preperiod}: from pile {preperiod} on, the values repeat for ever."
                )
            }
            (_, Answer::Approximation(_)) => {
                "The values are rounded, so they establish no period.".to_owned()
            }
            _ => "These values establish no period.".to_owned(),
        }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, grid, answers, .. } = self;
        let width = grid.spelled(grid.len() - 1).len().max(grid.key().len());
        writeln!(f, "{}\n\n{:>width$}  {}", rules.made.description, grid.key(), rules.kind.heading())?;
        for (index, answer) in (0..).zip(answers) {
            write!(f, "{:>width$}  ", grid.spelled(index))?;
            match answer {
                Answer::Truth(wins) => writeln!(f, "{}", if *wins { "Alice" } else { "Bob" }),
                Answer::Outcome(letter) => {
                    let mut meaning = OUTCOMES.iter().filter(|(other, _)| other == letter);
                    meaning.try_for_each(|(_, meaning)| writeln!(f, "{letter}  {meaning}"))
                }
                Answer::Chance(chance) => writeln!(f, "{:.6}  {chance}", chance.to_f64()),
                Answer::Approximation(chance) => writeln!(f, "{chance:.9}"),
                other => writeln!(f, "{other}"),
            }?;
        }
        if grid.is_stones { writeln!(f, "\n{}", self.period_in_words()) } else { Ok(()) }
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", self.rules.about.name)?;
        if self.grid.is_stones {
            map.serialize_entry("first", self.grid.ranges[0].start())?;
            map.serialize_entry("last", self.grid.ranges[0].end())?;
            map.serialize_entry("period", &self.period.map(|period| period.length))?;
            map.serialize_entry("preperiod", &self.period.map(|period| period.preperiod))?;
            map.serialize_entry("values", &self.answers)?;
        } else if self.grid.is_single {
            map.serialize_entry("value", &self.answers[0])?;
        } else {
            map.serialize_entry("cells", &Cells(self))?;
        }
        map.end()
    }
}

/// Made one at a time, since there may be millions.
struct Cells<'a>(&'a Values);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..).zip(&self.0.answers).map(|(index, value)| {
            let mut position = Vec::new();
            self.0.grid.fill(index, &mut position);
            serde_json::json!({ "position": position, "value": value })
        }))
    }
}
