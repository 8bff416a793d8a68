//! The values of one pile as an SVG picture: piles across, values up.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::cli::svg::{self, CHARACTER, INK};
use crate::variant::Values;
use crate::variant::answer::{Answer, Kind, OUTCOMES};

const MARK: &str = "#0969da";
const RULE: &str = "#d8dee4";
const BAND: &str = "#fff1c2";
const MARGIN: f64 = 20.0;
const LINE: f64 = 20.0;
/// The part inside the axes.
const WIDTH: f64 = 800.0;

/// The vertical axis. Values lie from 0 to `top`.
struct Scale {
    name: &'static str,
    top: f64,
    ticks: Vec<(f64, String)>,
    height: f64,
}

struct Plot<'a> {
    series: &'a Values,
    piles: &'a RangeInclusive<u32>,
    scale: Scale,
}

pub(super) fn svg(series: &Values) -> String {
    let title = &series.rules.made.description;
    let plot =
        Plot { series, piles: &series.grid.ranges[0], scale: Scale::of(series.rules.kind, &series.answers) };
    let labels = plot.scale.ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
    let left = MARGIN + 10.0 + labels as f64 * CHARACTER;
    let width = left + WIDTH + 2.0 * MARGIN;
    let band = plot.first_period();
    let note = series.period_in_words() + if band.is_empty() { "" } else { " One period is shaded." };
    let (mut heading, mut y) = (String::new(), MARGIN - 6.0);
    for (text, weight) in [(title, "bold"), (&note, "normal")] {
        for line in wrapped(text, ((width - 2.0 * MARGIN) / CHARACTER) as usize) {
            y += LINE;
            heading += &format!("<text x=\"{MARGIN}\" y=\"{y}\" font-weight=\"{weight}\">{line}</text>\n");
        }
    }
    let top = y + 2.0 * LINE;
    let height = top + plot.scale.height + 2.0 * LINE + MARGIN;
    let body = format!(
        "{heading}<g transform=\"translate({left} {top})\">\n{band}{}{}</g>\n",
        plot.axes(),
        plot.marks()
    );
    svg::frame(r#"<svg xmlns="http://www.w3.org/2000/svg""#, (width, height), title, &body)
}

fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < columns => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// How high `value` lies on its scale.
fn level(value: &Answer) -> f64 {
    match value {
        Answer::Truth(wins) => f64::from(u8::from(*wins)),
        Answer::Count(value) => (*value).into(),
        Answer::Outcome(letter) => {
            OUTCOMES.iter().rev().take_while(|(other, _)| other != letter).count() as f64
        }
        Answer::Chance(chance) => chance.to_f64(),
        Answer::Approximation(chance) => *chance,
        other => unreachable!("no game of one pile has a value like {other}"),
    }
}

/// Round values, with at most ten steps from the first of `values` to the last.
fn ticks(values: &RangeInclusive<u32>) -> Vec<u32> {
    svg::round_values(values, |step| (values.end() - values.start()).div_ceil(step) <= 10)
}

impl Scale {
    fn of(kind: Kind, values: &[Answer]) -> Self {
        let (top, row, ticks): (f64, f64, Vec<(f64, String)>) = match kind {
            Kind::Wins => (1.0, 50.0, vec![(0.0, "Bob".to_owned()), (1.0, "Alice".to_owned())]),
            Kind::Outcome => {
                let tick =
                    |(letter, meaning)| (level(&Answer::Outcome(letter)), format!("{meaning}: {letter}"));
                (3.0, 50.0, OUTCOMES.map(tick).into())
            }
            Kind::Chance => {
                (1.0, 300.0, [0.0, 0.25, 0.5, 0.75, 1.0].map(|chance| (chance, chance.to_string())).into())
            }
            _ => {
                let top = values.iter().map(level).fold(1.0, f64::max);
                (
                    top,
                    50.0,
                    ticks(&(0..=top as u32))
                        .into_iter()
                        .map(|value| (value.into(), value.to_string()))
                        .collect(),
                )
            }
        };
        Self { name: kind.heading(), top, ticks, height: (top * row).min(300.0) + 2.0 * MARGIN }
    }

    fn y(&self, level: f64) -> f64 {
        (self.height - MARGIN - level / self.top * (self.height - 2.0 * MARGIN)).round()
    }
}

impl Plot<'_> {
    /// The width that each pile has.
    fn pitch(&self) -> f64 {
        WIDTH / self.series.answers.len() as f64
    }

    fn x(&self, stones: u32) -> f64 {
        (f64::from(stones - self.piles.start()) + 0.5) * self.pitch()
    }

    /// A band behind the first whole period in view, if there is one wide enough to see.
    fn first_period(&self) -> String {
        let band = self.series.period.and_then(|period| {
            let from = period.preperiod.max(*self.piles.start());
            let (x, width) = (self.x(from) - self.pitch() / 2.0, f64::from(period.length) * self.pitch());
            let height = self.scale.height;
            (from + period.length - 1 <= *self.piles.end() && width >= 2.0).then(|| {
                format!("<rect x=\"{x:.1}\" width=\"{width:.1}\" height=\"{height}\" fill=\"{BAND}\"/>\n")
            })
        });
        band.unwrap_or_default()
    }

    fn axes(&self) -> String {
        let Scale { name, ticks, height, .. } = &self.scale;
        let (mut rules, mut frame, mut labels) =
            (String::new(), format!("M0 0V{height}H{WIDTH}"), String::new());
        for (level, label) in ticks {
            let y = self.scale.y(*level);
            rules += &format!("M0 {y}H{WIDTH}");
            labels += &format!("<text x=\"-8\" y=\"{}\" text-anchor=\"end\">{label}</text>\n", y + 5.0);
        }
        for stones in self::ticks(self.piles) {
            let x = self.x(stones).round();
            frame += &format!("M{x} {height}v5");
            labels +=
                &format!("<text x=\"{x}\" y=\"{}\" text-anchor=\"middle\">{stones}</text>\n", height + LINE);
        }
        format!(
            r#"<path fill="none" stroke="{RULE}" d="{rules}"/>
<path fill="none" stroke="{INK}" d="{frame}"/>
{labels}<text y="-8" font-style="italic">{name}</text>
<text x="{}" y="{}" text-anchor="middle" font-style="italic">stones</text>
"#,
            WIDTH / 2.0,
            height + 2.0 * LINE
        )
    }

    /// A dot for each pile. Dots that fall on one pixel are drawn once, which bounds the size of the file.
    fn marks(&self) -> String {
        let mut pixels = BTreeSet::new();
        for (stones, value) in self.piles.clone().zip(&self.series.answers) {
            pixels.insert((self.x(stones).round() as u32, self.scale.y(level(value)) as u32));
        }
        let dots: String = pixels.iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
        let size = (0.7 * self.pitch()).clamp(2.5, 9.0);
        format!(
            "<path class=\"values\" stroke=\"{MARK}\" stroke-width=\"{size:.1}\" stroke-linecap=\"round\" d=\"{dots}\"/>\n"
        )
    }
}
