//! The sizes that a game may have.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::InputError;
use crate::text::grouped;

/// The largest pile, and the largest card.
pub(crate) const MAX_VALUE: u32 = 1_000_000_000;
pub(crate) const VALUES: RangeInclusive<u32> = 1..=MAX_VALUE;
pub(crate) const MAX_CARDS: usize = 1_000;
pub(crate) const MAX_PLAYERS: usize = 8;

pub(crate) trait Whole: Copy + Ord + Display + Into<u64> + TryFrom<u64> {}

impl Whole for u32 {}
impl Whole for u64 {}

/// `value`, if it is within `limits`. `what` names it in an error: "a card".
pub(super) fn within<N: Whole>(value: u64, limits: RangeInclusive<N>, what: &str) -> Result<N, InputError> {
    match N::try_from(value) {
        Ok(value) if limits.contains(&value) => Ok(value),
        Ok(value) if value < *limits.start() => {
            Err(InputError::new(format!("{what} must be at least {}, not {value}", limits.start())))
        }
        _ => Err(InputError::new(format!("{what} is above the limit of {}", grouped(*limits.end())))),
    }
}
