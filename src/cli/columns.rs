//! Tables for the terminal.

use unicode_width::UnicodeWidthStr;

/// `rows` of printable cells as lines. The columns in `numbers` are set to the right.
pub(super) fn aligned(rows: &[Vec<String>], numbers: &[usize]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(width));
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let gap = " ".repeat(widths[column] - cell.width());
            if numbers.contains(&column) { format!("{gap}{cell}") } else { format!("{cell}{gap}") }
        });
        format!("{}\n", Vec::from_iter(cells).join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
