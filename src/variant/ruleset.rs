//! What a listed game declares. Its flags, help, schema, scenario keys and checking all follow from this.

pub(super) use std::fmt::Display;
use std::hash::Hash;

// All that a game's file needs, so that it has one import.
pub(super) use super::Turn;
pub(super) use super::answer::Kind;
pub(super) use super::grid::{Grid, Shape};
pub(super) use super::parameter::{Form, Parameter, RuleFault, Settings, Syntax};
pub(super) use super::period::Recurrence;
pub(super) use super::store::Numbering;
use super::store::Unnumbered;
pub(super) use crate::game::{InputError, Seat};
use crate::text::{abridged, list, shortened};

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

impl About {
    /// A heading: the name, the items of each parameter that is set, and the summary.
    pub(crate) fn with(&self, settings: &Settings) -> String {
        let each = settings.0.iter().map(|setting| match (setting.parameter, setting.texts()) {
            (Parameter { key, form: Form::Flag(_), .. }, _) => (*key).to_owned(),
            (Parameter { key, .. }, items) if items.is_empty() => format!("no {key}"),
            (Parameter { key, .. }, items) => {
                let short = |item: &&str| shortened(&item.split_whitespace().collect::<String>(), 20);
                format!("{key} = {}", abridged(&Vec::from_iter(items.iter().map(short)), 8, ","))
            }
        });
        match list(each, "and") {
            none if none.is_empty() => format!("{}: {}.", self.name, self.summary),
            settings => format!("{} with {settings}: {}.", self.name, self.summary),
        }
    }
}

/// The rules of a game that always ends.
pub(crate) trait Ruleset: Sized + Send + Sync + 'static {
    const ABOUT: About;

    /// All that decides the rest of the game.
    type State: Copy + Eq + Hash;

    /// `settings` has every parameter that is needed, and none of another game's.
    fn new(settings: &Settings) -> Result<Self, RuleFault>;

    /// The rules as they are set, for a heading, if the summary and a list of the settings will not do.
    fn describe(&self) -> Option<String> {
        None
    }

    /// The state in which `starter` is to move. `position` has the game's shape, and has passed [`Self::check`].
    fn start(&self, position: &[u32], starter: Seat) -> Self::State;

    /// Each move: its label, which has no comma, and where it leads. A search for a win tries them in this order.
    fn moves(&self, state: Self::State) -> impl Iterator<Item = (impl Display, Self::State)>;

    /// What happens if there is no move: the mover has won, the seat before theirs has, or chance decides.
    fn without_a_move(&self, _state: Self::State) -> Turn<Self::State> {
        Turn::Lost
    }

    fn players(&self) -> usize {
        2
    }

    /// Who is to move. A game of two who alternate need not say.
    fn mover(&self, _state: Self::State) -> Option<Seat> {
        None
    }

    /// How many of the mover's options the opponent may ban before each move, if the value is a [`Kind::Wins`].
    fn bans(&self) -> u32 {
        0
    }

    /// What the move from `state` to `next` scores, in parts of a point, if the value is a [`Kind::Score`].
    fn gain(&self, _state: Self::State, _next: Self::State) -> i64 {
        0
    }

    fn parts_of_a_point(&self) -> u32 {
        1
    }

    /// Refuses positions that these rules do not have, or that are beyond their limits.
    fn check(&self, _grid: &Grid, _is_exact: bool) -> Result<(), InputError> {
        Ok(())
    }

    /// The game's symmetry: one state for all that play like `state`, with the same mover and the same gains.
    /// Only the retrograde solver uses it, so the naive one checks it.
    fn representative(&self, state: Self::State) -> Self::State {
        state
    }

    /// Numbers the representatives that play can reach from positions up to `top`. It spares the retrograde solver
    /// its hashing, and most of its memory.
    fn numbering(&self, _top: &[u32]) -> Option<Numbering<impl Fn(&Self::State) -> usize + use<Self>>> {
        None::<Numbering<Unnumbered<Self::State>>>
    }

    /// For a game with no numbering: so many states, at least, can be reached from `top`.
    fn least_states(&self, _top: &[u32]) -> f64 {
        0.0
    }

    /// For one pile: what the rules say about the values of larger piles.
    fn recurrence(&self) -> Recurrence {
        Recurrence::Unknown
    }

    /// For one pile: below this, play leads only to states that smaller piles reach too.
    fn self_contained_piles(&self) -> u32 {
        if Self::ABOUT.position.is_pile { u32::MAX } else { 0 }
    }
}
