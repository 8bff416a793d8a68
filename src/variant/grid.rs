//! The positions that a question is about: a range for each number of a position.

use std::ops::RangeInclusive;

use super::sorted::{Order, Sorted};
use crate::game::{InputError, notation};
use crate::text::{counted, grouped};

/// The most positions in a grid, and the largest pile that needs no period.
pub(crate) const MAX_STONES: u32 = 10_000_000;

/// What a game's position is made of.
#[derive(Debug)]
pub(crate) struct Shape {
    /// For help and the schema.
    pub(crate) about: &'static str,
    /// What to call each number. One name for several is followed by the place.
    pub(crate) names: &'static [&'static str],
    /// How many numbers it has, and what each may be.
    pub(crate) count: RangeInclusive<usize>,
    pub(crate) each: RangeInclusive<u64>,
    /// The order that its numbers must have.
    pub(crate) order: Option<Order>,
    /// Whether it is one pile, so that it may be given as `stones`, and its moves are amounts.
    pub(crate) is_pile: bool,
}

impl Shape {
    /// For a game whose values may have a period.
    pub(super) const PILE: Self = Self::pile(10_u64.pow(18));

    pub(super) const fn pile(most: u64) -> Self {
        Self { names: &["stones"], is_pile: true, ..Self::number("the pile", 0..=most) }
    }

    pub(super) const fn number(about: &'static str, each: RangeInclusive<u64>) -> Self {
        Self { about, names: &["n"], count: 1..=1, each, order: None, is_pile: false }
    }

    pub(super) const fn two_heaps(most: u64) -> Self {
        Self { names: &["x", "y"], count: 2..=2, ..Self::number("the two heaps x,y", 0..=most) }
    }

    /// "x", or "heap 3".
    pub(crate) fn name(&self, place: usize) -> String {
        match self.names {
            [stem] if *self.count.end() > 1 => format!("{stem} {place}"),
            names => names[place].to_owned(),
        }
    }
}

/// It is never empty. Its positions are numbered from 0, and the last number varies fastest.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) ranges: Vec<RangeInclusive<u64>>,
    /// Its positions, if it has only those in some order.
    sorted: Option<Sorted>,
    /// Whether it was given as `stones`, and not as a `position`.
    pub(crate) is_stones: bool,
    /// Whether it was given without any range.
    pub(crate) is_single: bool,
}

/// How a grid was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Asked {
    Stones,
    Position,
    /// A position, and of its ranges only what is in this order.
    Sorted(Order),
}

impl Grid {
    pub(super) fn read(items: &[impl AsRef<str>], shape: &Shape, given: Asked) -> Result<Self, InputError> {
        let (about, is_stones) = (shape.about, given == Asked::Stones);
        if is_stones && !shape.is_pile {
            return Err(InputError::new(format!("this game has no one pile: give a position, {about}")));
        }
        if !shape.count.contains(&items.len()) {
            return Err(InputError::new(format!("give {about}, not {}", counted(items.len(), "number"))));
        }
        let what = |place| if shape.is_pile { "the pile".to_owned() } else { shape.name(place) };
        let ranges = (0..)
            .zip(items)
            .map(|(place, item)| notation::range(item.as_ref(), shape.each.clone(), &what(place)));
        let ranges = ranges.collect::<Result<Vec<_>, _>>()?;
        let order = match given {
            Asked::Sorted(order) => Some(order),
            _ => shape.order,
        };
        let sorted = order.filter(|_| ranges.len() > 1).map(|order| {
            let side = if order == Order::Ascending { "below" } else { "above" };
            let fault = || InputError::new(format!("no number may be {side} the one before it"));
            Sorted::new(ranges.clone(), order).ok_or_else(fault)
        });
        let sorted = sorted.transpose()?;
        let grid = Self {
            ranges: sorted.as_ref().map_or(ranges, |sorted| sorted.ranges.clone()),
            sorted,
            is_stones,
            is_single: items.iter().all(|item| notation::whole_number(item.as_ref()).is_ok()),
        };
        if grid.count() > f64::from(MAX_STONES + 1) {
            let most = grouped(MAX_STONES);
            return Err(InputError::new(format!("there are more positions than the limit of {most}")));
        }
        Ok(grid)
    }

    fn count(&self) -> f64 {
        let all = || self.ranges.iter().map(|range| width(range) as f64).product();
        self.sorted.as_ref().map_or_else(all, |sorted| sorted.count)
    }

    pub(crate) fn len(&self) -> u32 {
        self.count() as u32
    }

    /// Replaces `position` with the one that has this `index`.
    #[inline]
    pub(crate) fn fill(&self, index: u32, position: &mut Vec<u64>) {
        let mut index = u64::from(index);
        position.resize(self.ranges.len(), 0);
        if let Some(sorted) = &self.sorted {
            return sorted.fill(index, position);
        }
        for (number, range) in position.iter_mut().zip(&self.ranges).skip(1).rev() {
            (*number, index) = (range.start() + index % width(range), index / width(range));
        }
        position[0] = self.ranges[0].start() + index;
    }

    pub(crate) fn position(&self, index: u32) -> Vec<u64> {
        let mut position = Vec::new();
        self.fill(index, &mut position);
        position
    }

    /// "3,5".
    pub(crate) fn spelled(&self, index: u32) -> String {
        if let [only] = &self.ranges[..] {
            return (only.start() + u64::from(index)).to_string();
        }
        Vec::from_iter(self.position(index).iter().map(u64::to_string)).join(",")
    }

    /// The least of its first numbers, and the largest.
    pub(crate) fn ends(&self) -> (u64, u64) {
        self.ranges[0].clone().into_inner()
    }

    /// What to call one of its positions.
    pub(crate) fn unit(&self) -> &'static str {
        if self.is_stones { "pile" } else { "position" }
    }

    /// Its key in a scenario, and its flag.
    pub(crate) fn key(&self) -> &'static str {
        if self.is_stones { "stones" } else { "position" }
    }
}

fn width(range: &RangeInclusive<u64>) -> u64 {
    range.end() - range.start() + 1
}
