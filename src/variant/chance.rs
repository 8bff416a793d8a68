//! Exact probabilities.

use std::str::FromStr;
use std::sync::Arc;

use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use derive_more::Display;

use super::value::Value;
use super::{Error, fraction};
use crate::game::InputError;
use crate::text::quoted;

/// An exact probability, from 0 to 1. It reads `3/8` or `0.375`, and prints in lowest terms.
///
/// ```
/// use cardnim::variant::Chance;
///
/// let chance: Chance = "0.375".parse()?;
/// assert_eq!(chance.to_string(), "3/8");
/// assert_eq!(chance.to_f64(), 0.375);
/// # Ok::<(), cardnim::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
pub struct Chance(Arc<RBig>);

impl Chance {
    /// The nearest floating-point number.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    pub(super) fn fraction(&self) -> &RBig {
        &self.0
    }
}

impl FromStr for Chance {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match fraction::unsigned(text, "a chance", "from 0 to 1, such as 1/3 or 0.25")? {
            chance if chance <= RBig::ONE => Ok(Self(chance.into())),
            _ => Err(InputError::new(format!("{} is above 1, so it is not a chance", quoted(text.trim())))),
        }
    }
}

impl Value for Chance {
    const COST: usize = 8;

    /// The least of them.
    type Options = Option<Self>;

    fn won() -> Result<Self, Error> {
        Ok(Self(RBig::ONE.into()))
    }

    fn add(least: &mut Option<Self>, option: Self) {
        *least = least.take().into_iter().chain([option]).min();
    }

    fn choose(least: &Option<Self>) -> Self {
        Self(least.as_ref().map_or(RBig::ZERO, |least| IBig::ONE - least.fraction()).into())
    }

    fn draw<'a>(outcomes: impl Iterator<Item = (u64, &'a Self)>) -> Result<Self, Error> {
        // Reducing is the costly step, so it is done once, over the least common denominator.
        let (mut above, mut below, mut total) = (IBig::ZERO, UBig::ONE, UBig::ZERO);
        for (weight, Self(chance)) in outcomes {
            let shared = (&below).gcd(chance.denominator());
            let missing = chance.denominator() / &shared;
            above = above * &missing + chance.numerator() * weight * (&below / shared);
            below *= missing;
            total += weight;
        }
        Ok(Self(RBig::from_parts(above, below * total).into()))
    }

    fn heap_bytes(&self) -> usize {
        // Two numbers no longer than the denominator, each with spare capacity.
        2 * size_of::<RBig>() + self.0.denominator().bit_len() / 3
    }
}
