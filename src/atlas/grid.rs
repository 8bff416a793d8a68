//! Which openings to solve.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::atlas::cells::{Atlas, Opening};
use crate::game::{InputError, notation};

/// A rectangle of openings. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(super) players: u8,
    pub(super) stones: RangeInclusive<u32>,
    pub(super) cards: RangeInclusive<u32>,
}

impl Grid {
    /// Neither range is empty, or has 0.
    pub(crate) fn new(
        players: u64,
        stones: RangeInclusive<u32>,
        cards: RangeInclusive<u32>,
    ) -> Result<Self, InputError> {
        let corner = Opening::new(players, (*stones.end()).into(), (*cards.end()).into())?;
        Ok(Self { players: corner.players, stones, cards })
    }

    /// For each number of players, the smallest grid that holds their openings.
    pub(super) fn around(atlas: &Atlas) -> Vec<Self> {
        let openings = Vec::from_iter(atlas.cells().map(|(opening, _)| opening));
        let around = |openings: &[Opening]| {
            let span = |part: fn(&Opening) -> u32| {
                Some(openings.iter().map(part).min()?..=openings.iter().map(part).max()?)
            };
            Some(Self {
                players: openings[0].players,
                stones: span(|o| o.stones)?,
                cards: span(|o| o.cards)?,
            })
        };
        openings.chunk_by(|a, b| a.players == b.players).filter_map(around).collect()
    }

    pub(crate) fn len(&self) -> u64 {
        u64::from(count(&self.stones)) * u64::from(count(&self.cards))
    }

    /// Ascending.
    pub(crate) fn openings(&self) -> impl Iterator<Item = Opening> + '_ {
        let players = self.players;
        let column = move |stones| self.cards.clone().map(move |cards| Opening { players, stones, cards });
        self.stones.clone().flat_map(column)
    }
}

pub(super) fn count(range: &RangeInclusive<u32>) -> u32 {
    range.end() - range.start() + 1
}

/// One of several parts that together hold every opening once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1 to `parts`.
    number: u64,
    parts: u64,
}

impl Shard {
    /// Neighbours, which cost about the same, go to different shards. The grid plays no part, so that a
    /// shard's file can be resumed on a larger one. The rule is documented, and must not change.
    pub(crate) fn holds(self, opening: Opening) -> bool {
        const PRIME_ABOVE_ANY_HAND: u64 = 1009;
        let place = u64::from(opening.stones) * PRIME_ABOVE_ANY_HAND + u64::from(opening.cards);
        place % self.parts + 1 == self.number
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, parts: 1 }
    }
}

impl FromStr for Shard {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.split_once('/').map(|(i, n)| (notation::whole_number(i), notation::whole_number(n))) {
            Some((Ok(number), Ok(parts))) if (1..=parts).contains(&number) => Ok(Self { number, parts }),
            _ => Err(InputError::new("write I/N with I from 1 to N, such as 1/4 for the first of four")),
        }
    }
}
