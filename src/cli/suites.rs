//! From `--suite` and `--position` to what is judged.

use std::path::{Path, PathBuf};

use clap::Args;

use super::outcome::{Failure, in_file};
use super::positions::Positions;
use super::referee::schedule::Schedule;
use crate::game::Seat;
use crate::judge::Suite;
use crate::judge::cases::{Batch, opening_cards};
use crate::scenario::Scenario;
use crate::text::{list, nearest, printable, quoted};

/// Chooses no suite, so that only `--position` is judged.
const NONE: &str = "none";
const MOST_POSITIONS_A_FILE: usize = 1_000_000;

#[derive(Args)]
#[command(next_help_heading = "What to judge")]
pub(super) struct Suites {
    /// openings, midgames, any, multiplayer, contest, none, or scenario files. Repeatable
    /// [default: openings midgames]
    #[arg(long, value_name = "SUITE", num_args = 1..)]
    suite: Vec<PathBuf>,
    #[command(flatten)]
    positions: Positions,
    /// Chooses the sampled positions
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

enum Source {
    Suite(Suite),
    Given(Batch),
    /// A file with nothing to ask, and why.
    Barren(String),
}

impl Suites {
    pub(super) fn batches(&self) -> Result<Vec<Batch>, Failure> {
        let (mut batches, mut causes) = (Vec::new(), Vec::new());
        for source in self.sources()? {
            match source {
                Source::Suite(suite) => batches.push(suite.batch(self.seed)),
                Source::Given(batch) => batches.push(batch),
                Source::Barren(cause) => causes.push(cause),
            }
        }
        if batches.is_empty() {
            return Err(nothing_to_judge(&causes));
        }
        Ok(batches)
    }

    pub(super) fn schedules(&self) -> Result<Vec<Schedule>, Failure> {
        let refusal = |what: String| {
            Failure::input(format!(
                "a contest game starts with two hands of 1..k, so it cannot set up {what}"
            ))
        };
        if let Some(position) = self.positions.0.iter().find(|position| opening_cards(position).is_none()) {
            return Err(refusal(format!("`{position}`")));
        }
        let (mut schedules, mut causes) = (Vec::new(), Vec::new());
        for source in self.sources()? {
            match source {
                Source::Suite(suite) => schedules.push(
                    Schedule::of_suite(suite, self.seed)
                        .ok_or_else(|| refusal(format!("the suite `{suite}`")))?,
                ),
                Source::Given(batch) => schedules.push(Schedule::of_batch(&batch, self.seed)),
                Source::Barren(cause) => causes.push(cause),
            }
        }
        if schedules.is_empty() {
            return Err(nothing_to_judge(&causes));
        }
        schedules.retain(|schedule| !schedule.is_empty());
        if schedules.is_empty() {
            return Err(refusal("anything in the scenario files".to_owned()));
        }
        Ok(schedules)
    }

    /// At least one.
    fn sources(&self) -> Result<Vec<Source>, Failure> {
        let mut sources = Vec::new();
        if self.suite.is_empty() {
            sources.extend(Suite::DEFAULT.iter().copied().map(Source::Suite));
        }
        let mut seen = vec![PathBuf::from(NONE)];
        for word in self.suite.iter().flat_map(|word| split_names(word)) {
            if !seen.contains(&word) {
                sources
                    .push(suite_named(&word).map_or_else(|| file(&word), |suite| Ok(Source::Suite(suite)))?);
                seen.push(word);
            }
        }
        let Positions(positions) = &self.positions;
        if let Some(position) = positions.iter().find(|position| position.mover() != Some(Seat::FIRST)) {
            let cause = "its first player has no card that fits, so there is nothing to ask";
            return Err(Failure::input(format!("--position `{position}`: {cause}")));
        }
        if !positions.is_empty() {
            sources.push(Source::Given(Batch::new(Batch::POSITIONS, positions.iter().cloned())));
        }
        if sources.is_empty() {
            return Err(Failure::input("nothing to judge: give a --suite or a --position"));
        }
        Ok(sources)
    }
}

fn nothing_to_judge(causes: &[String]) -> Failure {
    Failure::input(format!("nothing to judge: {}", causes.join("; ")))
}

fn suite_named(word: &Path) -> Option<Suite> {
    Suite::ALL.iter().copied().find(|suite| word.as_os_str() == suite.name())
}

/// `any,contest` is two suites, unless a file has that name.
fn split_names(word: &Path) -> Vec<PathBuf> {
    match word.to_str() {
        Some(names) if !word.exists() => names.split(',').map(PathBuf::from).collect(),
        _ => vec![word.to_owned()],
    }
}

fn file(path: &Path) -> Result<Source, Failure> {
    let name = path.to_string_lossy();
    let shown = printable(&name);
    if path.is_dir() {
        return Err(Failure::input(format!(
            "{shown} is a folder: name its files, as in --suite {shown}/*.yaml"
        )));
    }
    if !path.exists() {
        let suites: Vec<&str> = Suite::ALL.iter().map(|suite| suite.name()).collect();
        let hint = nearest(&name, &suites).map_or_else(
            || format!("the suites are {}", list(&suites, "and")),
            |near| format!("did you mean `{near}`?"),
        );
        return Err(Failure::input(format!("{} is neither a suite nor a file: {hint}", quoted(&name))));
    }
    let scenarios = Scenario::read(path).map_err(|fault| Failure::input(in_file(path, &fault)))?;
    let positions = || scenarios.iter().flat_map(Scenario::positions);
    if positions().nth(MOST_POSITIONS_A_FILE).is_some() {
        return Err(Failure::input(format!("{shown} has more positions than the limit of 1,000,000")));
    }
    let batch = Batch::new(&name, positions());
    Ok(match scenarios.iter().find_map(|scenario| scenario.puzzles().err()) {
        _ if !batch.requests.is_empty() => Source::Given(batch),
        Some(other_game) => Source::Barren(in_file(path, &other_game)),
        None => Source::Barren(format!("every game in {shown} is over")),
    })
}
