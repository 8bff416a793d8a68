//! Values along two axes as an SVG picture: a cell for each, in the colour of its value.

use std::collections::BTreeMap;

use super::picture::{self, LINE, MARGIN};
use super::sheet::{Sheet, brief};
use super::sweep::Axis;
use crate::cli::svg::{CHARACTER, INK};
use crate::variant::answer::{Answer, OUTCOMES};
use crate::variant::report::{self, InWords};

/// The most that the cells take of each side, unless they are a pixel each.
const SIDE: u64 = 720;
const LEAST_SIDE: u64 = 120;
const LARGEST_CELL: u64 = 36;
/// From the least value to the greatest. Even the last is far lighter than a loss.
const RAMP: [&str; 8] =
    ["#fffbe0", "#fcefb4", "#fbdc8b", "#fac46b", "#f7a858", "#f08c51", "#e3714f", "#cf5a52"];
/// For the seats, and in part for the outcomes.
const HUES: [&str; 8] =
    ["#9ecbff", "#f7a858", "#7ccf9a", "#d9b3f0", "#fcefb4", "#e3714f", "#5aa9c9", "#c9b38f"];
const PLAIN: &str = "#eef1f4";

/// Which values have which colour. A loss is dark, and so is told from the rest without any hue.
struct Palette {
    /// The least and greatest of the values on the ramp.
    span: (f64, f64),
    is_whole: bool,
}

/// A value's place in the legend, and its colour.
type Shade = (usize, &'static str);

impl Palette {
    fn of<'a>(values: impl Iterator<Item = &'a Answer>) -> Self {
        let levels = values.filter(|value| Self::fixed(value).is_none()).map(picture::level);
        levels.fold(Self { span: (f64::INFINITY, f64::NEG_INFINITY), is_whole: true }, |so_far, level| Self {
            span: (so_far.span.0.min(level), so_far.span.1.max(level)),
            is_whole: so_far.is_whole && level.fract() == 0.0,
        })
    }

    fn fixed(value: &Answer) -> Option<Shade> {
        Some(match value {
            Answer::Count(0) | Answer::Truth(false) | Answer::Outcome('P') => (0, INK),
            Answer::Truth(true) | Answer::Outcome('N') => (1, PLAIN),
            Answer::Outcome(letter) => {
                let place = OUTCOMES.iter().take_while(|(other, _)| other != letter).count();
                (2 + place, HUES[place])
            }
            Answer::Seat(None) => (20, PLAIN),
            Answer::Seat(Some(seat)) => (21 + seat.index(), HUES[seat.index()]),
            _ => return None,
        })
    }

    fn shade(&self, value: &Answer) -> Shade {
        Self::fixed(value).unwrap_or_else(|| {
            let (above, range) = (picture::level(value) - self.span.0, self.span.1 - self.span.0);
            // Whole values share out the shades evenly.
            let range = if self.is_whole && range >= RAMP.len() as f64 { range + 1.0 } else { range };
            let step = ((above / range * RAMP.len() as f64) as usize).min(RAMP.len() - 1);
            (10 + step, RAMP[step])
        })
    }
}

/// The cells of one shade.
struct Layer<'a> {
    colour: &'static str,
    least: &'a Answer,
    most: &'a Answer,
    /// Runs up a column, each as the column, the first row and the number of rows.
    runs: Vec<[usize; 3]>,
}

impl Layer<'_> {
    fn meaning(&self) -> String {
        match self.least {
            Answer::Count(0) => "0: Bob wins".to_owned(),
            Answer::Truth(_) => format!("{} wins", InWords(self.least)),
            Answer::Outcome(_) => InWords(self.least).to_string().replace("  ", ": "),
            least if least == self.most => brief(least),
            least => format!("{} to {}", brief(least), brief(self.most)),
        }
    }
}

