//! The colours, and the key to them.

use std::collections::BTreeMap;

use crate::atlas::cells::{Atlas, Winner};
use crate::cli::atlas::grid::Grid;
use crate::cli::svg::{CHARACTER, INK};
use crate::game::MAX_PLAYERS;

pub(super) const MARGIN: f64 = 16.0;

/// Okabe and Ito's palette for colour-blind readers. The first three also differ in lightness.
const SEATS: [(&str, &str); MAX_PLAYERS] = [
    ("first", "#0072b2"),
    ("second", "#e69f00"),
    ("third", "#000000"),
    ("fourth", "#56b4e9"),
    ("fifth", "#d55e00"),
    ("sixth", "#009e73"),
    ("seventh", "#f0e442"),
    ("eighth", "#cc79a7"),
];

/// `hatching` is the name of the pattern for unknown cells.
pub(super) fn paint(winner: Winner, hatching: &str) -> String {
    match winner {
        Winner::Seat(seat) => SEATS[usize::from(seat) - 1].1.to_owned(),
        Winner::Nobody => "#dcdcdc".to_owned(),
        Winner::Unknown => format!("url(#{hatching})"),
    }
}

/// A pattern of stripes. The scales undo those of the shapes that it paints.
pub(super) fn hatching(name: &str, across: f64, up: f64) -> String {
    format!(
        r#"<pattern id="{name}" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="scale({across} {up}) rotate(45)"><rect width="1.5" height="5" fill="gray"/></pattern>
"#
    )
}

pub(super) struct Legend {
    pub(super) drawing: String,
    pub(super) bottom: f64,
}

impl Legend {
    /// An entry for each kind of cell in the picture, with its count, in lines that fit `width`.
    pub(super) fn new(atlas: &Atlas, grid: &Grid, width: f64) -> Self {
        const SWATCH: f64 = 14.0;
        let mut counts = BTreeMap::<Winner, u64>::new();
        atlas.cells().for_each(|(_, cell)| *counts.entry(cell.winner()).or_default() += 1);
        let entry = |(winner, count)| {
            let name = match winner {
                Winner::Seat(seat) => format!("{} player", SEATS[usize::from(seat) - 1].0),
                Winner::Nobody => "nobody alone".to_owned(),
                Winner::Unknown => "unknown".to_owned(),
            };
            (paint(winner, "key"), format!("{name} ({count})"))
        };
        let absent = grid.len() - atlas.cells().len() as u64;
        let absent = (absent > 0).then(|| ("white".to_owned(), format!("not tried ({absent})")));

        let (mut drawing, mut x, mut y) = (hatching("key", 1.0, 1.0), MARGIN, 66.0);
        for (paint, label) in counts.into_iter().map(entry).chain(absent) {
            let room = SWATCH + 6.0 + label.len() as f64 * CHARACTER;
            if x + room > width {
                (x, y) = (MARGIN, y + 22.0);
            }
            drawing += &format!(
                r#"<rect x="{x}" y="{y}" width="{SWATCH}" height="{SWATCH}" fill="{paint}" stroke="{INK}" stroke-width=".5"/><text x="{}" y="{}">{label}</text>
"#,
                x + SWATCH + 6.0,
                y + 12.0,
            );
            x += room;
        }
        Self { drawing, bottom: y + SWATCH }
    }
}
