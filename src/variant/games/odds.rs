//! One lottery: the chances of taking 1 stone, 2 stones and so on.

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use dashu_ratio::RBig;

use crate::game::InputError;
use crate::text::abridged;
use crate::variant::Chance;
use crate::variant::grid::{Grid, MAX_STONES};

const MAX_AMOUNTS: usize = 1_000;
const MAX_DENOMINATOR: u64 = 10_u64.pow(18);

pub(super) struct Odds {
    chances: Vec<Chance>,
    /// The chances' least common denominator.
    pub(super) tickets: u64,
    /// Each amount that can be drawn, after its share of the tickets.
    pub(super) draws: Vec<(u64, u32)>,
}

impl Odds {
    pub(super) fn new(chances: Vec<Chance>) -> Result<Self, InputError> {
        if chances.len() > MAX_AMOUNTS {
            return Err(InputError::new("a lottery has more chances than the limit of 1,000"));
        }
        let mut tickets = 1;
        for chance in &chances {
            let common =
                u64::try_from(least_common_multiple(tickets.into(), chance.fraction().denominator()));
            tickets = common.ok().filter(|&common| common <= MAX_DENOMINATOR).ok_or_else(|| {
                InputError::new("the common denominator of a lottery's chances is above the limit of 10^18")
            })?;
        }
        let sum = chances.iter().fold(RBig::ZERO, |sum, chance| sum + chance.fraction());
        if !sum.is_one() {
            let is_close = (sum.to_f64().value() - 1.0).abs() < 0.02;
            let hint = if is_close { " (decimals are exact: write a third as 1/3)" } else { "" };
            return Err(InputError::new(format!("a lottery's chances must sum to 1, not {sum}{hint}")));
        }
        let share = |chance: &Chance| (chance.fraction() * UBig::from(tickets)).numerator().try_into();
        let shares = chances.iter().map(|chance| share(chance).expect("a share is at most the tickets"));
        let draws = shares.zip(1..).filter(|&(share, _)| share > 0).collect();
        Ok(Self { chances, tickets, draws })
    }

    /// For a heading: `(1/3, 2/3)`.
    pub(super) fn describe(&self) -> String {
        let chances: Vec<String> = self.chances.iter().map(Chance::to_string).collect();
        format!("({})", abridged(&chances, 6, ", "))
    }
}

pub(super) fn least_common_multiple(left: UBig, right: &UBig) -> UBig {
    right / (&left).gcd(right) * left
}

/// Exact fractions grow with the pile, so they stop at `largest`.
pub(super) fn check_exact(grid: &Grid, is_exact: bool, largest: u32) -> Result<(), InputError> {
    match grid.ends().1 {
        pile if pile <= u64::from(if is_exact { largest } else { MAX_STONES }) => return Ok(()),
        _ if is_exact => {}
        _ => return Err(InputError::new("the pile is above the limit of 10,000,000 for rounded chances")),
    }
    Err(InputError::new(format!(
        "the pile is above the limit of {largest} for exact chances under these rules \
         (`cardnim variant --approx` goes further, in floating point)"
    )))
}
