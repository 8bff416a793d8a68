//! Tables for the terminal.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

/// Each column's width, and whether it is set to the right.
pub(crate) struct Columns(pub(crate) Vec<(usize, bool)>);

impl Columns {
    /// One line of printable cells. A cell that is too wide pushes the rest along.
    pub(crate) fn write(&self, out: &mut impl Write, cells: &[impl AsRef<str>]) -> fmt::Result {
        // Spaces are owed until something follows them, so that no line ends in any.
        let mut owed = 0;
        for (cell, &(width, is_right)) in cells.iter().map(AsRef::as_ref).zip(&self.0) {
            let gap = width.saturating_sub(cell.width());
            owed += if is_right { gap } else { 0 };
            if !cell.is_empty() {
                (0..std::mem::take(&mut owed)).try_for_each(|_| out.write_char(' '))?;
                out.write_str(cell)?;
            }
            owed += 2 + if is_right { 0 } else { gap };
        }
        out.write_char('\n')
    }
}

/// `rows` as lines, with each column as wide as it needs. The columns that are `numbers` are set to the right.
pub(crate) fn aligned(rows: &[Vec<String>], numbers: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let columns = (0..rows.first().map_or(0, Vec::len)).map(|column| (width(column), numbers(column)));
    let (columns, mut text) = (Columns(columns.collect()), String::new());
    rows.iter().for_each(|row| columns.write(&mut text, row).expect("memory takes any write"));
    text
}
