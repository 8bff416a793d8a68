//! How `auto` keeps from losing badly to either engine. Nobody can tell beforehand what a search will take, but the
//! retrograde engine knows its own cost. So the search goes first, with that cost as its deadline.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;

use super::{Engine, Solver};
use crate::budget::{Budget, SolveError, Stopwatch};

/// The search is never cut off sooner, so a small question costs no estimate and always gets the same engine.
const STEPS_BEFORE_AN_ESTIMATE: u64 = if cfg!(test) { 1 << 12 } else { 1 << 19 };

/// A table takes one to three times its estimate. A deadline within a factor of two of the truth, either way, keeps
/// the whole question within three times the better engine.
const ESTIMATES_ALLOWED: f64 = 1.6;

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
            let estimate =
                || table_cost(&budget).map(|cost| ESTIMATES_ALLOWED * cost / 1e9 / budget.threads() as f64);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Seat};
    use crate::solve::Technique;

    /// A table takes a few milliseconds, and a search with no technique far longer than any test.
    const LONG: &str = "301 3,5,8..12,17..21,30 3,5,8..12,17..21,30";

    fn hobbled() -> Solver {
        Solver::new().with_threads(1).without(Technique::ALL)
    }

    #[test]
    fn a_search_that_outlasts_a_table_gives_way_to_it() {
        let (position, mut by_table): (Position, _) =
            (LONG.parse().unwrap(), Solver::new().with_engine(Engine::Retrograde));
        assert_eq!(hobbled().solve(&position), by_table.solve(&position));
        assert_eq!(
            hobbled().winning_moves(&position, Seat::FIRST),
            by_table.winning_moves(&position, Seat::FIRST)
        );
        let table = |mut solver: Solver| solver.table(position.hands(), Seat::FIRST, 250..=310).unwrap();
        assert_eq!(table(hobbled()), table(by_table));
    }

    #[test]
    fn a_quick_win_does_not_commit_the_search_to_every_other_move() {
        // Only the largest card takes the last stone.
        let position: Position = "301 3,5,8..12,17..21,301 3,5,8..12,17..21,30,70".parse().unwrap();
        let mut solver = hobbled();
        assert_eq!(solver.solve(&position).unwrap().engine, Engine::Search);
        let expected = Solver::new().with_engine(Engine::Retrograde).winning_moves(&position, Seat::FIRST);
        assert_eq!(solver.winning_moves(&position, Seat::FIRST), expected);
        assert_eq!(solver.engine_for(&position), Engine::Retrograde);
    }

    #[test]
    fn the_search_goes_on_if_it_was_chosen_or_no_table_fits() {
        let solvers = [Solver::new().with_engine(Engine::Search), Solver::new().with_memory(10_000)];
        for solver in solvers {
            let impatient = |steps| if steps < 3_000_000 { Continue(()) } else { Break(()) };
            let mut solver = solver.with_watcher(impatient).without(Technique::ALL);
            assert_eq!(solver.solve(&LONG.parse().unwrap()), Err(SolveError::Cancelled));
        }
    }
}
