//! One question about each position of a grid. A large pile is answered as a small one that plays alike.

use super::Rules;
use super::answer::Answer;
use super::grid::{Asked, Grid, MAX_STONES};
use super::oracle::{Oracle, Question};
use super::period::{self, Period, Recurrence};
use crate::budget::{Budget, Meter, SolveError};
use crate::game::InputError;

impl Rules {
    /// Reads the numbers and ranges of `stones`, or of a `position`, within this game's limits.
    pub(crate) fn grid(
        &self,
        items: &[impl AsRef<str>],
        given: Asked,
        is_exact: bool,
    ) -> Result<Grid, InputError> {
        let grid = Grid::read(items, &self.about.position, given)?;
        match self.made.game.admits(&grid, is_exact) {
            Err(beyond) if !self.has_an_early_period(&grid, is_exact) => Err(beyond),
            _ => Ok(grid),
        }
    }

    /// Whether the first few piles establish a period, so that the limits on piles do not matter.
    fn has_an_early_period(&self, grid: &Grid, is_exact: bool) -> bool {
        const PILES: u64 = (1 << 9) - 1;
        let question = Question { kind: self.kind, is_exact, is_naive: false };
        let budget = Budget { steps: Some(2_000_000), ..Budget::default() };
        matches!(self.recurrence(is_exact), Recurrence::Window(_))
            && Inquiry::new(self, grid, question, &budget).is_ok_and(|mut trial| {
                trial.extend_to(PILES.min(grid.ends().1)).is_ok() && trial.period.is_some()
            })
    }
}

pub(crate) struct Inquiry<'a> {
    grid: &'a Grid,
    oracle: Box<dyn Oracle + 'a>,
    meter: Meter,
    recurrence: Recurrence,
    /// Whether to stop at a period. The naive solver does not unless it must, and so checks the other's.
    seeks_a_period: bool,
    /// The values of the piles from 0, and the period that they have shown.
    pub(super) sequence: Vec<Answer>,
    period: Option<Period>,
    /// The piles to value before the first. Going up from the empty one, no state has to wait for another.
    groundwork: std::ops::Range<u32>,
    numbers: Vec<u64>,
    position: Vec<u32>,
}

impl<'a> Inquiry<'a> {
    /// `grid` must be within the game's limits.
    pub(crate) fn new(
        rules: &'a Rules,
        grid: &'a Grid,
        question: Question,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let narrow = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let top = Vec::from_iter(grid.ranges.iter().map(|range| narrow(*range.end())));
        let recurrence = rules.recurrence(question.is_exact);
        let is_windowed = matches!(recurrence, Recurrence::Window(_));
        let first = if question.is_naive || is_windowed { 0 } else { narrow(grid.ends().0) };
        Ok(Self {
            grid,
            oracle: rules.made.game.oracle(question, &top, budget)?,
            meter: Meter::new(budget.clone()),
            recurrence,
            seeks_a_period: is_windowed && (!question.is_naive || top[0] > MAX_STONES),
            sequence: Vec::new(),
            period: None,
            groundwork: 0..rules.made.game.piles_in_order().min(first),
            numbers: Vec::new(),
            position: Vec::new(),
        })
    }

    pub(crate) fn value(&mut self, index: u32) -> Result<Answer, SolveError> {
        self.go_to(index)?;
        self.oracle.value(&self.position, &mut self.meter)
    }

    pub(crate) fn best_moves(&mut self, index: u32) -> Result<Answer, SolveError> {
        self.go_to(index)?;
        self.oracle.best_moves(&self.position, &mut self.meter).map(Answer::moves)
    }

    /// Counts `bytes` that the caller keeps against the budget.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), SolveError> {
        self.meter.budget.held += bytes as u64;
        if bytes == 0 { Ok(()) } else { self.meter.budget.check_growth(self.oracle.bytes() as f64) }
    }

    /// The value of a pile that need not be in the grid, in a game with no window.
    pub(super) fn value_of_pile(&mut self, pile: u64) -> Result<Answer, SolveError> {
        let pile = self.stand_in(pile)?;
        self.oracle.value(&[pile], &mut self.meter)
    }

    fn go_to(&mut self, index: u32) -> Result<(), SolveError> {
        self.meter.spend(1)?;
        self.grid.fill(index, &mut self.numbers);
        let first = self.stand_in(self.numbers[0])?;
        self.position.clear();
        self.position
            .extend([first].into_iter().chain(self.numbers[1..].iter().map(|&number| number as u32)));
        Ok(())
    }

    /// A pile with the value and the best moves of `pile`.
    fn stand_in(&mut self, pile: u64) -> Result<u32, SolveError> {
        for smaller in &mut self.groundwork {
            self.oracle.value(&[smaller], &mut self.meter)?;
        }
        Ok(match self.recurrence {
            Recurrence::ConstantFrom(least) => pile.min(least.into()) as u32,
            _ if self.seeks_a_period => {
                self.extend_to(pile)?;
                period::fold(pile, self.sequence.len(), self.period) as u32
            }
            _ => pile as u32,
        })
    }

    /// Extends the sequence to `last`, or until it shows a period.
    pub(super) fn extend_to(&mut self, last: u64) -> Result<(), SolveError> {
        while self.period.is_none() && self.sequence.len() as u64 <= last {
            if self.sequence.len() == self.sequence.capacity() {
                self.make_room(last)?;
            }
            self.sequence.push(self.oracle.value(&[self.sequence.len() as u32], &mut self.meter)?);
            if self.seeks_a_period && self.sequence.len().is_power_of_two() {
                self.period = period::find(&self.sequence, 0, self.recurrence);
            }
        }
        Ok(())
    }

    /// Doubles the room in the sequence, but for piles that the grid does not reach.
    fn make_room(&mut self, last: u64) -> Result<(), SolveError> {
        let Recurrence::Window(width) = self.recurrence else { unreachable!("only a window has a sequence") };
        let known = self.sequence.len() as u64;
        // No period shows before a whole window has.
        let wanted = (2 * known).max(last.min(width.into()) + 1).min(self.grid.ends().1 + 1);
        let refusal =
            self.meter.budget.out_of_memory((wanted - known) as f64 * size_of::<Answer>() as f64, true);
        let more = u32::try_from(wanted).map_err(|_| refusal)? as usize - self.sequence.len();
        let search = period::search_bytes(wanted, width) - period::search_bytes(known, width);
        self.hold(more.saturating_mul(size_of::<Answer>()).saturating_add(search))?;
        self.sequence.try_reserve_exact(more).map_err(|_| refusal)
    }

    /// The period that the sequence establishes.
    pub(super) fn period(&self) -> Option<Period> {
        self.period.or_else(|| period::find(&self.sequence, 0, self.recurrence))
    }
}
