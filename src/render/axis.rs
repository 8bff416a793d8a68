//! Where numbers fall along the sides of a picture, in pixels.

use super::svg::{CHARACTER, INK};
use crate::variant::Axis;

/// An axis, with a cell for each of its numbers.
pub(super) struct Ruler<'a> {
    pub(super) axis: &'a Axis,
    /// The size of one cell.
    pub(super) cell: f64,
}

impl<'a> Ruler<'a> {
    /// Cells are square, so that slopes are true, unless that would leave a map a thin strip.
    pub(super) fn pair(across: &'a Axis, up: &'a Axis) -> (Self, Self) {
        const WIDEST: f64 = 1000.0;
        const TALLEST: f64 = 640.0;
        const STRIP: f64 = 300.0;
        let square = cell_size(across, WIDEST).min(cell_size(up, TALLEST));
        let ruler = |axis| Self { axis, cell: square.max(cell_size(axis, STRIP).min(16.0)) };
        (ruler(across), ruler(up))
    }

    pub(super) fn length(&self) -> f64 {
        (self.axis.len() as f64 * self.cell).round()
    }

    /// Of the cell so many `steps` from the first.
    pub(super) fn centre(&self, steps: i64) -> f64 {
        ((steps as f64 + 0.5) * self.cell * 2.0).round() / 2.0
    }

    /// The lines between cells.
    pub(super) fn borders(&self) -> impl Iterator<Item = f64> + '_ {
        (1..self.axis.len()).map(|cells| cells as f64 * self.cell)
    }

    pub(super) fn label_width(&self) -> f64 {
        self.axis.digits() as f64 * CHARACTER
    }

    /// Round numbers at least `gap` apart, and the first if there is room for it, each after its centre.
    pub(super) fn ticks(&self, gap: f64) -> impl Iterator<Item = (f64, i64)> {
        let (first, last) = self.axis.values.clone().into_inner();
        let apart = |steps: i64| steps as f64 * self.cell >= gap;
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step =
            steps.find(|&step| (step == 1 || (last - first) / step <= 15) && apart(step)).unwrap_or(i64::MAX);
        let round = first + (-first).rem_euclid(step);
        let rounds = std::iter::successors(Some(round), move |tick| tick.checked_add(step));
        let ticks = (round > last || apart(round - first)).then_some(first).into_iter().chain(rounds);
        ticks.take_while(move |&tick| tick <= last).map(move |tick| (self.centre(tick - first), tick))
    }

    /// A frame with this axis along its foot. Up its left side go `ticks` at their heights, and a name.
    pub(super) fn frame(&self, height: f64, ticks: &[(f64, String)], name: &str, label_width: f64) -> String {
        let width = self.length();
        let (mut lines, mut labels) = (format!("M0 0H{width}V{height}H0z"), String::new());
        for (x, number) in self.ticks(self.label_width() + 8.0) {
            lines += &format!("M{x} {height}v5");
            labels += &format!("<text x=\"{x}\" y=\"{}\">{number}</text>\n", height + 20.0);
        }
        for (y, label) in ticks {
            lines += &format!("M0 {y}h-5");
            labels += &format!("<text x=\"-8\" y=\"{}\" text-anchor=\"end\">{label}</text>\n", y + 5.0);
        }
        let (x, y, foot, side) = (width / 2.0, height / 2.0, height + 40.0, label_width + 18.0);
        format!(
            r#"<path fill="none" stroke="{INK}" d="{lines}"/>
<g text-anchor="middle">
{labels}<text x="{x}" y="{foot}">{}</text>
<text transform="translate(-{side} {y}) rotate(-90)">{name}</text>
</g>
"#,
            self.axis.name
        )
    }
}

/// The largest cell with which `axis` fits `room`: whole pixels where it can be, so that all look alike.
fn cell_size(axis: &Axis, room: f64) -> f64 {
    const LARGEST: f64 = 32.0;
    let exact = room / axis.len() as f64;
    if exact >= 0.5 { exact.floor().clamp(1.0, LARGEST) } else { exact }
}
