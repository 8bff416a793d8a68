//! Exact probabilities.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::value::Combine;
use super::{Error, Value};
use crate::game::InputError;
use crate::text::quoted;

/// Room for the longest fraction that a listed game can reach. Reducing a far longer one takes minutes.
const MAX_CHARACTERS: usize = 50_000;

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
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Chance {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.trim();
        let fault = |cause: &str| Err(InputError::new(format!("{} {cause}", quoted(text))));
        if text.is_empty() {
            return Err(InputError::new("a chance is missing"));
        }
        if text.len() > MAX_CHARACTERS {
            return fault("is over the limit of 50,000 characters for a chance");
        }
        let number = |digits: &str| {
            digits.parse::<UBig>().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let parts = match (text.split_once('/'), text.split_once('.')) {
            (Some((above, below)), _) => number(above.trim_end()).zip(number(below.trim_start())),
            (None, Some((whole, places))) => {
                number(&format!("{whole}{places}")).zip(Some(UBig::from(10_u8).pow(places.len())))
            }
            (None, None) => number(text).zip(Some(UBig::ONE)),
        };
        match parts {
            None => fault("is not a chance from 0 to 1, such as 1/3 or 0.25"),
            Some((_, below)) if below.is_zero() => fault("divides by 0"),
            Some((above, below)) if above > below => fault("is above 1, so it is not a chance"),
            Some((above, below)) => Ok(Self(RBig::from_parts(above.into(), below).into())),
        }
    }
}

impl Value for Chance {}

impl Combine for Chance {
    const COST: usize = 8;

    fn won() -> Result<Self, Error> {
        Ok(Self(RBig::ONE.into()))
    }

    fn choose(options: &[Self]) -> Self {
        Self(options.iter().min().map_or(RBig::ZERO, |least| IBig::ONE - least.fraction()).into())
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
