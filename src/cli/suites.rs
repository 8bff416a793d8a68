//! From `--suite` and `--position` to what is judged.

use std::path::{Path, PathBuf};

use clap::Args;

use super::outcome::Failure;
use super::positions::Positions;
use super::referee::schedule::Schedule;
use crate::judge::Suite;
use crate::judge::cases::{Batch, opening_cards};
use crate::judge::source::{self, Source, nothing_to_judge};

/// Chooses no suite, so that only `--position` is judged.
const NONE: &str = "none";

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

impl Suites {
    pub(super) fn batches(&self) -> Result<Vec<Batch>, Failure> {
        Ok(source::batches(self.sources()?, self.seed)?)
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
            return Err(nothing_to_judge(&causes).into());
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
                sources.push(Source::named(&word, "--suite ")?);
                seen.push(word);
            }
        }
        sources.extend(Source::of_positions(&self.positions.0, "--position")?);
        if sources.is_empty() {
            return Err(Failure::input("nothing to judge: give a --suite or a --position"));
        }
        Ok(sources)
    }
}

/// `any,contest` is two suites, unless a file has that name.
fn split_names(word: &Path) -> Vec<PathBuf> {
    match word.to_str() {
        Some(names) if !word.exists() => names.split(',').map(PathBuf::from).collect(),
        _ => vec![word.to_owned()],
    }
}
