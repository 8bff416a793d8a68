//! Grades as a table, CSV and JSON.

use serde_json::{Value, json};

use super::paper::LeftOut;
use crate::cli::outcome::Status;
use crate::cli::{columns, spreadsheet};
use crate::judge::cases::size;
use crate::judge::json;
use crate::judge::tally::{Cut, Tally};
use crate::judge::{Failure, Report};
use crate::text::{counted, list, printable};

pub(super) struct Row {
    pub(super) name: String,
    pub(super) score: f64,
    /// Or why the program cannot be started.
    pub(super) report: Result<Report, String>,
}

type Count = fn(&Tally) -> usize;

const COUNTS: [(&str, Count); 5] = [
    ("total", |tally| tally.total),
    ("passed", Tally::passed),
    ("failed", |tally| tally.failures.len()),
    ("unknown", |tally| tally.unsettled.len()),
    ("not_reached", |tally| tally.total - tally.marks.len()),
];

impl Row {
    fn tallies(&self) -> &[Tally] {
        self.report.as_ref().map_or(&[], |report| &report.tallies)
    }

    /// As `COUNTS` names them.
    fn counts(&self) -> [usize; 5] {
        COUNTS.map(|(_, count)| self.tallies().iter().map(count).sum())
    }

    fn smallest_failure(&self) -> Option<&Failure> {
        let firsts = self.tallies().iter().filter_map(|tally| tally.failures.first());
        firsts.min_by_key(|failure| (size(failure.position()), failure.earlier_requests().len()))
    }

    /// The smallest failure, and whatever else kept it from a clean pass.
    fn remark(&self) -> String {
        let mut parts = Vec::from_iter(self.report.as_ref().err().cloned());
        parts.extend(self.smallest_failure().map(|failure| match failure.earlier_requests() {
            [] => failure.headline(),
            [one] => format!("{}, after {one}", failure.headline()),
            many => format!("{}, after {}", failure.headline(), counted(many.len(), "other request")),
        }));
        let [.., unknown, not_reached] = self.counts();
        let is_mute = self.tallies().iter().any(|tally| tally.cut == Some(Cut::Mute));
        parts.extend(is_mute.then(|| "it never replied".to_owned()));
        parts.extend(
            (not_reached > 0 && !is_mute).then(|| format!("{not_reached} not reached within --time-limit")),
        );
        parts.extend((unknown > 0).then(|| format!("the judge could not check {unknown}")));
        parts.join("; ")
    }
}

pub(super) fn table(rows: &[Row]) -> String {
    let mut ranked = Vec::from_iter(rows);
    ranked.sort_by(|one, other| other.score.total_cmp(&one.score));
    let cells = |row: &Row| {
        let [total, passed, ..] = row.counts();
        vec![printable(&row.name), format!("{:.4}", row.score), format!("{passed} of {total}"), row.remark()]
    };
    let heading = ["name", "score", "passed", "smallest failure"].map(str::to_owned).to_vec();
    columns::aligned(&Vec::from_iter([heading].into_iter().chain(ranked.into_iter().map(cells))), &[1, 2])
}

pub(super) fn csv(rows: &[Row]) -> String {
    let heading =
        ["name", "score"].into_iter().chain(COUNTS.map(|(name, _)| name)).chain(["smallest_failure"]);
    let cells = |row: &Row| {
        let numbers = [row.score.to_string()].into_iter().chain(row.counts().map(|count| count.to_string()));
        Vec::from_iter(
            [spreadsheet::name(&row.name)]
                .into_iter()
                .chain(numbers)
                .chain([spreadsheet::sentence(&row.remark())]),
        )
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in [heading.map(str::to_owned).collect()].into_iter().chain(rows.iter().map(cells)) {
        writer.write_record(record).expect("every row has each column");
    }
    let text =
        String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("cells are text");
    // Without the mark, Excel reads a name such as Zoë in the wrong encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

pub(super) struct Grades {
    pub(super) rows: Vec<Row>,
    pub(super) left_out: LeftOut,
    /// The entrants that an interruption left without a row.
    pub(super) not_graded: Vec<String>,
}

impl Grades {
    /// Each thing that was asked for and not graded, through no fault of an entrant.
    pub(super) fn gaps(&self) -> Vec<String> {
        let unsolved = self.left_out.positions.iter();
        let mut gaps = Vec::from_iter(unsolved.map(|(position, limit)| {
            format!("the judge cannot solve {position}, so it is left out: {limit}")
        }));
        gaps.extend(self.left_out.scenarios.iter().map(|why| format!("left out: {why}")));
        for row in &self.rows {
            if let [.., unknown @ (1..), _] = row.counts() {
                gaps.push(format!(
                    "the judge could not check {} of {}",
                    counted(unknown, "answer"),
                    printable(&row.name)
                ));
            }
        }
        if !self.not_graded.is_empty() {
            let names = list(self.not_graded.iter().map(|name| printable(name)), "and");
            gaps.push(format!("the run was interrupted, with {names} not graded"));
        }
        gaps
    }

    /// Of the grading, and not of the entrants.
    pub(super) fn status(&self) -> Status {
        Status::of(0, self.gaps().len())
    }

    pub(super) fn json(&self) -> Value {
        let entrant = |row: &Row| {
            let mut entrant = json!({ "name": row.name, "score": row.score });
            for ((key, _), count) in COUNTS.into_iter().zip(row.counts()) {
                entrant[key] = count.into();
            }
            entrant["smallest_failure"] = row.smallest_failure().map(json::failure).into();
            entrant["suites"] = row.tallies().iter().map(json::suite).collect();
            entrant["warnings"] = row.report.iter().flat_map(json::warnings).collect();
            entrant["error"] = row.report.as_ref().err().cloned().into();
            entrant
        };
        json!({
            "complete": self.status().is_ok(),
            "entrants": Value::from_iter(self.rows.iter().map(entrant)),
            "left_out": Value::from_iter(self.left_out.positions.iter().map(|(position, _)| format!("{position:#}"))),
            "gaps": self.gaps(),
        })
    }
}
