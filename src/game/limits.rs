//! The sizes that a game may have.

use std::ops::RangeInclusive;

use super::InputError;
use crate::text::grouped;

/// The largest pile, and the largest card.
pub(crate) const MAX_VALUE: u32 = 1_000_000_000;
pub(crate) const VALUES: RangeInclusive<u32> = 1..=MAX_VALUE;
pub(crate) const MAX_CARDS: usize = 1_000;
pub(crate) const MAX_PLAYERS: usize = 8;

/// `value`, if it is within `limits`. `what` names it in an error: "a card".
pub(super) fn within(value: u64, limits: RangeInclusive<u32>, what: &str) -> Result<u32, InputError> {
    match u32::try_from(value) {
        Ok(value) if limits.contains(&value) => Ok(value),
        Ok(value) if value < *limits.start() => {
            Err(InputError::new(format!("{what} must be at least {}, not {value}", limits.start())))
        }
        _ => Err(InputError::new(format!("{what} is above the limit of {}", grouped(*limits.end())))),
    }
}
