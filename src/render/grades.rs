//! Grades as a table and as CSV.

use super::spreadsheet;
use crate::grade::grades::Row;
use crate::text::{aligned, printable};

/// Best first.
pub(crate) fn table(rows: &[Row]) -> String {
    let mut ranked = Vec::from_iter(rows);
    ranked.sort_by(|one, other| other.score.total_cmp(&one.score));
    let mut rows = vec![["name", "score", "passed", "smallest failure"].map(str::to_owned).to_vec()];
    for row @ Row { name, score, passed, total, .. } in ranked {
        rows.push(vec![printable(name), format!("{score:.4}"), format!("{passed} of {total}"), row.remark()]);
    }
    aligned(&rows, |column| column == 1 || column == 2)
}

pub(crate) fn csv(rows: &[Row]) -> String {
    let mut csv = csv::Writer::from_writer(
        b"name,score,total,passed,failed,unknown,not_reached,smallest_failure\n".to_vec(),
    );
    for row in rows {
        let (name, remark) = (spreadsheet::name(&row.name), spreadsheet::sentence(&row.remark()));
        let counts = [row.total, row.passed, row.failed, row.unknown, row.not_reached];
        csv.serialize((name, row.score.to_string(), counts, remark)).expect("every row has each column");
    }
    let text = String::from_utf8(csv.into_inner().expect("memory takes any write")).expect("cells are text");
    // Without the mark, Excel reads a name such as Zoë in the wrong encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
