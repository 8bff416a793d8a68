//! The map as a picture: stones across, cards up, and a colour for each winner.
//!
//! It carries its cells in the compact format, so that it can be resumed and merged.

use std::collections::BTreeMap;

use super::cells::{Atlas, AtlasError, Cell, Winner};
use super::compact;
use super::grid::Grid;
use crate::game::{InputError, MAX_PLAYERS};
use crate::render::heat_map::{self, HeatMap, STRIPES};
use crate::variant::Axis;

pub(super) const SIGNATURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="cardnim-atlas""#;
const CELLS_START: &str = "<metadata>";
const CELLS_END: &str = "</metadata>";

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

pub(super) fn read(text: &str, atlas: &mut Atlas) -> Result<(), AtlasError> {
    let missing = || InputError::new("the picture has lost the cells that it carried");
    let (before, rest) = text.split_once(CELLS_START).ok_or_else(missing)?;
    let (cells, _) = rest.split_once(CELLS_END).ok_or_else(missing)?;
    compact::read(cells, before.matches('\n').count() + 1, atlas)
}

/// `grid` is the one around the atlas, or `None` if that is empty.
pub(super) fn write(atlas: &Atlas, grid: Option<&Grid>) -> String {
    let end = format!("{CELLS_START}\n{}{CELLS_END}\n", compact::write(atlas));
    let Some(grid @ Grid { players, stones, cards }) = grid else {
        return heat_map::empty("Card Nim: no openings yet", SIGNATURE, &end);
    };
    let mut counts = BTreeMap::<Winner, u64>::new();
    atlas.cells().for_each(|(_, cell)| *counts.entry(cell.winner()).or_default() += 1);
    let mut legend = Vec::from_iter(counts.iter().map(|(winner, count)| match *winner {
        Winner::Seat(seat) => {
            (SEATS[usize::from(seat) - 1].1, format!("{} player ({count})", SEATS[usize::from(seat) - 1].0))
        }
        Winner::Nobody => ("#dcdcdc", format!("nobody alone ({count})")),
        Winner::Unknown => (STRIPES, format!("unknown ({count})")),
    }));
    let absent = grid.len() - atlas.cells().len() as u64;
    legend.extend((absent > 0).then(|| ("white", format!("not tried ({absent})"))));
    let cells = atlas.by_rows().into_iter().map(|(opening, cell)| heat_map::Cell {
        steps: [opening.stones - stones.start(), opening.cards - cards.start()].map(i64::from),
        shade: counts.range(..cell.winner()).count(),
        label: if let Cell::First(card) = cell { card.to_string() } else { String::new() },
    });
    let axes = [("stones", stones), ("cards in each hand, k", cards)];
    HeatMap {
        title: &format!("Card Nim for {players} players: who can force a win"),
        note: "Each player holds the cards 1 to k.",
        about_labels: " A number is a winning first card.",
        axes: &axes.map(|(name, range)| Axis {
            name: name.to_owned(),
            values: (*range.start()).into()..=(*range.end()).into(),
        }),
        legend,
        cells: cells.collect(),
    }
    .draw(SIGNATURE, &end)
}
