//! Values along one axis as an SVG picture: that axis across, values up.

use std::collections::BTreeSet;

use super::picture::{self, LINE, MARGIN, level};
use super::sheet::Sheet;
use super::sweep::Axis;
use crate::cli::svg::INK;
use crate::variant::answer::{Answer, Kind, OUTCOMES};

const MARK: &str = "#0969da";
const RULE: &str = "#d8dee4";
const BAND: &str = "#fff1c2";
/// The part inside the axes.
const WIDTH: f64 = 800.0;

/// The vertical axis.
struct Scale {
    name: &'static str,
    bottom: f64,
    top: f64,
    ticks: Vec<(f64, String)>,
    height: f64,
}

struct Plot<'a> {
    sheet: &'a Sheet,
    axis: &'a Axis,
    scale: Scale,
}

/// The runs of `sheet` all have one kind of value. With no `axis`, it has one position.
pub(super) fn svg(sheet: &Sheet, axis: Option<&Axis>) -> String {
    let first = &sheet.runs[0];
    let only = first.grid.ends().0 as i64;
    let point = Axis { name: first.rules.about.position.name(0), values: only..=only };
    let plot = Plot { sheet, axis: axis.unwrap_or(&point), scale: Scale::of(sheet) };
    let labels = plot.scale.ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
    let (note, band) = match first.grid.is_stones && sheet.sweep.axes.is_empty() {
        true => (first.period_in_words(), plot.first_period()),
        false => (sheet.fixed_numbers(), String::new()),
    };
    let note = note + if band.is_empty() { "" } else { " One period is shaded." };
    let body = band + &plot.axes() + &plot.marks();
    picture::page(&sheet.title(), &note, labels, (WIDTH, plot.scale.height), &body)
}

impl Scale {
    fn of(sheet: &Sheet) -> Self {
        let kind = sheet.runs[0].kind;
        let levels = || sheet.runs.iter().flat_map(|run| run.iter()).map(level);
        let (bottom, top) = (levels().fold(0.0, f64::min).floor(), levels().fold(1.0, f64::max).ceil());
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
                let name = |value: i64| {
                    if kind == Kind::Seat && value == 0 { "nobody".to_owned() } else { value.to_string() }
                };
                let ticks = picture::ticks(&(bottom as i64..=top as i64), WIDTH);
                (top, 50.0, ticks.into_iter().map(|value| (value as f64, name(value))).collect())
            }
        };
        Self {
            name: kind.heading(),
            bottom,
            top,
            ticks,
            height: ((top - bottom) * row).min(300.0) + 2.0 * MARGIN,
        }
    }

    fn y(&self, level: f64) -> f64 {
        let share = (level - self.bottom) / (self.top - self.bottom);
        (self.height - MARGIN - share * (self.height - 2.0 * MARGIN)).round()
    }
}

impl Plot<'_> {
    /// The width that each value has.
    fn pitch(&self) -> f64 {
        WIDTH / self.axis.len() as f64
    }

    fn x(&self, number: i64) -> f64 {
        ((number - self.axis.values.start()) as f64 + 0.5) * self.pitch()
    }

    /// A band behind the first whole period in view, if there is one wide enough to see.
    fn first_period(&self) -> String {
        let band = self.sheet.runs[0].period.and_then(|period| {
            let from = i64::from(period.preperiod).max(*self.axis.values.start());
            let (x, width) = (self.x(from) - self.pitch() / 2.0, f64::from(period.length) * self.pitch());
            let height = self.scale.height;
            (from + i64::from(period.length) - 1 <= *self.axis.values.end() && width >= 2.0).then(|| {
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
        // Labels of up to 19 digits would run off the page, so far piles count from the first.
        let (first, last) = self.axis.values.clone().into_inner();
        let (base, across) = match last {
            ..100_000_000 => (0, self.axis.name.clone()),
            _ => (first, format!("{} beyond {first}", self.axis.name)),
        };
        for number in picture::ticks(&(first - base..=last - base), WIDTH) {
            let x = self.x(base + number).round();
            frame += &format!("M{x} {height}v5");
            labels +=
                &format!("<text x=\"{x}\" y=\"{}\" text-anchor=\"middle\">{number}</text>\n", height + LINE);
        }
        format!(
            r#"<path fill="none" stroke="{RULE}" d="{rules}"/>
<path fill="none" stroke="{INK}" d="{frame}"/>
{labels}{}"#,
            picture::axis_names(&across, name, (WIDTH, *height))
        )
    }

    /// A dot for each value. Dots that fall on one pixel are drawn once, which bounds the size of the file.
    fn marks(&self) -> String {
        let mut pixels = BTreeSet::new();
        for (number, value) in self.axis.values.clone().zip(self.sheet.runs.iter().flat_map(|run| run.iter()))
        {
            pixels.insert((self.x(number).round() as u32, self.scale.y(level(value)) as u32));
        }
        let dots: String = pixels.iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
        let size = (0.7 * self.pitch()).clamp(2.5, 9.0);
        format!(
            "<path class=\"values\" stroke=\"{MARK}\" stroke-width=\"{size:.1}\" stroke-linecap=\"round\" d=\"{dots}\"/>\n"
        )
    }
}
