//! A related game's values along one axis as an SVG picture: that axis across, values up.

use std::collections::BTreeSet;

use super::axis::Ruler;
use super::svg::{CHARACTER, MARGIN, Page, START};
use crate::variant::{Answer, Axis, Kind, OUTCOMES, Sheet};

const MARK: &str = "#0969da";
const RULE: &str = "#d8dee4";
const BAND: &str = "#fff1c2";
/// The part inside the axes.
const WIDTH: f64 = 800.0;

/// The runs of `sheet` all have one kind of value. With no `axis`, it has one position.
pub(super) fn svg(sheet: &Sheet, axis: Option<&Axis>) -> String {
    let (run, only) = (&sheet.runs[0], sheet.runs[0].grid.ends().0 as i64);
    let mut axis =
        axis.cloned().unwrap_or(Axis { name: run.rules.about.position.name(0), values: only..=only });
    let (first, last) = axis.values.clone().into_inner();
    // Labels of up to 19 digits would run off the page, so far piles count from the first.
    if last >= 100_000_000 {
        axis = Axis { name: format!("{} beyond {first}", axis.name), values: 0..=last - first };
    }
    let (across, scale) = (Ruler { axis: &axis, cell: WIDTH / axis.len() as f64 }, Scale::of(sheet));
    let (pitch, height, (title, mut note)) = (across.cell, scale.height, sheet.split_title());

    let has_periods = run.grid.is_stones && sheet.sweep.axes.is_empty();
    note += &format!(" {}", if has_periods { run.period_in_words() } else { sheet.fixed_numbers() });
    let mut body = String::new();
    // A band lies behind the first whole period in view, if there is one wide enough to see.
    if let Some(period) = run.period.filter(|_| has_periods) {
        let (from, length) = (i64::from(period.preperiod).max(first), i64::from(period.length));
        let (x, width) = ((from - first) as f64 * pitch, length as f64 * pitch);
        if from + length - 1 <= last && width >= 2.0 {
            body +=
                &format!("<rect x=\"{x:.1}\" width=\"{width:.1}\" height=\"{height}\" fill=\"{BAND}\"/>\n");
            note += " One period is shaded.";
        }
    }
    let ticks = Vec::from_iter(scale.ticks.iter().map(|(level, label)| (scale.y(*level), label.clone())));
    let labels = ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0) as f64 * CHARACTER;
    let rules = String::from_iter(ticks.iter().map(|(y, _)| format!("M0 {y}H{WIDTH}")));
    body += &format!("<path fill=\"none\" stroke=\"{RULE}\" d=\"{rules}\"/>\n");
    body += &across.frame(height, &ticks, run.kind.heading(), labels);

    // Dots that fall on one pixel are drawn once, which bounds the size of the file.
    let pixel = |(steps, value): (i64, &Answer)| (across.centre(steps) as u32, scale.y(value.level()) as u32);
    let mut pixels = BTreeSet::new();
    pixels.extend((0..).zip(sheet.values()).map(pixel));
    let dots = String::from_iter(pixels.iter().map(|(x, y)| format!("M{x} {y}h0")));
    let size = (0.7 * pitch).clamp(2.5, 9.0);
    body += &format!(
        "<path class=\"values\" stroke=\"{MARK}\" stroke-width=\"{size:.1}\" stroke-linecap=\"round\" d=\"{dots}\"/>\n"
    );
    let left = MARGIN + 30.0 + labels;
    let mut page = Page::new(&title, &note, left + WIDTH + MARGIN + across.label_width() / 2.0);
    let top = page.bottom + MARGIN;
    page.body += &format!("<g transform=\"translate({left} {top})\">\n{body}</g>\n");
    page.finish(START, top + height + 40.0 + MARGIN)
}

/// The vertical axis.
struct Scale {
    bottom: f64,
    top: f64,
    ticks: Vec<(f64, String)>,
    height: f64,
}

impl Scale {
    fn of(sheet: &Sheet) -> Self {
        let (kind, levels) = (sheet.runs[0].kind, || sheet.values().map(Answer::level));
        let (bottom, top) = (levels().fold(0.0, f64::min).floor(), levels().fold(1.0, f64::max).ceil());
        let top = if kind == Kind::Outcome { 3.0 } else { top };
        let height = if kind == Kind::Chance { 300.0 } else { ((top - bottom) * 50.0).min(300.0) };
        let outcome = |(letter, meaning)| (Answer::Outcome(letter).level(), format!("{meaning}: {letter}"));
        let number = |(_, value): (f64, i64)| match (kind, value) {
            (Kind::Seat, 0) => (0.0, "nobody".to_owned()),
            _ => (value as f64, value.to_string()),
        };
        let ticks = match kind {
            Kind::Wins => vec![(0.0, "Bob".to_owned()), (1.0, "Alice".to_owned())],
            Kind::Outcome => OUTCOMES.map(outcome).into(),
            Kind::Chance => [0.0, 0.25, 0.5, 0.75, 1.0].map(|chance| (chance, chance.to_string())).into(),
            _ => {
                let axis = &Axis { name: String::new(), values: bottom as i64..=top as i64 };
                Ruler { axis, cell: height / (top - bottom) }.ticks(22.0).map(number).collect()
            }
        };
        Self { bottom, top, ticks, height: height + 2.0 * MARGIN }
    }

    fn y(&self, level: f64) -> f64 {
        let share = (level - self.bottom) / (self.top - self.bottom);
        (self.height - MARGIN - share * (self.height - 2.0 * MARGIN)).round()
    }
}
