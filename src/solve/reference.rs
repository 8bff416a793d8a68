//! Plain minimax over the rules, with no memo and no shortcut. Everything else is tested against it.

use crate::budget::{Budget, SolveError, deeper};
use crate::game::{Position, Team};

/// Rule 8. `held` is the memory of the calls that wait for this one.
pub(super) fn can_force_win(
    position: &Position,
    team: Team,
    budget: &Budget,
    held: usize,
) -> Result<bool, SolveError> {
    let Some(mover) = position.mover() else {
        return Ok(position.winner().is_some_and(|winner| team.contains(winner)));
    };
    let held = held + CALL_BYTES + size_of_val(position.hand(mover).cards());
    budget.advance(1).and_then(|()| budget.check_scratch(held as f64))?;
    // A member needs one move after which the team wins, and anyone else one after which it does not.
    let wanted = team.contains(mover);
    for (_, next) in position.successors().rev() {
        if deeper(|| can_force_win(&next, team, budget, held))? == wanted {
            return Ok(wanted);
        }
    }
    Ok(!wanted)
}

/// More than one call takes, apart from the hand that its move changes.
const CALL_BYTES: usize = 1024;
