//! The files that a run leaves: saved failures, and the JUnit report.

use std::collections::HashSet;

use crate::cli::junit::{self, Case, CaseResult};
use crate::cli::out_file::OutFile;
use crate::cli::outcome::{Failure, place};
use crate::cli::scenario_file;
use crate::game::Position;
use crate::judge::Report;
use crate::judge::tally::Tally;
use crate::scenario::Scenario;
use crate::scenario::answered::Moves;
use crate::solve::Solver;
use crate::strategy::puzzle::Puzzle;
use crate::text::counted;

/// Appends each shrunk failure that `out` does not have yet, and says what was done.
pub(super) fn save(out: &OutFile, report: &Report, solver: &mut Solver) -> Result<Option<String>, Failure> {
    /// A longer sequence is no use as fixtures.
    const MOST_EARLIER: usize = 8;
    let mut known: HashSet<Position> =
        scenario_file::saved(out)?.iter().flat_map(Scenario::positions).collect();
    let mut added = 0;
    for failure in report.failures().filter(|failure| failure.is_explained()) {
        let earlier = Some(failure.earlier_requests()).filter(|earlier| earlier.len() <= MOST_EARLIER);
        let earlier =
            earlier.unwrap_or_default().iter().map(|before| (before, format!("{before}, asked first")));
        for (position, name) in earlier.chain([(failure.position(), failure.headline())]) {
            if known.insert(position.clone()) {
                let heading = (name.as_str(), vec![failure.verdict().name().to_owned()]);
                let puzzle = Puzzle::of(position);
                scenario_file::append(out, &Scenario::answered(heading, &puzzle, Moves::All, solver)?)?;
                added += 1;
            }
        }
    }
    let file = place(&out.path, None);
    Ok(report.failures().next().map(|_| match added {
        0 => format!("{file} has these positions already."),
        _ => format!("Added {} to {file}.", counted(added, "scenario")),
    }))
}

/// One test case for each suite.
pub(super) fn junit(out: &OutFile, report: &Report) -> Result<(), Failure> {
    let case =
        |name: &str, time, result| Case { file: None, line: None, name: name.to_owned(), time, result };
    let judged = report.tallies.iter().map(|tally| case(&tally.name, tally.time, result(tally, report)));
    let not_run = || CaseResult::Error("not run, since a crash or a timeout ends the run".to_owned());
    let abandoned = report.abandoned.iter().map(|name| case(name, Default::default(), not_run()));
    junit::write(out, "cardnim judge", &judged.chain(abandoned).collect::<Vec<_>>())
}

fn result(tally: &Tally, report: &Report) -> CaseResult {
    let text = format!("{}{}{}", tally.entries(), tally.remarks(), tally.summary());
    match tally.status() {
        "passed" => CaseResult::Passed,
        "failed" => CaseResult::Failed(text),
        "incomplete" if report.forgives(tally) => CaseResult::Skipped(format!("incomplete: {text}")),
        "incomplete" => CaseResult::Error(format!("incomplete: {text}")),
        _ => CaseResult::Error(text),
    }
}
