//! A related game's values along two axes, as a heat map.

use std::collections::BTreeMap;

use super::heat_map::{Cell, HeatMap};
use super::svg::{INK, START};
use crate::variant::report::{InWords, heading};
use crate::variant::{Answer, Axis, OUTCOMES, Sheet};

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
        let levels = values.filter(|value| Self::fixed(value).is_none()).map(Answer::level);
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
            let (above, range) = (value.level() - self.span.0, self.span.1 - self.span.0);
            // Whole values share out the shades evenly.
            let range = if self.is_whole && range >= RAMP.len() as f64 { range + 1.0 } else { range };
            let step = ((above / range * RAMP.len() as f64) as usize).min(RAMP.len() - 1);
            (10 + step, RAMP[step])
        })
    }
}

/// What a shade means, if its values go from `least` to `most`.
fn meaning([least, most]: [&Answer; 2]) -> String {
    match least {
        Answer::Count(0) => "0: Bob wins".to_owned(),
        Answer::Truth(_) => format!("{} wins", InWords(least)),
        Answer::Outcome(_) => InWords(least).to_string().replace("  ", ": "),
        _ if least == most => least.brief(),
        _ => format!("{} to {}", least.brief(), most.brief()),
    }
}

pub(super) fn svg(sheet: &Sheet, axes: &[Axis; 2]) -> String {
    let (palette, mut shades) = (Palette::of(sheet.values()), BTreeMap::<Shade, [&Answer; 2]>::new());
    for value in sheet.values() {
        let [least, most] = shades.entry(palette.shade(value)).or_insert([value; 2]);
        *least = std::cmp::min_by(*least, value, |one, other| one.level().total_cmp(&other.level()));
        *most = std::cmp::max_by(value, *most, |one, other| one.level().total_cmp(&other.level()));
    }
    // With more cells to a side, a label in each would run into the next.
    let has_labels = axes.iter().all(|axis| axis.len() <= 40);
    let mut cells = Vec::from_iter(sheet.points().map(|(steps, value)| Cell {
        steps: steps.map(|steps| steps as i64),
        shade: shades.range(..palette.shade(value)).count(),
        label: if has_labels { value.brief() } else { String::new() },
    }));
    cells.sort_by_key(|cell| cell.steps[1]);
    let legend = shades.iter().map(|((_, colour), &values)| (*colour, meaning(values))).collect();
    let (title, rules) = &sheet.split_title();
    let note = &format!("{rules} Colour: {}. {}", heading(&sheet.runs), sheet.fixed_numbers());
    HeatMap { title, note, about_labels: "", axes, legend, cells }.draw(START, "")
}
