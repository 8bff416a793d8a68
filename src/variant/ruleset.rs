//! What a listed game declares. Its flags, help, schema, scenario keys and checking all follow from this.

pub(super) use std::fmt::Display;
use std::hash::Hash;
use std::panic::RefUnwindSafe;

use dashu_ratio::RBig;

// All that a game's file needs, so that it has one import.
pub(super) use super::Turn;
pub(super) use super::answer::Kind;
pub(super) use super::grid::{Grid, Shape};
pub(super) use super::parameter::{Form, Parameter, RuleFault, Settings, Syntax};
pub(super) use super::period::Recurrence;
pub(super) use super::store::Numbering;
pub(super) use crate::game::{InputError, Seat};

#[derive(Debug)]
pub(crate) struct About {
    pub(crate) name: &'static str,
    /// The rules in a line.
    pub(crate) summary: &'static str,
    pub(crate) parameters: &'static [Parameter],
    pub(crate) position: Shape,
    /// The kind of its value, and then [`Kind::Seat`] if it can have more than two players.
    pub(crate) kinds: &'static [Kind],
}

/// The rules of a game that always ends.
pub(crate) trait Ruleset: Sized + Send + Sync + RefUnwindSafe + 'static {
    const ABOUT: About;

    /// All that decides the rest of the game.
    type State: Clone + Eq + Hash;

    /// `settings` has every parameter that is needed, and none of another game's.
    fn new(settings: &Settings) -> Result<Self, RuleFault>;

    /// The rules as they are set, for a heading.
    fn describe(&self) -> String {
        format!("{}.", Self::ABOUT.summary)
    }

    /// The state in which `starter` is to move. `position` has the game's shape, and has passed [`Self::check`].
    fn start(&self, position: &[u32], starter: Seat) -> Self::State;

    /// Each move: its label in a scenario, and where it leads.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = (impl Display, Self::State)>;

    /// What happens where there is no move: the mover has won, the seat before theirs has, or chance decides.
    fn without_a_move(&self, _state: &Self::State) -> Turn<Self::State> {
        Turn::Lost
    }

    fn players(&self) -> usize {
        2
    }

    /// Who is to move. A game of two who alternate need not say.
    fn mover(&self, _state: &Self::State) -> Option<Seat> {
        None
    }

    /// The points of the move from `state` to `next`, if the value is a [`Kind::Score`].
    fn gain(&self, _state: &Self::State, _next: &Self::State) -> RBig {
        RBig::ZERO
    }

    /// Refuses positions that these rules do not have, or that are beyond their limits.
    fn check(&self, _grid: &Grid, _is_exact: bool) -> Result<(), InputError> {
        Ok(())
    }

    /// For one pile: what the rules say about the values of larger piles.
    fn recurrence(&self) -> Recurrence {
        Recurrence::Unknown
    }

    /// For one pile: numbers the states of those below `piles`, which spares the retrograde solver its hashing.
    fn numbering(&self, _piles: usize) -> Option<Numbering<Self::State>> {
        None
    }

    /// For one pile: below this, play leads only to states that smaller piles reach too.
    fn self_contained_piles(&self) -> u32 {
        if Self::ABOUT.position.is_pile { u32::MAX } else { 0 }
    }
}
