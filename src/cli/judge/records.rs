//! The files that a run leaves: saved failures, and the JUnit report.

use std::collections::HashSet;
use std::time::Duration;

use crate::cli::junit::Case;
use crate::cli::out_file::OutFile;
use crate::cli::outcome::{Failure, Status, place};
use crate::cli::scenario_file;
use crate::game::Position;
use crate::judge::Report;
use crate::scenario::Scenario;
use crate::scenario::answered::Moves;
use crate::solve::Solver;
use crate::strategy::puzzle::Puzzle;
use crate::text::counted;

/// Appends each shrunk failure that `out` does not have yet, and says what was done.
pub(super) fn save(out: &OutFile, report: &Report, solver: &mut Solver) -> Result<Option<String>, Failure> {
    let saved = scenario_file::saved(out)?;
    let mut asked: HashSet<Position> = saved.iter().flat_map(Scenario::positions).collect();
    let mut played = HashSet::new();
    for (start, lines) in saved.iter().flat_map(Scenario::lines) {
        played.extend(
            lines.into_iter().map(|(_, cards)| cards).chain([Vec::new()]).map(|cards| (start.clone(), cards)),
        );
    }
    let mut added = Vec::new();
    for failure in report.failures().filter(|failure| failure.is_explained()) {
        let mut new = Vec::new();
        match &failure.game {
            // A bot can be led there only from the opening.
            Some(game) if played.insert((game.opening.clone(), game.moves.clone())) => {
                let (start, played) = (game.opening.clone(), game.moves.clone());
                let position = played.iter().try_fold(start.clone(), |before, &card| before.play(card));
                let position = position.expect("the moves were played");
                new.push((failure.headline(), Puzzle { played, position, ..Puzzle::of(&start) }));
            }
            Some(_) => {}
            None => {
                let earlier =
                    failure.earlier_requests().iter().map(|one| (format!("{one}, asked first"), one));
                let sequence = earlier.chain([(failure.headline(), failure.position())]);
                let unknown = sequence.filter(|&(_, position)| asked.insert(position.clone()));
                new.extend(unknown.map(|(name, position)| (name, Puzzle::of(position))));
            }
        }
        for (name, puzzle) in new {
            let heading = (name.as_str(), vec![failure.verdict().name().to_owned()]);
            added.push(Scenario::answered(heading, &puzzle, Moves::All, solver)?);
        }
    }
    if !added.is_empty() {
        scenario_file::append(out, &added)?;
    }
    let file = place(&out.path, None);
    Ok(report.failures().next().map(|_| match added.len() {
        0 => format!("{file} has these positions already."),
        count => format!("Added {} to {file}.", counted(count, "scenario")),
    }))
}

/// One for each suite.
pub(super) fn cases(report: &Report) -> impl Iterator<Item = Case> {
    let case = |name: &str, time, status, why| Case { file: None, name: name.to_owned(), time, status, why };
    let judged = report.tallies.iter().map(move |tally| {
        let why = format!("{}{}{}: {}", tally.entries(), tally.remarks(), tally.label(), tally.summary());
        case(&tally.name, tally.time, tally.status(), why)
    });
    let not_run = "not run, since a crash or a timeout ends the run";
    judged.chain(
        report.abandoned.iter().map(move |name| case(name, Duration::ZERO, Status::Unknown, not_run.into())),
    )
}
