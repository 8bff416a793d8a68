//! From `--suite` and `--position` to what is judged.

use std::path::{Path, PathBuf};

use clap::Args;

use super::outcome::Failure;
use super::positions::Positions;
use super::referee::schedule::Schedule;
use crate::judge::Suite;
use crate::judge::cases::Batch;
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
        let schedules = self.sources()?.into_iter().map(|source| Schedule::of(source, self.seed));
        let mut schedules = schedules.collect::<Result<Vec<_>, _>>()?;
        if schedules.iter().all(|schedule| schedule.games.is_empty()) {
            return Err(
                nothing_to_judge(schedules.iter().flat_map(|schedule| &schedule.left_out).next()).into()
            );
        }
        schedules.retain(|schedule| !schedule.games.is_empty() || !schedule.left_out.is_empty());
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
