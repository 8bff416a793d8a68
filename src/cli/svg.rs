//! What all pictures share. Text is put in as it is given.

use std::ops::RangeInclusive;

pub(super) const INK: &str = "#1f2328";
/// A generous mean width of a character, for layout without the font.
pub(super) const CHARACTER: f64 = 8.0;

/// A picture with a white ground of its own, so that it reads on any page. `start` opens its `<svg>` tag.
pub(super) fn frame(start: &str, (width, height): (f64, f64), title: &str, body: &str) -> String {
    format!(
        r#"{start} role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="6" fill="white"/>
{body}</svg>
"#
    )
}

/// The least round step that `suits`.
pub(super) fn round_step(suits: impl Fn(u32) -> bool) -> Option<u32> {
    (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power))).find(|&step| suits(step))
}

/// Its multiples among `values`.
pub(super) fn round_values(values: &RangeInclusive<u32>, suits: impl Fn(u32) -> bool) -> Vec<u32> {
    let step = round_step(suits).unwrap_or(*values.end());
    (values.start().next_multiple_of(step)..=*values.end()).step_by(step as usize).collect()
}
