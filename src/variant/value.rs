//! The kinds of value, and how each follows from the values one turn later.

use std::num::NonZeroU32;

use derive_more::Display;

use super::Error;
use crate::budget::Meter;

/// A Grundy value: the least number that no move leads to. The mover loses exactly at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
pub struct Grundy(pub u32);

/// What a state is worth to the player who is to move. An option is what a move leaves to the opponent.
pub trait Value: Clone + PartialEq {
    /// The work of one move, where that of a win is 1.
    const COST: usize = 1;
    /// The option that makes every other irrelevant.
    const SETTLING: Option<Self> = None;

    /// What must be remembered of the options so far.
    type Options: Default;

    fn won() -> Result<Self, Error>;

    fn add(options: &mut Self::Options, option: Self);

    /// The value of picking among `options`.
    fn choose(options: &Self::Options) -> Self;

    /// Whether a player to whom a choice is worth `self` gets that by leaving `option`. A loser gets nothing.
    fn is_reached_by(&self, option: Self) -> bool {
        let mut only = Self::Options::default();
        Self::add(&mut only, option);
        Self::choose(&only) == *self
    }

    /// The option of a move that scores `gain`, into a state worth `self` to the side that moves there.
    fn into_option(self, _keeps_the_side: bool, _gain: i64) -> Self {
        self
    }

    /// The weighted mean. Some weight is above 0.
    fn draw<'a>(_outcomes: impl Iterator<Item = (u64, &'a Self)>) -> Result<Self, Error>
    where
        Self: 'a,
    {
        Err(Error::HasChance)
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    fn heap_bytes_of(_options: &Self::Options) -> usize {
        0
    }
}

/// A choice in the making.
pub(super) struct Choice<V: Value> {
    pub(super) options: V::Options,
    /// How many more settling options the opponent may ban.
    bans: u32,
}

impl<V: Value> Choice<V> {
    pub(super) fn new(bans: u32) -> Self {
        Self { options: V::Options::default(), bans }
    }

    /// Says whether no other option matters now.
    #[inline(always)]
    pub(super) fn consider(&mut self, option: V) -> bool {
        let settles = V::SETTLING.is_some_and(|settling| settling == option);
        if settles && self.bans > 0 {
            self.bans -= 1;
            return false;
        }
        V::add(&mut self.options, option);
        settles
    }

    pub(super) fn value(&self) -> V {
        V::choose(&self.options)
    }
}

/// The value of a draw among `states`, which have the values `next`.
pub(super) fn of_draw<S, V: Value>(states: &[(u64, S)], next: &[V], meter: &mut Meter) -> Result<V, Error> {
    if states.iter().all(|(weight, _)| *weight == 0) {
        return Err(Error::EmptyDraw);
    }
    // One draw among long fractions can take seconds, so it may be given up part of the way.
    let mut within = Ok(());
    let outcomes = states.iter().map(|(weight, _)| *weight).zip(next).filter(|(weight, _)| *weight > 0);
    let mean = V::draw(outcomes.take_while(|(_, value)| {
        let goes_on = within.is_ok();
        within = within.and_then(|()| meter.spend(value.heap_bytes() / 128));
        goes_on
    }));
    within.map_err(Error::from).and(mean)
}

impl Value for bool {
    const SETTLING: Option<Self> = Some(false);

    /// Whether one of them is a loss.
    type Options = Self;

    fn won() -> Result<Self, Error> {
        Ok(true)
    }

    fn add(has_a_loss: &mut Self, option: Self) {
        *has_a_loss |= !option;
    }

    fn choose(&has_a_loss: &Self) -> Self {
        has_a_loss
    }

    fn is_reached_by(&self, option: Self) -> bool {
        *self && !option
    }

    fn into_option(self, keeps_the_side: bool, _: i64) -> Self {
        self != keeps_the_side
    }
}

/// A set of Grundy values: a bit for each below 64, which needs no allocation, and a byte for each from there.
#[derive(Default)]
pub struct Reached {
    low: u64,
    high: Vec<bool>,
}

#[cold]
fn extend(high: &mut Vec<bool>, reached: usize) {
    high.resize(2 * reached + 64, false);
    high[reached] = true;
}

/// One more than a Grundy value, so that a table's empty slot is no larger than a full one.
#[derive(Clone, Copy)]
pub(super) struct Successor(NonZeroU32);

impl From<Grundy> for Successor {
    fn from(Grundy(value): Grundy) -> Self {
        Self(NonZeroU32::MIN.saturating_add(value))
    }
}

impl From<Successor> for Grundy {
    fn from(Successor(value): Successor) -> Self {
        Self(value.get() - 1)
    }
}

impl Value for Grundy {
    type Options = Reached;

    fn won() -> Result<Self, Error> {
        Err(Error::NotNormalPlay)
    }

    #[inline(always)]
    fn add(Reached { low, high }: &mut Reached, Self(option): Self) {
        let Some(above) = (option as usize).checked_sub(64) else { return *low |= 1 << option };
        match high.get_mut(above) {
            Some(is_reached) => *is_reached = true,
            None => extend(high, above),
        }
    }

    fn choose(Reached { low, high }: &Reached) -> Self {
        match low.trailing_ones() {
            64 => Self(64 + high.iter().take_while(|&&is_reached| is_reached).count() as u32),
            least => Self(least),
        }
    }

    fn is_reached_by(&self, option: Self) -> bool {
        option == Self(0)
    }

    fn heap_bytes_of(options: &Reached) -> usize {
        options.high.capacity()
    }
}

impl Value for f64 {
    /// The mover's best chance.
    type Options = Self;

    fn won() -> Result<Self, Error> {
        Ok(1.0)
    }

    fn add(best: &mut Self, option: Self) {
        *best = best.max(1.0 - option);
    }

    fn choose(&best: &Self) -> Self {
        best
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

/// The mover's final lead, in the parts into which the game divides a point.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lead(pub(super) i64);

impl Value for Lead {
    /// The mover's best lead.
    type Options = Option<i64>;

    fn won() -> Result<Self, Error> {
        Err(Error::NotNormalPlay)
    }

    fn add(best: &mut Option<i64>, Self(option): Self) {
        *best = (*best).max(Some(-option));
    }

    fn choose(best: &Option<i64>) -> Self {
        Self(best.unwrap_or(0))
    }

    fn into_option(self, keeps_the_side: bool, gain: i64) -> Self {
        Self(if keeps_the_side { -self.0 } else { self.0 } - gain)
    }
}
