//! States that are heaps, and their numberings. Each prints as the label of a move that leads to it.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::game::InputError;
use crate::variant::grid::{Grid, Shape};
use crate::variant::sorted::{Order, Sorted};
use crate::variant::store::Numbering;

const MAX_HEAPS: usize = 16;

/// The position of a game of [`Heaps`].
pub(super) const HEAPS: Shape =
    Shape { names: &["heap"], count: 1..=MAX_HEAPS, ..Shape::number("1 to 16 heaps", 0..=10_000) };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Heaps {
    sizes: [u16; MAX_HEAPS],
    count: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pair(pub(super) u32, pub(super) u32);

/// The move to `next`.
pub(super) fn to<S: Copy>(next: S) -> (S, S) {
    (next, next)
}

/// Refuses a position with fewer than `k` heaps.
pub(super) fn check_k(k: usize, grid: &Grid) -> Result<(), InputError> {
    match grid.ranges.len() {
        given if given < k => {
            Err(InputError::new(format!("k is {k}, so give at least {k} heaps, not {given}")))
        }
        _ => Ok(()),
    }
}

impl Heaps {
    pub(super) fn of(position: &[u32]) -> Self {
        let sizes = std::array::from_fn(|heap| position.get(heap).map_or(0, |&size| size as u16));
        Self { sizes, count: position.len() as u16 }
    }

    #[inline]
    pub(super) fn with(mut self, heap: usize, size: u16) -> Self {
        self[heap] = size;
        self
    }

    /// The representative of heaps whose order does not matter.
    #[inline]
    pub(super) fn descending(mut self) -> Self {
        self.sort_unstable_by(|left, right| right.cmp(left));
        self
    }

    /// Numbers all heaps that are nowhere above these.
    pub(super) fn all_within(self) -> Option<Numbering<impl Fn(&Self) -> usize + use<>>> {
        let digit =
            |number, (&size, &most): (&u16, &u16)| number * (usize::from(most) + 1) + usize::from(size);
        let of = move |heaps: &Self| heaps.iter().zip(&*self).fold(0, digit);
        Some(Numbering {
            count: self.iter().map(|&most| f64::from(most) + 1.0).product(),
            is_filled: true,
            of,
        })
    }

    /// Numbers the descending ones.
    pub(super) fn descending_within(self) -> Option<Numbering<impl Fn(&Self) -> usize + use<>>> {
        let sorted = Sorted::new(self.iter().map(|&most| 0..=most.into()).collect(), Order::Descending)?;
        Some(Numbering {
            count: sorted.count,
            is_filled: true,
            of: move |heaps: &Self| sorted.index_from_zero(heaps),
        })
    }
}

impl Pair {
    pub(super) fn of(position: &[u32]) -> Self {
        Self(position[0], position[1])
    }

    /// Numbers all pairs that are nowhere above this one.
    pub(super) fn all_within(self) -> Option<Numbering<impl Fn(&Self) -> usize + use<>>> {
        let (count, row) = ((f64::from(self.0) + 1.0) * (f64::from(self.1) + 1.0), self.1 as usize + 1);
        Some(Numbering {
            count,
            is_filled: true,
            of: move |&Self(x, y): &Self| x as usize * row + y as usize,
        })
    }
}

impl Deref for Heaps {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        &self.sizes[..self.count.into()]
    }
}

impl DerefMut for Heaps {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u16] {
        &mut self.sizes[..self.count.into()]
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("to").and_then(|()| self.iter().try_for_each(|size| write!(f, " {size}")))
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "to {} {}", self.0, self.1)
    }
}
