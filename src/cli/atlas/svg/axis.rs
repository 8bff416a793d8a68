//! Where values fall along one side of the map, in pixels.

use std::ops::RangeInclusive;

use crate::cli::atlas::grid::{Grid, count};
use crate::cli::svg::{CHARACTER, round_values};

pub(super) struct Axis {
    values: RangeInclusive<u32>,
    /// The size of one cell.
    pub(super) cell: f64,
}

impl Axis {
    /// The axes of stones and of cards. Cells are square, unless that would leave the map a thin strip.
    pub(super) fn pair(grid: &Grid) -> (Self, Self) {
        const WIDEST: f64 = 1000.0;
        const TALLEST: f64 = 640.0;
        const STRIP: f64 = 300.0;
        let square = cell_size(&grid.stones, WIDEST).min(cell_size(&grid.cards, TALLEST));
        let axis = |values: &RangeInclusive<u32>| {
            let stretched = cell_size(values, STRIP).min(16.0);
            Self { values: values.clone(), cell: square.max(stretched) }
        };
        (axis(&grid.stones), axis(&grid.cards))
    }

    pub(super) fn length(&self) -> f64 {
        (f64::from(count(&self.values)) * self.cell).round()
    }

    pub(super) fn index(&self, value: u32) -> i64 {
        (value - self.values.start()).into()
    }

    pub(super) fn centre(&self, value: u32) -> f64 {
        ((self.index(value) as f64 + 0.5) * self.cell * 2.0).round() / 2.0
    }

    /// The lines between cells.
    pub(super) fn borders(&self) -> impl Iterator<Item = f64> + '_ {
        (1..count(&self.values)).map(|cells| f64::from(cells) * self.cell)
    }

    pub(super) fn label_width(&self) -> f64 {
        self.values.end().to_string().len() as f64 * CHARACTER
    }

    /// Round values at least `gap` apart, and the first value if there is room for it.
    pub(super) fn ticks(&self, gap: f64) -> Vec<u32> {
        let (first, last) = (*self.values.start(), *self.values.end());
        let apart = |values: u32| f64::from(values) * self.cell >= gap;
        let mut ticks =
            round_values(&self.values, |step| (step == 1 || (last - first) / step <= 15) && apart(step));
        if ticks.first().is_none_or(|round| apart(round - first)) {
            ticks.insert(0, first);
        }
        ticks
    }
}

/// The largest cell with which `values` fit `room`: whole pixels where it can be, so that all look alike.
fn cell_size(values: &RangeInclusive<u32>, room: f64) -> f64 {
    const LARGEST: f64 = 32.0;
    let exact = room / f64::from(count(values));
    if exact >= 0.5 { exact.floor().clamp(1.0, LARGEST) } else { exact }
}
