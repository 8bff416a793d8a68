use super::ScenarioError;
use super::claim::{Claim, Fact, Truth};
use crate::budget::{Budget, SolveError};
use crate::game::Names;
use crate::solve::{Engine, Solver};

/// Says what is true at each start that it is given, in order.
pub(super) type Witness<'a> = Box<dyn FnMut(u32) -> Result<Truth, SolveError> + 'a>;

/// What the checker needs of a game. It numbers the positions from which a scenario starts as it likes.
pub(super) trait Subject {
    fn names(&self) -> &Names;

    /// Why `claims` make no sense, if that shows only when every start is tried.
    fn fault(&self, _claims: &[Claim], _budget: &Budget) -> Result<Option<ScenarioError>, SolveError> {
        Ok(None)
    }

    /// The engine `chosen`, or else those that suit `claims`. The strongest is first, so that a slow cross-check
    /// cannot use up its time.
    fn solvers(&self, claims: &[Claim], chosen: Engine, budget: &Budget) -> Vec<Solver>;

    /// The starts at which `fact` must be tried, ascending.
    fn starts(&self, fact: &Fact) -> Box<dyn Iterator<Item = u32>>;

    /// " with 7 stones", if `fact` has several starts.
    fn place(&self, fact: &Fact, start: u32) -> String;

    fn witness<'a>(&'a self, claim: &'a Claim, fact: &'a Fact, solver: &'a mut Solver) -> Witness<'a>;

    /// The lines that show why `truth` holds at `start`, and not `fact`.
    fn refute(&self, claim: &Claim, fact: &Fact, found: (u32, &Truth), solver: &mut Solver) -> Vec<String>;

    /// Whether checking is quick, and fits `budget`, so that other scenarios may run beside it.
    fn is_light(&self, claims: &[Claim], budget: &Budget) -> bool;
}
