//! The two solvers, behind one set of limits.

use std::fmt;
use std::time::Duration;

use super::store::{Store, Unnumbered};
use super::value::Value;
use super::{Error, Game, naive, retrograde};
use crate::budget::{Budget, Meter};

/// Gives the states of one game their values to the player who is to move. It cannot overflow the stack.
///
/// | `V` | value | for |
/// | --- | --- | --- |
/// | `bool` | whether the mover can force a win | games without chance |
/// | [`Grundy`](super::Grundy) | the Grundy value | games without chance, alike for both players, that the last move wins |
/// | [`Chance`](super::Chance) | the mover's exact chance under best play | every game |
/// | `f64` | that chance in floating point | every game |
pub struct Solver<'g, G: Game, V> {
    game: &'g G,
    meter: Meter,
    table: Store<G::State, V, Unnumbered<G::State>>,
}

impl<'g, G: Game, V: Value + fmt::Display> Solver<'g, G, V> {
    /// A solver that may use half of the available memory, and has no deadline.
    pub fn new(game: &'g G) -> Self {
        Self { game, meter: Meter::new(Budget::default()), table: Store::hashed() }
    }

    /// Keeps the solver within `bytes`. What a state itself owns on the heap is not counted.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.meter.budget.memory = Some(bytes);
        self
    }

    /// Allows `time` from now for all that follows. Past that, solving ends in [`Error::GaveUp`].
    #[must_use]
    pub fn with_timeout(mut self, time: Duration) -> Self {
        self.meter.budget.deadline = Budget::default().within(time).deadline;
        self
    }

    /// The value of `state` by plain recursion. Its time grows with the number of ways to play the game.
    ///
    /// # Errors
    /// At the time or memory limit, which is also how an endless game ends, or if the game has no such value.
    pub fn naive(&mut self, state: &G::State) -> Result<V, Error> {
        self.meter.look()?;
        naive::solve(&self.game, state, &mut self.meter, 0)
    }

    /// The value of `state` by backward induction. It values each state once, and keeps it for later questions.
    ///
    /// # Errors
    /// At the time or memory limit, if the game need not end, or if it has no such value.
    pub fn retrograde(&mut self, state: &G::State) -> Result<V, Error> {
        self.meter.look()?;
        retrograde::solve(&self.game, state, &mut self.table, &mut self.meter)
    }

    /// The value of `state` on which both methods agree. It takes as long as [`naive`](Self::naive).
    ///
    /// # Errors
    /// If either method fails, or if they disagree.
    pub fn cross_check(&mut self, state: &G::State) -> Result<V, Error> {
        match (self.retrograde(state)?, self.naive(state)?) {
            (retrograde, naive) if retrograde == naive => Ok(naive),
            (retrograde, naive) => {
                Err(Error::Disagreement { naive: naive.to_string(), retrograde: retrograde.to_string() })
            }
        }
    }
}

impl<G: Game, V> fmt::Debug for Solver<'_, G, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("budget", &self.meter.budget).finish_non_exhaustive()
    }
}
