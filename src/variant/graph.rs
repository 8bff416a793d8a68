//! A game as the two solvers see it, whether it is listed or a user's own.

use std::hash::Hash;

use super::value::Value;
use super::{Game, Turn};

pub(super) trait Graph {
    type State: Clone + Eq + Hash;

    /// Whether the game is known to end, and makes each move only when it is asked for.
    const IS_LISTED: bool;

    fn node(&self, state: &Self::State) -> Node<Self::State, impl Iterator<Item = Self::State> + use<Self>>;

    /// The state that stands for all that play like `state`.
    fn representative(&self, state: Self::State) -> Self::State {
        state
    }

    /// What the move from `state` leaves to the opponent, if `next` is worth `value` to its mover.
    fn option<V: Value>(&self, _state: &Self::State, _next: &Self::State, value: V) -> V {
        value
    }

    /// How many of the mover's options the opponent may ban.
    fn bans(&self) -> u32 {
        0
    }
}

/// A [`Turn`] whose moves need not all be in memory.
pub(super) enum Node<S, Moves> {
    Won,
    Choose(Moves),
    Draw(Vec<(u64, S)>),
}

impl<S, Moves: Iterator> Node<S, Moves> {
    /// How many of its states are in memory, in the game `G`.
    pub(super) fn held<G: Graph>(&self) -> usize {
        match self {
            Self::Choose(moves) if !G::IS_LISTED => moves.size_hint().0,
            Self::Draw(states) => states.capacity(),
            _ => 0,
        }
    }
}

impl<'g, G: Game> Graph for &'g G {
    type State = G::State;

    const IS_LISTED: bool = false;

    fn node(&self, state: &G::State) -> Node<G::State, impl Iterator<Item = G::State> + use<'g, G>> {
        match self.turn(state) {
            Turn::Won => Node::Won,
            Turn::Lost => Node::Choose(Vec::new().into_iter()),
            Turn::Choose(states) => Node::Choose(states.into_iter()),
            Turn::Draw(states) => Node::Draw(states),
        }
    }
}
