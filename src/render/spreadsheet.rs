//! Cells of a CSV file that a spreadsheet leaves as text. A `'` in front stops it from reading anything into one.

use crate::text::printable;

/// A cell that starts with anything but a letter is taken for a formula, a number or a date, if it can be.
pub(crate) fn name(name: &str) -> String {
    let is_boolean = ["true", "false"].contains(&name.to_lowercase().as_str());
    let mark = if name.starts_with(char::is_alphabetic) && !is_boolean { "" } else { "'" };
    sentence(&format!("{mark}{name}"))
}

/// Some spreadsheets divide cells at a semicolon, whatever the quotes, so no formula may follow one either.
pub(crate) fn sentence(text: &str) -> String {
    let is_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let text = printable(text);
    Vec::from_iter(text.split(';').map(|part| format!("{}{part}", if is_formula(part) { "'" } else { "" })))
        .join(";")
}

/// The labels of some moves. One such as `2:0` would be taken for a time.
pub(crate) fn moves(labels: String) -> String {
    let is_a_time = labels.contains(':') && labels.bytes().all(|byte| byte == b':' || byte.is_ascii_digit());
    if is_a_time { format!("'{labels}") } else { labels }
}
