//! States that are packed in a word, and the labels of their moves.

use std::fmt::{self, Display};

/// A word with no alignment, so that a table puts no padding between it and its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed)]
pub(super) struct Packed<T: Copy>(pub(super) T);

/// The places of the bits that are set, ascending.
pub(super) fn members(mut set: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(least)
    })
}

/// A label that is spelled out only if it is printed.
pub(super) struct Label<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result>(pub(super) F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Display for Label<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}
