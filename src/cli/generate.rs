use std::ops::RangeInclusive;

use clap::Args;

use super::args::{RulesArg, SolverArgs, one_of};
use super::output::Outcome;
use super::progress::Terminal;
use crate::game::{MAX_CARDS, notation};
use crate::judge::Suite;
use crate::judge::generate::{Wish, generate};
use crate::status::Status;

/// Print varied scenarios with their answers
#[derive(Args)]
#[command(after_help = "Examples:
  cardnim generate --count 200 --seed 1 > cases.yaml
  cardnim generate --count 50 --suite openings,midgames
  cardnim generate --rules pass-on --unique > puzzles.yaml
  cardnim generate --count 6 --suite midgames --unique --turns 2..3 > puzzles.yaml")]
pub(super) struct Generate {
    /// How many scenarios
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed gives the same scenarios, within a release
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Only these kinds of position, which are also the scenarios' tags [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = one_of(kinds().map(|suite| (suite, suite.name(), ""))))]
    suite: Vec<Suite>,
    /// Only positions that the first player wins, and with just one card
    #[arg(long)]
    unique: bool,
    /// Only positions that the first player wins in so many turns of their own, against the longest defence
    #[arg(long, value_name = "A..B")]
    #[arg(value_parser = |text: &str| notation::range(text, 1..=MAX_CARDS as u32, "the number of turns"))]
    turns: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    solver: SolverArgs,
}

fn kinds() -> impl Iterator<Item = Suite> {
    Suite::ALL.iter().copied().filter(|suite| suite.kind().is_some())
}

impl Generate {
    pub(super) fn run(self) -> Outcome {
        let Self { count, seed, suite, unique, turns, rules, solver } = self;
        let wish =
            Wish { count: count as usize, seed, rules: rules.or_none()?, suites: suite, unique, turns };
        solver
            .untimed_solver()
            .within(solver.time(), |solver| generate(&wish, solver, &Terminal::new(true)))?;
        Ok(Status::Passed)
    }
}
