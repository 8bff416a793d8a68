//! A related game's values as a table, as CSV, and as a picture.

use std::io::{self, Write};

use super::{plot, spreadsheet, value_map};
use crate::game::InputError;
use crate::text::aligned;
use crate::variant::{Axis, Sheet};

pub(crate) fn can_tabulate(axes: &[Axis]) -> Result<(), InputError> {
    match axes.len() {
        2 => can_draw(axes),
        ranges => Err(InputError::new(format!("--format table needs two ranges, not {ranges}"))),
    }
}

pub(crate) fn can_draw(axes: &[Axis]) -> Result<(), InputError> {
    Err(InputError::new(match axes.len() {
        2 if axes.iter().any(|axis| axis.len() > 1_001) => {
            "--format: a range of a table or a map may have at most 1,001 values".to_owned()
        }
        ranges @ 3.. => format!("--format svg draws one range or two, not {ranges}"),
        _ => return Ok(()),
    }))
}

pub(crate) fn svg(sheet: &Sheet) -> String {
    match <&[Axis; 2]>::try_from(&sheet.axes[..]) {
        Ok(axes) => value_map::svg(sheet, axes),
        Err(_) => plot::svg(sheet, sheet.axes.first()),
    }
}

/// A row for each step of the first of two axes, and a column for each of the second.
pub(crate) fn table(sheet: &Sheet) -> String {
    let (down, across) = (&sheet.axes[0], &sheet.axes[1]);
    let labelled = |label: String| [vec![label], vec![String::new(); across.len() as usize]].concat();
    let mut rows = vec![vec![format!("{} \\ {}", down.name, across.name)]];
    rows[0].extend(across.values.clone().map(|number| number.to_string()));
    rows.extend(down.values.clone().map(|number| labelled(number.to_string())));
    for ([row, column], value) in sheet.points() {
        rows[1 + row][1 + column] = value.brief();
    }
    format!("{}\n{}\n\n{}", sheet.title(), sheet.caption(), aligned(&rows, |_| true))
}

pub(crate) fn write_csv(sheet: &Sheet, out: impl Write) -> io::Result<()> {
    // A spreadsheet takes `1/2` for a date, so the value is a decimal, and the fraction has two columns.
    let has_fractions = sheet.values().next().is_some_and(|value| value.fraction().is_some());
    let parts = ["numerator", "denominator"].into_iter().filter(|_| has_fractions).map(str::to_owned);
    let mut csv = csv::Writer::from_writer(out);
    let written = csv.write_record(sheet.columns().into_iter().chain(parts)).and_then(|()| {
        sheet.try_each_row(|numbers, value, moves| {
            let moves = moves.map(|moves| spreadsheet::moves(moves.to_string()));
            match value.fraction() {
                Some(exact) => csv.serialize((
                    (numbers, exact.to_f64().value().to_string(), moves.as_slice()),
                    (exact.numerator().to_string(), exact.denominator().to_string()),
                )),
                None => csv.serialize((numbers, value, moves.as_slice())),
            }
        })
    });
    match written.map_err(csv::Error::into_kind) {
        Ok(()) => csv.flush(),
        // The error of the output itself, so that a closed pipe is known for one.
        Err(csv::ErrorKind::Io(error)) => Err(error),
        Err(other) => unreachable!("every row has the same fields: {other:?}"),
    }
}
