//! The set of amounts that a player may take.

use std::fmt;
use std::ops::RangeInclusive;

use crate::game::{InputError, MAX_VALUE, PileSet, notation};
use crate::text::abridged;
use crate::variant::parameter::{Form, Parameter, RuleFault, Settings, Syntax};

const MAX_AMOUNTS: usize = 1_000;

/// The parameter, for a game whose amounts are at least `least`.
pub(super) const fn take(least: u32) -> Parameter {
    Parameter {
        key: "take",
        about: "The amounts that may be taken, up to 1,000 of them: 1,3,4 or 1..3",
        needed: Some("the amounts to take, such as 2,3"),
        form: Form::List(Syntax::Range(least..=MAX_VALUE), 1..=MAX_AMOUNTS),
    }
}

/// The amounts in `items`, ascending and each once. A huge range is refused before it is spelled out.
pub(crate) fn spelled_out(items: Vec<RangeInclusive<u32>>) -> Result<Vec<u32>, InputError> {
    let set = PileSet::of(items);
    if set.runs().map(|run| run.end() - run.start() + 1).sum::<u64>() > MAX_AMOUNTS as u64 {
        return Err(InputError::new("there are more amounts than the limit of 1,000"));
    }
    Ok(set.runs().flatten().map(|amount| amount as u32).collect())
}

/// Ascending, each once, and never none.
pub(super) struct Amounts(Vec<u32>);

impl Amounts {
    pub(super) fn read(settings: &Settings) -> Result<Self, RuleFault> {
        match settings.list(
            &take(1),
            |item| notation::range(item, 1..=MAX_VALUE, "an amount"),
            spelled_out,
        )? {
            none if none.is_empty() => Err(take(1).fault("there must be at least one amount")),
            amounts => Ok(Self(amounts)),
        }
    }

    pub(super) fn up_to(&self, most: u32) -> impl Iterator<Item = u32> {
        self.0[..self.0.partition_point(|&amount| amount <= most)].iter().copied()
    }

    pub(super) fn smallest(&self) -> u32 {
        self.0[0]
    }

    pub(super) fn largest(&self) -> u32 {
        self.0[self.0.len() - 1]
    }
}

/// For a heading: `{1..3, 7}`.
impl fmt::Display for Amounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = PileSet::of(self.0.iter().map(|&amount| amount..=amount));
        write!(f, "{{{}}}", abridged(&Vec::from_iter(runs.items()), 12, ", "))
    }
}
