//! Plain recursion over the rules, with no table and no symmetry. The retrograde solver is tested against it.

use super::Error;
use super::graph::{Graph, Node};
use super::value::{self, Choice, Value};
use crate::budget::{Meter, deeper};

/// More than one call takes of the stack.
const CALL_BYTES: usize = 2048;

/// `held` is the memory of the calls that wait for this one.
pub(super) fn solve<G: Graph, V: Value>(
    game: &G,
    state: &G::State,
    meter: &mut Meter,
    held: usize,
) -> Result<V, Error> {
    let node = game.node(state);
    let held = held + CALL_BYTES + node.held::<G>() * size_of::<(u64, G::State, V)>();
    meter.spend(2 * V::COST)?;
    meter.budget.check_growth(held as f64)?;
    let mut value_of = |next: &G::State| deeper(|| solve::<G, V>(game, next, meter, held));
    match node {
        Node::Won => V::won(),
        Node::Choose(moves) => {
            let mut choice = Choice::new(game.bans());
            for next in moves {
                if choice.consider(game.option(state, &next, value_of(&next)?)) {
                    break;
                }
            }
            Ok(choice.value())
        }
        Node::Draw(states) => {
            let values = states.iter().map(|(_, next)| value_of(next)).collect::<Result<Vec<V>, _>>()?;
            value::of_draw(&states, &values, meter)
        }
    }
}
