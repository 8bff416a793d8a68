//! Checking scenarios, and writing one.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::board::game;
use super::request::{Reply, bad_input, duration, puzzle, read};
use crate::budget::SolveError;
use crate::scenario::answered::Moves;
use crate::scenario::batch::{Checked, Checker, Totals};
use crate::scenario::yaml::document::some_documents;
use crate::scenario::{Scenario, file};
use crate::solve::Solver;
use crate::text::printable;

/// As `cardnim check` does, with so many `seconds` for each scenario.
pub fn check_files(request: &str, solver: &mut Solver) -> Reply {
    #[derive(Deserialize)]
    struct Request {
        paths: Vec<PathBuf>,
        tags: Vec<String>,
        skip_tags: Vec<String>,
        seconds: Option<f64>,
    }
    let Request { paths, tags, skip_tags, seconds } = read(request)?;
    let checker = Checker {
        engine: solver.engine(),
        timeout: duration(seconds),
        tags: &tags,
        skipped_tags: &skip_tags,
    };
    let remedy = |limit| {
        format!("{limit} (see {}=)", if limit == SolveError::TimedOut { "timeout" } else { "memory" })
    };
    let mut results = Vec::new();
    checker.check_in_order(&paths, solver.budget(), |checked| results.push(checked))?;
    if results.is_empty() {
        return Err(checker.nothing_to_check().into());
    }
    let scenarios = results.iter().map(|checked| {
        json!({
            "file": *checked.file,
            "line": checked.line,
            "name": checked.name,
            "status": checked.report.status().name(),
            "engines": checked.engines(),
            "gave_up": checked.gave_up(),
            "seconds": checked.time.as_secs_f64(),
            "message": checked.reasons(remedy),
        })
    });
    let totals = Totals::of(&results);
    Ok(json!({
        "ok": totals.status.is_ok(),
        "status": totals.status.name(),
        "totals": totals,
        "scenarios": Value::from_iter(scenarios),
    }))
}

/// The documents of a file's text, each of which is a request for [`check_document`].
pub fn documents(request: &str, _: &mut Solver) -> Reply {
    let text: String = read(request)?;
    file::check_size(text.len()).map_err(|fault| bad_input(format!("the text {fault}")))?;
    Ok(json!(some_documents(&text).map_err(|fault| bad_input(fault.cause()))?))
}

/// How one scenario fares, with its game if that is Card Nim.
pub fn check_document(request: &str, solver: &mut Solver) -> Reply {
    let (checked, puzzle) = match Checked::read(&"".into(), Ok(read(request)?)) {
        Ok(scenario) => (
            Checked::of("".into(), &scenario, scenario.check_with(solver), Duration::ZERO),
            scenario.puzzles().ok().and_then(|mut puzzles| puzzles.next()?.ok()),
        ),
        Err(invalid) => (*invalid, None),
    };
    let faults = checked.faults(|limit| limit.to_string());
    Ok(json!({
        "line": checked.line,
        "name": checked.name.as_deref().map(printable),
        "status": checked.report.status().name(),
        "engines": checked.engines(),
        "absences": checked.report.absences(),
        "faults": Value::from_iter(faults.map(|(line, text)| json!({ "line": line, "text": text }))),
        "game": puzzle.as_ref().map(game),
    }))
}

/// A game as a scenario with its answers, in YAML. A blank `title` stands for the position.
pub fn scenario(request: &str, solver: &mut Solver) -> Reply {
    /// After that, one winning move will do.
    const FOR_EVERY_MOVE: Duration = Duration::from_secs(5);
    #[derive(Deserialize)]
    struct Own {
        title: String,
    }
    let (puzzle, Own { title }) = (puzzle(request)?, read(request)?);
    let title = if title.trim().is_empty() { puzzle.start.to_string() } else { title };
    let write = |moves, solver: &mut Solver| Scenario::answered((&title, Vec::new()), &puzzle, moves, solver);
    let brief = write(Moves::One, solver)?;
    Ok(solver.within(FOR_EVERY_MOVE, |solver| write(Moves::All, solver)).unwrap_or(brief).to_string().into())
}
