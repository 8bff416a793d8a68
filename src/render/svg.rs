//! What all pictures share.

pub(super) const INK: &str = "#1f2328";
/// A generous mean width of a character, for layout without the font.
pub(super) const CHARACTER: f64 = 8.0;
pub(super) const MARGIN: f64 = 16.0;
/// Room for a heading.
pub(super) const LEAST_WIDTH: f64 = 520.0;
pub(super) const START: &str = r#"<svg xmlns="http://www.w3.org/2000/svg""#;

/// A picture in the making, from the top down. Text is put in as it is given.
pub(super) struct Page {
    title: String,
    pub(super) width: f64,
    pub(super) body: String,
    /// Of the heading.
    pub(super) bottom: f64,
}

impl Page {
    pub(super) fn new(title: &str, note: &str, width: f64) -> Self {
        // Rules are checked before they are shown, and of their characters only the `<` of an order is markup.
        let escaped = |text: &str| text.replace('<', "&lt;");
        let (width, mut body, mut bottom) = (width.max(LEAST_WIDTH), String::new(), 8.0);
        for (text, character, font) in
            [(title, 10.5, r#" font-size="18" font-weight="bold""#), (note, 7.0, "")]
        {
            let lines = textwrap::wrap(text, ((width - 2.0 * MARGIN) / character) as usize);
            for line in lines.iter().filter(|line| !line.is_empty()) {
                bottom += 22.0;
                body += &format!("<text x=\"{MARGIN}\" y=\"{bottom}\"{font}>{}</text>\n", escaped(line));
            }
        }
        Self { title: escaped(title), width, body, bottom }
    }

    /// It has a white ground of its own, so that it reads on any page. `start` opens its `<svg>` tag.
    pub(super) fn finish(self, start: &str, height: f64) -> String {
        let Self { title, width, body, .. } = self;
        format!(
            r#"{start} role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="6" fill="white"/>
{body}</svg>
"#
        )
    }
}
