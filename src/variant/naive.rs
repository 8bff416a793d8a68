//! Plain recursion over the rules, with no table. The retrograde solver is tested against it.

use super::value::{self, Across, Combine};
use super::{Error, Game, Turn};
use crate::budget::{Meter, deeper};

/// More than one call takes of the stack.
const CALL_BYTES: usize = 1024;

/// `held` is the memory of the calls that wait for this one.
pub(super) fn solve<G: Game, V: Combine>(
    game: &G,
    across: Across<G, G::State, V>,
    state: &G::State,
    meter: &mut Meter,
    held: usize,
) -> Result<V, Error> {
    let turn = game.turn(state);
    let held = held + CALL_BYTES + turn.width() * size_of::<(u64, G::State, V)>();
    meter.spend((1 + turn.width()) * V::COST)?;
    meter.budget.check_growth(held as f64)?;
    let mut values: Vec<V> = Vec::new();
    while let Some(next) = turn.next(values.len()) {
        let mut value = deeper(|| solve(game, across, next, meter, held))?;
        if let Some(across) = across {
            across(game, state, next, &mut value);
        }
        values.push(value);
        if matches!(turn, Turn::Choose(_)) && values.last().is_some_and(V::settles_a_choice) {
            break;
        }
    }
    value::of_turn(&turn, &values, meter)
}
