//! What the solvers need to know of a game.

use std::hash::Hash;

/// A game for two players who see everything, and which always ends with one winner.
pub trait Game {
    /// All that decides the rest of the game. If the players' rules differ, it says who is to move.
    type State: Clone + Eq + Hash;

    /// What happens in `state`. The same state must always give the same turn.
    fn turn(&self, state: &Self::State) -> Turn<Self::State>;
}

/// What happens in one state, as the player to move sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn<S> {
    /// The game is over, and the mover has won.
    Won,
    /// The game is over, and the mover has lost.
    Lost,
    /// The mover picks one of these states, in which the other player moves. With none, the mover has lost.
    Choose(Vec<S>),
    /// Chance picks one of these states, in proportion to its weight. The mover stays the same.
    Draw(Vec<(u64, S)>),
}