pub(super) fn svg(sheet: &Sheet, [across, up]: &[Axis; 2]) -> String {
    let palette = Palette::of(sheet.runs.iter().flat_map(|run| run.iter()));
    let longest = sheet.points().map(|(_, value)| brief(value).len()).max().unwrap_or(0) as f64;
    // Cells are square, so that slopes are true, unless that would leave a sliver of a picture.
    let square = SIDE / across.len().max(up.len());
    let [width, height] =
        [across, up].map(|axis| square.max(LEAST_SIDE / axis.len()).clamp(1, LARGEST_CELL) as usize);
    let has_text = height >= 16 && longest * 6.0 + 4.0 <= width as f64;
    let (right, bottom) = (width * across.len() as usize, height * up.len() as usize);

    let (mut layers, mut texts) = (BTreeMap::new(), String::new());
    for (steps, value) in sheet.points() {
        let ((place, colour), column, row) = (palette.shade(value), steps[0], steps[1]);
        let layer =
            layers.entry(place).or_insert(Layer { colour, least: value, most: value, runs: Vec::new() });
        if picture::level(value) < picture::level(layer.least) {
            layer.least = value;
        } else if picture::level(value) > picture::level(layer.most) {
            layer.most = value;
        }
        match layer.runs.last_mut() {
            Some([same, first, rows]) if *same == column && *first + *rows == row => *rows += 1,
            _ => layer.runs.push([column, row, 1]),
        }
        if has_text {
            let (x, y) = (column * width + width / 2, bottom - row * height - height / 2 + 4);
            let ink = if colour == INK { " fill=\"white\"" } else { "" };
            texts += &format!("<text x=\"{x}\" y=\"{y}\"{ink}>{}</text>\n", brief(value));
        }
    }

    let legend_x = right as f64 + MARGIN;
    let mut body = format!(
        "<text x=\"{legend_x}\" y=\"12\" font-style=\"italic\">{}</text>\n",
        report::heading(&sheet.runs)
    );
    for (line, layer) in (1..).zip(layers.values()) {
        let run = |&[column, row, rows]: &[usize; 3]| {
            format!("M{} {}h{width}v-{}h-{width}z", column * width, bottom - row * height, rows * height)
        };
        let (colour, cells, y) =
            (layer.colour, String::from_iter(layer.runs.iter().map(run)), f64::from(line) * (LINE + 2.0));
        body += &format!(
            r#"<path class="values" shape-rendering="crispEdges" fill="{colour}" d="{cells}"/>
<rect x="{legend_x}" y="{y}" width="16" height="16" fill="{colour}" stroke="{INK}" stroke-width="0.5"/>
<text x="{}" y="{}">{}</text>
"#,
            legend_x + 24.0,
            y + 13.0,
            layer.meaning()
        );
    }
    body += &format!("<g font-size=\"11\" text-anchor=\"middle\">\n{texts}</g>\n");

    let (mut frame, (right, bottom)) = (format!("M0 0V{bottom}H{right}V0z"), (right as f64, bottom as f64));
    let middle =
        |axis: &Axis, number: i64, cell: usize| ((number - axis.values.start()) as f64 + 0.5) * cell as f64;
    for number in picture::ticks(&across.values, right) {
        let x = middle(across, number, width);
        frame += &format!("M{x} {bottom}v5");
        body += &format!("<text x=\"{x}\" y=\"{}\" text-anchor=\"middle\">{number}</text>\n", bottom + LINE);
    }
    for number in picture::ticks(&up.values, bottom) {
        let y = bottom - middle(up, number, height);
        frame += &format!("M0 {y}h-5");
        body += &format!("<text x=\"-8\" y=\"{}\" text-anchor=\"end\">{number}</text>\n", y + 5.0);
    }
    body += &format!("<path fill=\"none\" stroke=\"{INK}\" d=\"{frame}\"/>\n");
    body += &picture::axis_names(&across.name, &up.name, (right, bottom));

    let meanings =
        layers.values().map(|layer| layer.meaning().len() + 3).chain([report::heading(&sheet.runs).len()]);
    let legend = (meanings.max().unwrap_or(0) as f64 * CHARACTER, (layers.len() + 1) as f64 * (LINE + 2.0));
    let labels = [up.values.start(), up.values.end()].map(|number| number.to_string().len());
    let size = (legend_x + legend.0, bottom.max(legend.1));
    picture::page(&sheet.title(), &sheet.fixed_numbers(), labels[0].max(labels[1]), size, &body)
}
