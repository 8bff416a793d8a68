//! The positions that a question is about: a range for each number of a position.

use std::ops::RangeInclusive;

use crate::game::{InputError, notation};
use crate::text::{counted, grouped};

pub(crate) const MAX_STONES: u32 = 10_000_000;

/// What a game's position is made of.
#[derive(Debug)]
pub(crate) struct Shape {
    /// For help and the schema.
    pub(crate) about: &'static str,
    /// How many numbers it has, and what each may be.
    pub(crate) count: RangeInclusive<usize>,
    pub(crate) each: RangeInclusive<u32>,
    /// Whether it is one pile, so that it may be given as `stones`, and its moves are amounts.
    pub(crate) is_pile: bool,
}

impl Shape {
    pub(super) const PILE: Self =
        Self { about: "the pile", count: 1..=1, each: 0..=MAX_STONES, is_pile: true };
}

/// It is never empty. Its positions are numbered from 0, and the last number varies fastest.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) ranges: Vec<RangeInclusive<u32>>,
    /// Whether it was given as `stones`, and not as a `position`.
    pub(crate) is_stones: bool,
    /// Whether it was given without any range.
    pub(crate) is_single: bool,
}

impl Grid {
    pub(crate) fn read(
        items: &[impl AsRef<str>],
        shape: &Shape,
        is_stones: bool,
    ) -> Result<Self, InputError> {
        if is_stones && !shape.is_pile {
            return Err(InputError::new(format!(
                "this game has no one pile: give a position, {}",
                shape.about
            )));
        }
        if !shape.count.contains(&items.len()) {
            return Err(InputError::new(format!(
                "give {}, not {}",
                shape.about,
                counted(items.len(), "number")
            )));
        }
        let what = if shape.is_pile { "the pile" } else { "a number" };
        let ranges = items.iter().map(|item| notation::range(item.as_ref(), shape.each.clone(), what));
        let ranges = ranges.collect::<Result<Vec<_>, _>>()?;
        if ranges.iter().map(|range| f64::from(width(range))).product::<f64>() > f64::from(MAX_STONES + 1) {
            return Err(InputError::new(format!(
                "there are more positions than the limit of {}",
                grouped(MAX_STONES)
            )));
        }
        Ok(Self {
            ranges,
            is_stones,
            is_single: items.iter().all(|item| notation::whole_number(item.as_ref()).is_ok()),
        })
    }

    pub(crate) fn len(&self) -> u32 {
        self.ranges.iter().map(width).product()
    }

    /// Replaces `position` with the one that has this `index`.
    #[inline]
    pub(crate) fn fill(&self, mut index: u32, position: &mut Vec<u32>) {
        position.resize(self.ranges.len(), 0);
        for (number, range) in position.iter_mut().zip(&self.ranges).skip(1).rev() {
            (*number, index) = (range.start() + index % width(range), index / width(range));
        }
        position[0] = self.ranges[0].start() + index;
    }

    /// "3,5".
    pub(crate) fn spelled(&self, index: u32) -> String {
        if let [only] = &self.ranges[..] {
            return (only.start() + index).to_string();
        }
        let mut position = Vec::new();
        self.fill(index, &mut position);
        position.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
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

fn width(range: &RangeInclusive<u32>) -> u32 {
    range.end() - range.start() + 1
}
