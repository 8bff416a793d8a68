//! The values of a related game over ranges of its positions, and of its rules.

use super::answer::Kind;
use super::given::Given;
use super::grid::{Asked, Grid};
use super::sheet::Sheet;
use super::sorted::Order;
use super::sweep::{Axis, Sweep};
use super::values::Wanted;
use super::{Error, Rules, Values};
use crate::game::InputError;
use crate::job::{Refusal, Spelling};
use crate::solve::Solver;

pub(crate) type CanDraw = fn(&[Axis]) -> Result<(), InputError>;

#[derive(Default, serde::Deserialize)]
pub(crate) struct Survey {
    pub(crate) game: String,
    pub(crate) rules: Vec<(String, Given)>,
    /// The piles of a game of one pile, or else a `position`, of which each number may be a range.
    pub(crate) stones: Option<Given>,
    pub(crate) position: Option<Given>,
    /// Only the positions in which no number is below the one before it.
    pub(crate) ascending: bool,
    #[serde(flatten)]
    pub(crate) wanted: Wanted,
    pub(crate) max_piles: u64,
    #[serde(skip)]
    pub(crate) spelling: Spelling,
}

impl Survey {
    /// Solves within the limits of `solver`. Values that are to be drawn must be of one kind, on axes that `can_draw`.
    pub(crate) fn solve(&self, solver: &Solver, can_draw: Option<CanDraw>) -> Result<Sheet, Refusal> {
        let (sweep, name) =
            (Sweep::new(&self.game, &self.rules, self.spelling)?, |setting| self.spelling.of(setting));
        let (first, grid) = self.prepare(&sweep, 0)?;
        let ranges = grid.ranges.iter().enumerate().filter(|(_, range)| range.start() < range.end());
        let mut axes = sweep.axes.clone();
        axes.extend(ranges.map(|(place, range)| Axis {
            name: first.about.position.name(place),
            values: *range.start() as i64..=*range.end() as i64,
        }));
        let (values, cap) = (sweep.runs() as u64 * u64::from(grid.len()), self.max_piles);
        match can_draw {
            Some(can_draw) => can_draw(&axes)?,
            None if values > cap => {
                let advice = format!("narrow {}, or raise {}", name(grid.key()), name("max-piles"));
                return Err(Refusal::input(format!(
                    "the list has {values} values, over the cap of {cap}: {advice}"
                )));
            }
            None => {}
        }
        // Every run is tried before any is solved, so that a fault in the last is found at once.
        for run in 1..sweep.runs() {
            if self.prepare(&sweep, run)?.0.kind != first.kind && can_draw.is_some() {
                return Err(Refusal::input(
                    "these rules have more than one kind of value, so list them instead",
                )
                .within(name("format")));
            }
        }
        let (mut runs, mut budget) = (Vec::new(), solver.budget().clone());
        for run in 0..sweep.runs() {
            let (rules, grid) = self.prepare(&sweep, run)?;
            let values =
                Values::solve(&rules, grid, self.wanted, solver.engine(), &budget).map_err(|error| {
                    match error {
                        Error::GaveUp(limit) => limit.into(),
                        other => Refusal::input(other).within(name("engine")),
                    }
                })?;
            budget = budget.holding(values.bytes() as u64);
            runs.push(values);
        }
        Ok(Sheet { sweep, axes, runs })
    }

    /// The rules and the positions, for a scenario, which has no range among its rules.
    pub(crate) fn only_run(&self) -> Result<(Rules, Grid), InputError> {
        let sweep = Sweep::new(&self.game, &self.rules, self.spelling)?;
        match sweep.axes.first() {
            Some(axis) => {
                Err(InputError::new(format!("a scenario has one set of rules, so {} is no range", axis.name)))
            }
            None => self.prepare(&sweep, 0),
        }
    }

    fn prepare(&self, sweep: &Sweep, run: usize) -> Result<(Rules, Grid), InputError> {
        let rules = sweep.rules(run)?;
        let (name, shape, Wanted { only_the_winner, rounded, .. }) =
            (rules.about.name, &rules.about.position, self.wanted);
        let (given, key, asked) = match (&self.stones, &self.position) {
            (Some(given), _) => (given, "stones", Asked::Stones),
            (_, Some(given)) if self.ascending => (given, "position", Asked::Sorted(Order::Ascending)),
            (_, Some(given)) => (given, "position", Asked::Position),
            _ => {
                let key = self.spelling.of(if shape.is_pile { "stones" } else { "position" });
                return Err(InputError::new(format!("the {name} game needs {key}: {}", shape.about)));
            }
        };
        let (setting, fault) = if rounded && rules.kind != Kind::Chance {
            ("approx", format!("the {name} game has no chances to round"))
        } else if only_the_winner && matches!(rules.kind, Kind::Outcome | Kind::Chance | Kind::Score) {
            ("winner", format!("this replaces a Grundy value, and the {name} game has none"))
        } else if self.ascending && shape.order.is_some() {
            ("ascending", format!("the numbers of a {name} position have an order of their own"))
        } else {
            let grid = rules.grid(&given.items(","), asked, !rounded);
            return Ok((rules, grid.map_err(|fault| fault.within(self.spelling.of(key)))?));
        };
        Err(InputError::new(fault).within(self.spelling.of(setting)))
    }
}
