//! A game as the list of games holds it.

use std::sync::Arc;

use super::oracle::Solvable;
use super::parameter::{RuleFault, Settings};
use super::period::Recurrence;
use super::ruleset::{About, Ruleset};

pub(crate) struct Listing {
    pub(crate) about: About,
    pub(super) make: fn(&Settings) -> Result<Made, RuleFault>,
}

/// A game with its parameters set.
#[derive(Clone)]
pub(crate) struct Made {
    pub(super) description: Option<String>,
    pub(crate) players: usize,
    pub(super) recurrence: Recurrence,
    pub(super) game: Arc<dyn Solvable>,
}

impl Listing {
    pub(super) const fn of<R: Ruleset>() -> Self {
        Self { about: R::ABOUT, make: |settings| R::new(settings).map(Made::of) }
    }
}

impl Made {
    pub(super) fn of(game: impl Ruleset) -> Self {
        let (description, players, recurrence) = (game.describe(), game.players(), game.recurrence());
        Self { description, players, recurrence, game: Arc::new(game) }
    }
}
