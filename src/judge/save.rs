//! Keeping the failures of a run as scenarios.

use std::collections::HashSet;

use crate::files::OutFile;
use crate::game::Position;
use crate::job::Refusal;
use crate::judge::Report;
use crate::scenario::{Moves, Scenario, append};
use crate::solve::Solver;
use crate::strategy::Puzzle;
use crate::text::{counted, place};

/// Appends each shrunk failure that `out` does not have yet, and says what was done.
pub(crate) fn save(out: &OutFile, report: &Report, solver: &mut Solver) -> Result<String, Refusal> {
    let saved = append::saved(out)?;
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
                new.push((failure.headline(), Puzzle::played(&game.opening, &game.moves)));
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
        append::append(out, &added)?;
    }
    let file = place(&out.path, None);
    Ok(match added.len() {
        _ if report.failures().next().is_none() => String::new(),
        0 => format!("{file} has these positions already.\n"),
        count => format!("Added {} to {file}.\n", counted(count, "scenario")),
    })
}
