//! Cells along two axes as an SVG picture, each in the colour of what it holds.
//!
//! An atlas's picture counts as edited if it differs from what this draws, so a change here needs a migration.

use super::axis::Ruler;
use super::svg::{CHARACTER, INK, LEAST_WIDTH, MARGIN, Page};
use crate::variant::Axis;

/// A paint, beside the colours.
pub(crate) const STRIPES: &str = "stripes";

pub(crate) struct HeatMap<'a> {
    pub(crate) title: &'a str,
    pub(crate) note: &'a str,
    /// Follows the note if there is room for the cells' labels.
    pub(crate) about_labels: &'a str,
    /// Across, and up.
    pub(crate) axes: &'a [Axis; 2],
    /// Each paint, and what it means.
    pub(crate) legend: Vec<(&'static str, String)>,
    /// Along each row, from the bottom.
    pub(crate) cells: Vec<Cell>,
}

pub(crate) struct Cell {
    /// Along each axis.
    pub(crate) steps: [i64; 2],
    /// Its place in the legend.
    pub(crate) shade: usize,
    pub(crate) label: String,
}

/// `start` opens the `<svg>` tag, and `end` comes last in it.
pub(crate) fn empty(title: &str, start: &str, end: &str) -> String {
    let mut page = Page::new(title, "", LEAST_WIDTH);
    page.body += end;
    page.finish(start, 3.0 * MARGIN)
}

impl HeatMap<'_> {
    /// `start` and `end` are as for an [`empty`] one.
    pub(crate) fn draw(&self, start: &str, end: &str) -> String {
        let (across, up) = Ruler::pair(&self.axes[0], &self.axes[1]);
        let (left, height) = (MARGIN + 30.0 + up.label_width(), up.length());
        let fits = |label: &str| up.cell >= 14.0 && across.cell >= 2.0 + 6.0 * label.len().max(2) as f64;
        let has_labels = self.cells.iter().all(|cell| cell.label.is_empty() || fits(&cell.label));
        let note = [self.note, if has_labels { self.about_labels } else { "" }].concat();
        let mut page =
            Page::new(self.title, &note, left + across.length() + MARGIN + across.label_width() / 2.0);
        let top = self.add_legend(&mut page) + MARGIN;
        page.body += &format!("<g transform=\"translate({left} {top})\">\n{}", self.colours(&across, &up));
        if across.cell.min(up.cell) >= 8.0 {
            let columns = across.borders().map(|x| format!("M{x} 0v{height}"));
            let path =
                String::from_iter(columns.chain(up.borders().map(|y| format!("M0 {y}h{}", across.length()))));
            page.body += &format!("<path stroke=\"white\" stroke-opacity=\".6\" d=\"{path}\"/>\n");
        }
        page.body.extend(has_labels.then(|| self.labels(&across, &up)));
        let ticks = Vec::from_iter(up.ticks(22.0).map(|(y, number)| (height - y, number.to_string())));
        // A short side has room only for what follows the comma in its name.
        let name = up.axis.name.rsplit(", ").next().filter(|_| height < 140.0).unwrap_or(&up.axis.name);
        page.body += &format!("{}</g>\n{end}", across.frame(height, &ticks, name, up.label_width()));
        page.finish(start, top + height + 40.0 + MARGIN)
    }

    /// In lines that fit the page. It gives their bottom.
    fn add_legend(&self, page: &mut Page) -> f64 {
        const SWATCH: f64 = 14.0;
        let (mut x, mut y) = (MARGIN, page.bottom + SWATCH);
        page.body += &stripes("key", 1.0, 1.0);
        for (paint, meaning) in &self.legend {
            // A long text leaves a gap by itself, since the width of a character is generous.
            let room =
                SWATCH + 6.0 + (meaning.len() + if meaning.len() < 11 { 2 } else { 0 }) as f64 * CHARACTER;
            if x + room > page.width {
                (x, y) = (MARGIN, y + 22.0);
            }
            let (paint, beside, base) = (paint.replace(STRIPES, "url(#key)"), x + SWATCH + 6.0, y + 12.0);
            page.body += &format!(
                r#"<rect x="{x}" y="{y}" width="{SWATCH}" height="{SWATCH}" fill="{paint}" stroke="{INK}" stroke-width=".5"/><text x="{beside}" y="{base}">{meaning}</text>
"#
            );
            x += room;
        }
        y + SWATCH
    }

    /// One path for each shade, in units of cells: a run along a row is a stroke one cell thick.
    fn colours(&self, across: &Ruler, up: &Ruler) -> String {
        let mut paths = vec![(String::new(), [0, 0]); self.legend.len()];
        for run in self.cells.chunk_by(|a, b| a.shade == b.shade && [a.steps[0] + 1, a.steps[1]] == b.steps) {
            let ([x, y], (path, pen)) = (run[0].steps, &mut paths[run[0].shade]);
            *path += &format!("m{} {}h{}", x - pen[0], y - pen[1], run.len());
            *pen = [x + run.len() as i64, y];
        }
        let (wide, high, height) = (across.cell, up.cell, up.length());
        let mut drawing = stripes("unknown", 1.0 / wide, -1.0 / high);
        drawing += &format!(
            "<g transform=\"translate(0 {height}) scale({wide} -{high})\" fill=\"none\" shape-rendering=\"crispEdges\">\n"
        );
        for ((path, _), (paint, _)) in
            paths.iter().zip(&self.legend).filter(|((path, _), _)| !path.is_empty())
        {
            drawing += &format!(
                "<path stroke=\"{}\" d=\"M0 .5{path}\"/>\n",
                paint.replace(STRIPES, "url(#unknown)")
            );
        }
        drawing + "</g>\n"
    }

    fn labels(&self, across: &Ruler, up: &Ruler) -> String {
        let longest = self.cells.iter().map(|cell| cell.label.len()).max().unwrap_or(0);
        let size = if across.cell.min(up.cell) >= 22.0 && longest <= 4 { 13 } else { 10 };
        let labels =
            self.cells.iter().filter(|cell| !cell.label.is_empty()).map(|Cell { steps, shade, label }| {
                let (x, y) =
                    (across.centre(steps[0]), up.length() - up.centre(steps[1]) + f64::from(size / 3));
                let ink =
                    if is_dark(self.legend[*shade].0) { String::new() } else { format!(" fill=\"{INK}\"") };
                format!("<text x=\"{x}\" y=\"{y}\"{ink}>{label}</text>\n")
            });
        format!(
            "<g fill=\"white\" font-size=\"{size}\" text-anchor=\"middle\">\n{}</g>\n",
            String::from_iter(labels)
        )
    }
}

/// Among our colours, the dark ones are those with little red.
fn is_dark(colour: &str) -> bool {
    colour < "#4"
}

/// The scales undo those of the shapes that it paints.
fn stripes(name: &str, across: f64, up: f64) -> String {
    format!(
        r#"<pattern id="{name}" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="scale({across} {up}) rotate(45)"><rect width="1.5" height="5" fill="gray"/></pattern>
"#
    )
}
