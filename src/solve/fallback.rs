//! How `auto` keeps from losing badly to either engine. Nobody can tell beforehand what a search will take, but the
//! retrograde engine knows its own cost. So the search goes first, with that cost as its deadline.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;

use super::{Engine, Solver};
use crate::budget::{Budget, SolveError, Stopwatch};

/// The search is never cut off sooner, so a small question costs no estimate and always gets the same engine.
const STEPS_BEFORE_AN_ESTIMATE: u64 = if cfg!(test) { 1 << 12 } else { 1 << 19 };

impl Solver {
    /// What `questions` find by the search, or `None` if that takes longer than a table would. `table_cost` gives the
    /// nanoseconds on one thread, if a table is possible.
    pub(super) fn before_a_table<T>(
        &mut self,
        table_cost: impl Fn(&Budget) -> Option<f64> + Send + Sync + 'static,
        questions: impl FnOnce(&mut Self) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        if self.engine != Engine::Auto {
            return questions(self).map(Some);
        }
        let (budget, since, seconds) = (self.budget.clone(), Stopwatch::start(), OnceLock::new());
        let watched = self.budget.watched_by(move |steps| {
            let estimate = || table_cost(&budget).map(|cost| cost / 1e9 / budget.threads() as f64);
            let is_overdue = steps >= STEPS_BEFORE_AN_ESTIMATE
                && seconds
                    .get_or_init(estimate)
                    .is_some_and(|seconds| since.elapsed().as_secs_f64() >= seconds);
            if is_overdue { Break(()) } else { Continue(()) }
        });
        let outer = std::mem::replace(&mut self.budget, watched);
        self.engine = Engine::Search;
        let found = questions(self);
        (self.engine, self.budget) = (Engine::Auto, outer);
        match found {
            Err(SolveError::Cancelled) => {
                self.budget.check()?;
                self.search.forget();
                Ok(None)
            }
            found => found.map(Some),
        }
    }
}
