//! What a search gives, and what its depth costs. Under `pass-on` a game can have as many turns as stones.

use crate::budget::{Meter, SolveError};

/// A winning card for the mover's side, or none if it loses.
pub(super) type Found = Result<Option<u32>, SolveError>;

/// Over twice the stack that one turn takes, since the table may fill half of the memory.
const BYTES_A_TURN: u64 = 2048;

/// Counts a position that is so many `turns` into a search.
#[inline(always)]
pub(super) fn enter(meter: &mut Meter, turns: u64) -> Result<(), SolveError> {
    meter.spend(1)?;
    meter.budget.check_scratch((turns * BYTES_A_TURN) as f64)
}
