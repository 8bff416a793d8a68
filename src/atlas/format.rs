//! The three forms of an atlas. Each holds every cell, so each can be resumed and merged.

use derive_more::Display;

use super::grid::Grid;
use super::{csv, svg};
use crate::atlas::cells::{Atlas, AtlasError};
use crate::atlas::compact;
use crate::game::InputError;
use crate::text::{list, quoted};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display)]
#[display(rename_all = "lowercase")]
pub(crate) enum Format {
    #[default]
    Csv,
    Svg,
    Compact,
}

impl Format {
    /// The format of the atlas that starts with `text`, or why it is none.
    pub(crate) fn of(text: &str) -> Result<Self, InputError> {
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        let is_header = |line: &str| csv::missing_columns(line).is_empty();
        let cause = match first_line {
            line if is_header(line) => return Ok(Self::Csv),
            line if line.starts_with(compact::SIGNATURE) => return Ok(Self::Compact),
            line if line.starts_with(svg::SIGNATURE) => return Ok(Self::Svg),
            line => match text.lines().position(is_header) {
                Some(index) => format!(
                    "its header is on line {}, and must come first: remove {} and whatever else stands above it",
                    index + 1,
                    quoted(line)
                ),
                None => {
                    let missing = list(csv::missing_columns(line).into_iter().map(quoted), "and");
                    format!("it is not an atlas: one in CSV would have {missing} in its first line")
                }
            },
        };
        Err(InputError::new(cause))
    }

    /// Adds the cells of `text` to `atlas`.
    pub(crate) fn read(self, text: &str, atlas: &mut Atlas) -> Result<(), AtlasError> {
        match self {
            Self::Csv => csv::read(text, atlas),
            Self::Svg => svg::read(text, atlas),
            Self::Compact => compact::read(text, 1, atlas),
        }
    }

    pub(crate) fn write(self, atlas: &Atlas) -> Result<String, InputError> {
        Ok(match self {
            Self::Csv => csv::write(atlas),
            Self::Svg => {
                let grids = Grid::around(atlas);
                self.check_holds(&grids)?;
                svg::write(atlas, grids.first())
            }
            Self::Compact => compact::write(atlas),
        })
    }

    /// Refuses grids that cannot share a file of this format.
    pub(crate) fn check_holds(self, grids: &[Grid]) -> Result<(), InputError> {
        let mut neighbours = grids.windows(2).map(|pair| (pair[0].players, pair[1].players));
        match neighbours.find(|(some, other)| some != other) {
            Some((some, other)) if self == Self::Svg => Err(InputError::new(format!(
                "one picture cannot show games of both {some} and {other} players"
            ))),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::atlas::cells::{Cell, Opening};

    const CAP: u64 = 10_000;

    /// Crowded, so that it has runs, gaps and rising moves. The cells are possible, not true.
    fn atlases() -> impl Strategy<Value = Atlas> {
        let cells = prop::collection::btree_map((1..30_u32, 11..14_u32), 0..16_u32, 0..200);
        (3..=8_u8, cells).prop_map(|(players, cells)| {
            let cells = cells.into_iter().map(|((stones, cards), kind)| {
                let cell = match kind {
                    0..5 => Cell::First((stones - 1) % cards + 1),
                    5..9 => Cell::First(1),
                    9..14 => Cell::Later(players - kind as u8 % 2),
                    14 => Cell::Nobody,
                    _ => Cell::Unknown,
                };
                (Opening { players, stones, cards }, cell)
            });
            Atlas { cells: cells.collect(), cap: CAP }
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

        #[test]
        fn every_format_reads_back_what_it_wrote(atlas in atlases()) {
            for format in [Format::Csv, Format::Svg, Format::Compact] {
                let (text, mut read) = (format.write(&atlas).unwrap(), Atlas::new(CAP));
                prop_assert_eq!(Format::of(&text), Ok(format));
                format.read(&text, &mut read).unwrap();
                prop_assert_eq!(&read, &atlas);
            }
        }

        #[test]
        fn a_last_line_needs_no_line_end(atlas in atlases()) {
            for format in [Format::Csv, Format::Svg, Format::Compact] {
                let (text, mut read) = (format.write(&atlas).unwrap(), Atlas::new(CAP));
                format.read(text.trim_end(), &mut read).unwrap();
                prop_assert_eq!(&read, &atlas);
            }
        }
    }
}
