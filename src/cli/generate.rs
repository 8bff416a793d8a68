use std::collections::HashSet;

use clap::Args;

use super::args::one_of;
use super::outcome::{Exit, Failure, Outcome};
use super::output;
use crate::budget::SolveError;
use crate::game::names::Names;
use crate::game::{Position, Seat};
use crate::judge::Suite;
use crate::judge::cases::{Kind, Sampler};
use crate::scenario::Scenario;
use crate::solve::Solver;

/// Print varied scenarios with their answers
#[derive(Args)]
#[command(after_help = "Examples:
  cardnim generate --count 200 --seed 1 > cases.yaml
  cardnim generate --count 50 --suite openings,midgames")]
pub(super) struct Generate {
    /// How many scenarios
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed gives the same scenarios, within a release
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Only these kinds of position, which are also the scenarios' tags [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = one_of(kinds().map(|kind| (kind, kind.0.name(), ""))))]
    suite: Vec<(Suite, Kind)>,
}

fn kinds() -> impl Iterator<Item = (Suite, Kind)> {
    Suite::ALL.iter().filter_map(|&suite| Some((suite, suite.kind()?)))
}

impl Generate {
    pub(super) fn run(self) -> Outcome {
        let mut kinds: Vec<_> =
            kinds().filter(|kind| self.suite.is_empty() || self.suite.contains(kind)).collect();
        let mut source =
            Source { sampler: Sampler::new(self.seed), solver: Solver::new(), seen: HashSet::new() };
        while source.seen.len() < self.count as usize {
            let written = source.seen.len();
            let Some(turn) = written.checked_rem(kinds.len()) else {
                return Err(Failure::input(format!(
                    "only {written} different scenarios of that kind were found"
                )));
            };
            let (suite, kind) = kinds[turn];
            let Some(position) = source.next(kind)? else {
                kinds.remove(turn);
                continue;
            };
            let names = Names::standard(position.players());
            let scenario = Scenario::answered(
                (&position.to_string(), vec![suite.name().to_owned()]),
                (&position, &[]),
                &names,
                None,
                &mut source.solver,
            )?;
            let separator = if written == 0 { "" } else { "---\n" };
            output::text(format_args!("{separator}{scenario}"))?;
        }
        Ok(Exit::Done)
    }
}

struct Source {
    sampler: Sampler,
    solver: Solver,
    seen: HashSet<Position>,
}

impl Source {
    /// A position not seen before, or `None` if the kind has run dry. Most random positions are lost, so this
    /// tosses a coin for the outcome, and looks a little for one that has it.
    fn next(&mut self, kind: Kind) -> Result<Option<Position>, SolveError> {
        const CHOOSY_DRAWS: u32 = 10;
        const MOST_DRAWS: u32 = 10_000;
        let wanted = self.sampler.pick(&[true, false]);
        for draw in 0..MOST_DRAWS {
            let position = self.sampler.cheap(kind);
            if !self.seen.contains(&position)
                && (draw >= CHOOSY_DRAWS || self.solver.can_force_win(&position, Seat::FIRST)? == wanted)
            {
                self.seen.insert(position.clone());
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
