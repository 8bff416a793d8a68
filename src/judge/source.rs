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
    Positions(Vec<Position>),
    /// With the name that it was given by.
    File(String, Vec<Scenario>),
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
        Ok((!positions.is_empty()).then(|| Self::Positions(positions.to_vec())))
    }

    fn batch(self, seed: u64) -> Batch {
        match self {
            Self::Suite(suite) => suite.batch(seed),
            Self::Positions(positions) => Batch::new(Batch::POSITIONS, positions),
            Self::File(name, scenarios) => Batch {
                left_out: other_games(&name, &scenarios),
                ..Batch::new(&name, scenarios.iter().flat_map(Scenario::positions))
            },
        }
    }
}

/// At least one. A file of finished games has nothing to ask, and makes none.
pub(crate) fn batches(sources: Vec<Source>, seed: u64) -> Result<Vec<Batch>, InputError> {
    let mut batches = Vec::from_iter(sources.into_iter().map(|source| source.batch(seed)));
    if batches.iter().all(|batch| batch.requests.is_empty()) {
        return Err(nothing_to_judge(batches.iter().flat_map(|batch| &batch.left_out).next()));
    }
    batches.retain(|batch| !batch.requests.is_empty() || !batch.left_out.is_empty());
    Ok(batches)
}

/// `left_out` is why a scenario could not be asked, if there was one.
pub(crate) fn nothing_to_judge(left_out: Option<&String>) -> InputError {
    InputError::new(format!("nothing to judge: {}", left_out.map_or("every game is over", String::as_str)))
}

/// The place of each scenario of the file `name` that is not about Card Nim, with that cause.
pub(crate) fn other_games(name: &str, scenarios: &[Scenario]) -> Vec<String> {
    scenarios.iter().filter_map(|scenario| Some(in_file(name, &scenario.puzzles().err()?))).collect()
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
    if scenarios.iter().flat_map(Scenario::positions).nth(MOST_POSITIONS_A_FILE).is_some() {
        return Err(InputError::new(format!("{shown} has more positions than the limit of 1,000,000")));
    }
    Ok(Source::File(name.into_owned(), scenarios))
}
