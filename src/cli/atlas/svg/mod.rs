//! The map as a picture: stones across, cards up, and a colour for each winner.
//!
//! It carries its cells in the compact format, so that it can be resumed and merged.

mod axis;
mod legend;

use axis::Axis;
use legend::{Legend, MARGIN, paint};

use super::grid::Grid;
use crate::atlas::cells::{Atlas, AtlasError, Cell, Opening, Winner, adjacent};
use crate::atlas::compact;
use crate::cli::svg::{INK, frame};
use crate::game::InputError;

pub(super) const SIGNATURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="cardnim-atlas""#;
const CELLS_START: &str = "<metadata>";
const CELLS_END: &str = "</metadata>";

const LEAST_WIDTH: f64 = 520.0;
/// The smallest cell that gets a border.
const RULED_FROM: f64 = 8.0;

pub(super) fn read(text: &str, atlas: &mut Atlas) -> Result<(), AtlasError> {
    let missing = || InputError::new("the picture has lost the cells that it carried");
    let (before, rest) = text.split_once(CELLS_START).ok_or_else(missing)?;
    let (cells, _) = rest.split_once(CELLS_END).ok_or_else(missing)?;
    compact::read(cells, before.matches('\n').count() + 1, atlas)
}

/// `grid` is the one around the atlas, or `None` if that is empty.
pub(super) fn write(atlas: &Atlas, grid: Option<&Grid>) -> String {
    let title = match grid {
        Some(grid) => format!("Card Nim for {} players: who can force a win", grid.players),
        None => "Card Nim: no openings yet".to_owned(),
    };
    let (width, height, body) =
        grid.map_or((LEAST_WIDTH, 3.0 * MARGIN, String::new()), |grid| draw(atlas, grid));
    let cells = compact::write(atlas);
    let heading = format!(r#"<text x="{MARGIN}" y="30" font-size="18" font-weight="bold">{title}</text>"#);
    frame(
        SIGNATURE,
        (width, height),
        &title,
        &format!("{heading}\n{body}{CELLS_START}\n{cells}{CELLS_END}\n"),
    )
}

/// The width and height of the picture, and everything below its title.
fn draw(atlas: &Atlas, grid: &Grid) -> (f64, f64, String) {
    let (across, up) = Axis::pair(grid);
    let left = MARGIN + 30.0 + up.label_width();
    let width = (left + across.length() + MARGIN + across.label_width() / 2.0).max(LEAST_WIDTH);
    let shows_moves = atlas.cells().all(|(_, cell)| match cell {
        Cell::First(card) => {
            up.cell >= 14.0 && across.cell >= 2.0 + 6.0 * card.to_string().len().max(2) as f64
        }
        _ => true,
    });
    let note = if shows_moves { " A number is a winning first card." } else { "" };
    let legend = Legend::new(atlas, grid, width);
    let top = legend.bottom + MARGIN;
    let plot = Plot { cells: atlas.by_rows(), across, up };
    let body = format!(
        r#"<text x="{MARGIN}" y="52">Each player holds the cards 1 to k.{note}</text>
{}<g transform="translate({left} {top})">
{}{}{}{}</g>
"#,
        legend.drawing,
        plot.colours(),
        plot.borders(),
        if shows_moves { plot.moves() } else { String::new() },
        plot.axes(),
    );
    (width, top + plot.up.length() + 40.0 + MARGIN, body)
}

/// The part inside the axes, with its origin at the top left.
struct Plot {
    cells: Vec<(Opening, Cell)>,
    across: Axis,
    up: Axis,
}

impl Plot {
    /// One path for each winner, in units of cells: a run along a row is a stroke one cell thick.
    fn colours(&self) -> String {
        let mut paths = std::collections::BTreeMap::<Winner, (String, (i64, i64))>::new();
        for run in self.cells.chunk_by(|a, b| adjacent(a.0, b.0) && a.1.winner() == b.1.winner()) {
            let (opening, cell) = run[0];
            let (x, y) = (self.across.index(opening.stones), self.up.index(opening.cards));
            let (path, pen) = paths.entry(cell.winner()).or_default();
            *path += &format!("m{} {}h{}", x - pen.0, y - pen.1, run.len());
            *pen = (x + run.len() as i64, y);
        }
        let (wide, high) = (self.across.cell, self.up.cell);
        let mut drawing = legend::hatching("unknown", 1.0 / wide, -1.0 / high);
        drawing += &format!(
            "<g transform=\"translate(0 {}) scale({wide} -{high})\" fill=\"none\" shape-rendering=\"crispEdges\">\n",
            self.up.length()
        );
        for (winner, (path, _)) in paths {
            drawing += &format!("<path stroke=\"{}\" d=\"M0 .5{path}\"/>\n", paint(winner, "unknown"));
        }
        drawing + "</g>\n"
    }

    fn borders(&self) -> String {
        if self.across.cell.min(self.up.cell) < RULED_FROM {
            return String::new();
        }
        let columns = self.across.borders().map(|x| format!("M{x} 0v{}", self.up.length()));
        let rows = self.up.borders().map(|y| format!("M0 {y}h{}", self.across.length()));
        let path: String = columns.chain(rows).collect();
        format!("<path stroke=\"white\" stroke-opacity=\".6\" d=\"{path}\"/>\n")
    }

    fn moves(&self) -> String {
        let size = if self.across.cell.min(self.up.cell) >= 22.0 { 13 } else { 10 };
        let labels = self.cells.iter().filter_map(|&(opening, cell)| {
            let Cell::First(card) = cell else { return None };
            let (x, y) = (self.across.centre(opening.stones), self.y(opening.cards) + f64::from(size / 3));
            Some(format!("<text x=\"{x}\" y=\"{y}\">{card}</text>\n"))
        });
        format!(
            "<g fill=\"white\" font-size=\"{size}\" text-anchor=\"middle\">\n{}</g>\n",
            String::from_iter(labels)
        )
    }

    fn axes(&self) -> String {
        let (width, height) = (self.across.length(), self.up.length());
        let (mut lines, mut labels) = (format!("M0 0H{width}V{height}H0z"), String::new());
        for stones in self.across.ticks(self.across.label_width() + 8.0) {
            let x = self.across.centre(stones);
            lines += &format!("M{x} {height}v5");
            labels += &format!("<text x=\"{x}\" y=\"{}\">{stones}</text>\n", height + 20.0);
        }
        for cards in self.up.ticks(22.0) {
            let y = self.y(cards);
            lines += &format!("M0 {y}h-5");
            labels += &format!("<text x=\"-8\" y=\"{}\" text-anchor=\"end\">{cards}</text>\n", y + 5.0);
        }
        let name = if height >= 140.0 { "cards in each hand, k" } else { "k" };
        format!(
            r#"<path fill="none" stroke="{INK}" d="{lines}"/>
<g text-anchor="middle">
{labels}<text x="{}" y="{}">stones</text>
<text transform="translate(-{} {}) rotate(-90)">{name}</text>
</g>
"#,
            width / 2.0,
            height + 40.0,
            self.up.label_width() + 18.0,
            height / 2.0,
        )
    }

    fn y(&self, cards: u32) -> f64 {
        self.up.length() - self.up.centre(cards)
    }
}
