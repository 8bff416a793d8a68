use crate::budget::SolveError;
use crate::game::InputError;

/// Why a [`Solver`](super::Solver) has no value for a state.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The solver reached its time or memory limit.
    #[error(transparent)]
    GaveUp(#[from] SolveError),
    /// A state can follow itself.
    #[error("the game need not end: a state can follow itself")]
    Endless,
    /// A win or a Grundy value was asked of a game with a [`Turn::Draw`](super::Turn::Draw).
    #[error("this game has chance in it, so its values are chances")]
    HasChance,
    /// A Grundy value was asked of a game with a [`Turn::Won`](super::Turn::Won).
    #[error("Grundy values need a game in which whoever cannot move loses")]
    NotNormalPlay,
    /// A [`Turn::Draw`](super::Turn::Draw) has no weight above 0.
    #[error("a draw has no weight above 0")]
    EmptyDraw,
    /// The two solvers differ: either the game's turns vary between calls, or cardnim has a bug.
    #[error("the solvers disagree: naive says {naive}, but retrograde says {retrograde}")]
    #[non_exhaustive]
    Disagreement {
        /// The naive solver's value.
        naive: String,
        /// The retrograde solver's value.
        retrograde: String,
    },
    /// The positions or the engine do not suit the [`Rules`](super::Rules).
    #[error(transparent)]
    Input(#[from] InputError),
}
