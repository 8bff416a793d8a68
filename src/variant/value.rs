//! The kinds of value, and how each follows from the values one turn later.

use std::fmt;

use dashu_ratio::RBig;

use super::{Error, Turn};
use crate::budget::Meter;

/// What a state is worth to the player who is to move.
///
/// | type | value | for |
/// | --- | --- | --- |
/// | `bool` | whether the mover can force a win | games without chance |
/// | [`Grundy`] | the Grundy value | games without chance, alike for both players, that the last move wins |
/// | [`Chance`](super::Chance) | the mover's exact chance under best play | every game |
/// | `f64` | that chance in floating point | every game |
///
/// Other crates cannot implement it.
pub trait Value: Combine + Clone + PartialEq + fmt::Display {}

/// A Grundy value: the least number that no move leads to. The mover loses exactly at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grundy(pub u32);

impl fmt::Display for Grundy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Not exported, which seals [`Value`].
pub trait Combine: Clone {
    /// The work of one move, where that of a win is 1.
    const COST: usize = 1;

    fn won() -> Result<Self, Error>;

    /// The value of picking among states that are worth `options` to the opponent.
    fn choose(options: &[Self]) -> Self;

    /// The weighted mean. Some weight is above 0.
    fn draw<'a>(_outcomes: impl Iterator<Item = (u64, &'a Self)>) -> Result<Self, Error>
    where
        Self: 'a,
    {
        Err(Error::HasChance)
    }

    /// Whether leaving the opponent this value makes every other option irrelevant.
    fn settles_a_choice(&self) -> bool {
        false
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Changes the value of a state that follows another into what the move between them is worth to the opponent.
/// Without one the two are the same, as they are when sides alternate and moves score nothing.
pub(super) type Across<G, S, V> = Option<fn(&G, &S, &S, &mut V)>;

/// The value of `turn`, when the states that follow it have the values `next`.
pub(super) fn of_turn<S, V: Combine>(turn: &Turn<S>, next: &[V], meter: &mut Meter) -> Result<V, Error> {
    match turn {
        Turn::Won => V::won(),
        Turn::Lost | Turn::Choose(_) => Ok(V::choose(next)),
        Turn::Draw(states) if states.iter().all(|(weight, _)| *weight == 0) => Err(Error::EmptyDraw),
        Turn::Draw(states) => {
            // One draw among long fractions can take seconds, so it may be given up part of the way.
            let mut within = Ok(());
            let outcomes =
                states.iter().map(|(weight, _)| *weight).zip(next).filter(|(weight, _)| *weight > 0);
            let mean = V::draw(outcomes.take_while(|(_, value)| {
                let goes_on = within.is_ok();
                within = within.and_then(|()| meter.spend(value.heap_bytes() / 128));
                goes_on
            }));
            within.map_err(Error::from).and(mean)
        }
    }
}

impl Value for bool {}

impl Combine for bool {
    fn won() -> Result<Self, Error> {
        Ok(true)
    }

    fn choose(options: &[Self]) -> Self {
        options.contains(&false)
    }

    fn settles_a_choice(&self) -> bool {
        !self
    }
}

impl Value for Grundy {}

impl Combine for Grundy {
    fn won() -> Result<Self, Error> {
        Err(Error::NotNormalPlay)
    }

    fn choose(options: &[Self]) -> Self {
        // The answer is at most the number of options, so larger values cannot matter.
        let reached =
            if options.len() <= 32 { &mut [false; 32][..] } else { &mut vec![false; options.len()] };
        for option in options {
            if let Some(slot) = reached.get_mut(option.0 as usize) {
                *slot = true;
            }
        }
        Self(reached.iter().take_while(|&&reached| reached).count() as u32)
    }
}

impl Value for f64 {}

impl Combine for f64 {
    fn won() -> Result<Self, Error> {
        Ok(1.0)
    }

    fn choose(options: &[Self]) -> Self {
        1.0 - options.iter().copied().fold(1.0, Self::min)
    }

    fn draw<'a>(outcomes: impl Iterator<Item = (u64, &'a Self)>) -> Result<Self, Error> {
        // Averaging differences keeps the mean of equal chances exact, so a settled value does not drift.
        let (mut first, mut sum, mut total) = (None, 0.0, 0.0);
        for (weight, &chance) in outcomes {
            sum += weight as Self * (chance - *first.get_or_insert(chance));
            total += weight as Self;
        }
        Ok((first.unwrap_or(0.0) + sum / total).clamp(0.0, 1.0))
    }
}

/// The mover's final lead in points.
#[derive(Clone, PartialEq)]
pub(super) struct Lead(pub(super) RBig);

impl Combine for Lead {
    fn won() -> Result<Self, Error> {
        Err(Error::NotNormalPlay)
    }

    fn choose(options: &[Self]) -> Self {
        Self(options.iter().map(|lead| -&lead.0).max().unwrap_or_default())
    }
}
