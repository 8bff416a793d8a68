//! The search for two players. [`search`] has its main loop, and each other file one technique or one type.
//! [`paths`] picks how the hands are held.

/// Returns from the caller with a winning card, or with an interruption.
macro_rules! found {
    ($search:expr) => {
        if let Some(card) = $search? {
            return Ok(Some(card));
        }
    };
}

/// Returns from the caller if a step decides the position, or is interrupted.
macro_rules! step {
    ($attempt:expr) => {
        if let Attempt::Decided(found) = $attempt? {
            return Ok(found);
        }
    };
}

/// The same within a step.
macro_rules! attempt {
    ($attempt:expr) => {
        if let Attempt::Decided(found) = $attempt? {
            return Ok(Attempt::Decided(found));
        }
    };
}

mod admission;
mod deep;
mod endgame;
mod exhaustive;
mod family;
mod gap;
mod hand;
mod history;
mod line;
mod local_cache;
mod lopsided;
mod mirror;
mod paths;
mod portfolio;
mod prover;
mod search;
mod spacing;
mod split;
mod state;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub(super) use paths::{Deal, Duels};
pub(crate) use prover::Lemmas;
