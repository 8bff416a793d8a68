//! What the plot and the map share.

use std::ops::RangeInclusive;

use crate::cli::svg::{self, CHARACTER};
use crate::variant::answer::{Answer, OUTCOMES};

pub(super) const MARGIN: f64 = 20.0;
pub(super) const LINE: f64 = 20.0;
/// Room for a heading.
const LEAST_WIDTH: f64 = 560.0;

/// A picture with a heading above `body`, which has this `size`, and labels of so many characters to its left.
pub(super) fn page(title: &str, note: &str, labels: usize, size: (f64, f64), body: &str) -> String {
    // Rules are checked before they are shown, and of their characters only the `<` of an order is markup.
    let escaped = |text: &str| text.replace('<', "&lt;");
    let left = MARGIN + 10.0 + labels as f64 * CHARACTER;
    let width = (left + size.0 + 2.0 * MARGIN).max(LEAST_WIDTH);
    let (mut heading, mut y) = (String::new(), MARGIN - 6.0);
    for (text, weight) in [(title, "bold"), (note, "normal")] {
        for line in wrapped(text, ((width - 2.0 * MARGIN) / CHARACTER) as usize) {
            y += LINE;
            heading += &format!(
                "<text x=\"{MARGIN}\" y=\"{y}\" font-weight=\"{weight}\">{}</text>\n",
                escaped(&line)
            );
        }
    }
    let top = y + 2.0 * LINE;
    let body = format!("{heading}<g transform=\"translate({left} {top})\">\n{body}</g>\n");
    let height = top + size.1 + 2.0 * LINE + MARGIN;
    svg::frame(r#"<svg xmlns="http://www.w3.org/2000/svg""#, (width, height), &escaped(title), &body)
}

fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < columns => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

pub(super) fn axis_names(across: &str, up: &str, (width, height): (f64, f64)) -> String {
    format!(
        r#"<text y="-8" font-style="italic">{up}</text>
<text x="{}" y="{}" text-anchor="middle" font-style="italic">{across}</text>
"#,
        width / 2.0,
        height + 2.0 * LINE
    )
}

/// How high `value` lies on its scale.
pub(super) fn level(value: &Answer) -> f64 {
    match value {
        Answer::Truth(wins) => f64::from(u8::from(*wins)),
        Answer::Count(value) => (*value).into(),
        Answer::Seat(seat) => seat.map_or(0.0, |seat| seat.index() as f64 + 1.0),
        Answer::Outcome(letter) => {
            OUTCOMES.iter().rev().take_while(|(other, _)| other != letter).count() as f64
        }
        Answer::Chance(chance) => chance.to_f64(),
        Answer::Approximation(chance) => *chance,
        Answer::Score(lead) => lead.to_f64().value(),
        Answer::Moves(_) => unreachable!("moves are no value"),
    }
}

/// Round values, with at most ten steps from the first of `values` to the last, and room for each in `pixels`.
pub(super) fn ticks(values: &RangeInclusive<i64>, pixels: f64) -> Vec<i64> {
    let digits = values.start().to_string().len().max(values.end().to_string().len());
    let most = ((pixels / ((digits + 1) as f64 * CHARACTER)) as u64).clamp(1, 10);
    let step = svg::round_step(|step| values.end().abs_diff(*values.start()).div_ceil(step.into()) <= most);
    let step = step.map_or(i64::from(i32::MAX), i64::from);
    (values.start() + (-values.start()).rem_euclid(step)..=*values.end()).step_by(step as usize).collect()
}
