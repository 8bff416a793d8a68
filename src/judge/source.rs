//! From the suites, files and positions that a user names to what is judged.

use std::path::Path;

use super::Suite;
use super::cases::Batch;
use crate::game::{InputError, Position, Seat};
use crate::scenario::Scenario;
use crate::scenario::error::in_file;
use crate::text::{list, nearest, printable, quoted};

const MOST_POSITIONS_A_FILE: usize = 1_000_000;

pub(crate) enum Source {
    Suite(Suite),
    Given(Batch),
    /// A file with nothing to ask, and why.
    Barren(String),
}

impl Source {
    /// A suite or a scenario file. An example in an error starts with `flag`.
    pub(crate) fn named(word: &Path, flag: &str) -> Result<Self, InputError> {
        let suite = Suite::ALL.iter().find(|suite| word.as_os_str() == suite.name());
        suite.map_or_else(|| file(word, flag), |&suite| Ok(Self::Suite(suite)))
    }

    /// `None` if there are none. An error calls each of them `what`.
    pub(crate) fn of_positions(positions: &[Position], what: &str) -> Result<Option<Self>, InputError> {
        if let Some(position) = positions.iter().find(|position| position.mover() != Some(Seat::FIRST)) {
            let cause = "its first player has no card that fits, so there is nothing to ask";
            return Err(InputError::new(format!("{what} `{position}`: {cause}")));
        }
        Ok((!positions.is_empty())
            .then(|| Self::Given(Batch::new(Batch::POSITIONS, positions.iter().cloned()))))
    }
}

/// At least one.
pub(crate) fn batches(sources: Vec<Source>, seed: u64) -> Result<Vec<Batch>, InputError> {
    let (mut batches, mut causes) = (Vec::new(), Vec::new());
    for source in sources {
        match source {
            Source::Suite(suite) => batches.push(suite.batch(seed)),
            Source::Given(batch) => batches.push(batch),
            Source::Barren(cause) => causes.push(cause),
        }
    }
    if batches.is_empty() { Err(nothing_to_judge(&causes)) } else { Ok(batches) }
}

pub(crate) fn nothing_to_judge(causes: &[String]) -> InputError {
    InputError::new(format!("nothing to judge: {}", causes.join("; ")))
}

fn file(path: &Path, flag: &str) -> Result<Source, InputError> {
    let name = path.to_string_lossy();
    let shown = printable(&name);
    if path.is_dir() {
        return Err(InputError::new(format!(
            "{shown} is a folder: name its files, as in {flag}{shown}/*.yaml"
        )));
    }
    if !path.exists() {
        let suites: Vec<&str> = Suite::ALL.iter().map(|suite| suite.name()).collect();
        let hint = nearest(&name, &suites).map_or_else(
            || format!("the suites are {}", list(&suites, "and")),
            |near| format!("did you mean `{near}`?"),
        );
        return Err(InputError::new(format!("{} is neither a suite nor a file: {hint}", quoted(&name))));
    }
    let scenarios = Scenario::read(path).map_err(|fault| InputError::new(in_file(path, &fault)))?;
    let positions = || scenarios.iter().flat_map(Scenario::positions);
    if positions().nth(MOST_POSITIONS_A_FILE).is_some() {
        return Err(InputError::new(format!("{shown} has more positions than the limit of 1,000,000")));
    }
    let batch = Batch::new(&name, positions());
    Ok(match scenarios.iter().find_map(|scenario| scenario.puzzles().err()) {
        _ if !batch.requests.is_empty() => Source::Given(batch),
        Some(other_game) => Source::Barren(in_file(path, &other_game)),
        None => Source::Barren(format!("every game in {shown} is over")),
    })
}
