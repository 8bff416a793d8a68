//! Sets of small numbers, as the bits of an integer.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

pub(in crate::certificate) trait Word:
    Copy
    + Eq
    + Hash
    + From<u8>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The largest number that it can hold.
    const LAST: u32 = 8 * size_of::<Self>() as u32 - 1;

    fn count(self) -> u32;

    /// `LAST + 1` if it is empty.
    fn least(self) -> u32;

    /// For a set that is not empty.
    fn greatest(self) -> u32;

    /// `LAST - n` for each member `n`.
    fn reflected(self) -> Self;

    #[inline(always)]
    fn none() -> Self {
        0.into()
    }

    #[inline(always)]
    fn just(number: u32) -> Self {
        Self::from(1) << number
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::none()
    }

    #[inline(always)]
    fn holds(self, number: u32) -> bool {
        !(self.lowered(number) & Self::just(0)).is_empty()
    }

    #[inline(always)]
    fn raised(self, by: u32) -> Self {
        if by <= Self::LAST { self << by } else { Self::none() }
    }

    #[inline(always)]
    fn lowered(self, by: u32) -> Self {
        if by <= Self::LAST { self >> by } else { Self::none() }
    }

    /// All the numbers from `least` on.
    #[inline(always)]
    fn from_on(least: u32) -> Self {
        (!Self::none()).raised(least)
    }

    /// `total - n` for each `n` of the set that this is the reflection of.
    #[inline(always)]
    fn short_of(self, total: u32) -> Self {
        self.lowered(Self::LAST.saturating_sub(total)).raised(total.saturating_sub(Self::LAST))
    }
}

macro_rules! words {
    ($($integer:ty),*) => {$(
        impl Word for $integer {
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn least(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn greatest(self) -> u32 {
                Self::LAST - self.leading_zeros()
            }

            #[inline(always)]
            fn reflected(self) -> Self {
                self.reverse_bits()
            }
        }
    )*};
}

words!(u64, u128, ethnum::U256);
