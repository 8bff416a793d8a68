use std::collections::HashSet;
use std::ops::RangeInclusive;

use clap::Args;

use super::args::{SolverArgs, one_of};
use super::outcome::{Failure, Outcome, Status};
use super::output;
use crate::budget::SolveError;
use crate::game::{InputError, MAX_CARDS, Position, Seat, notation};
use crate::judge::Suite;
use crate::judge::cases::{Kind, Sampler};
use crate::scenario::Scenario;
use crate::scenario::answered::Moves;
use crate::solve::Solver;
use crate::strategy::length::{BYTES_A_POSITION, wins_within};
use crate::strategy::puzzle::Puzzle;

/// Print varied scenarios with their answers
#[derive(Args)]
#[command(after_help = "Examples:
  cardnim generate --count 200 --seed 1 > cases.yaml
  cardnim generate --count 50 --suite openings,midgames
  cardnim generate --count 6 --suite midgames --unique --turns 2..3 > puzzles.yaml")]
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
    /// Only positions that the first player wins, and with just one card
    #[arg(long)]
    unique: bool,
    /// Only positions that the first player wins in so many turns of their own, against the longest defence
    #[arg(long, value_name = "A..B", value_parser = turns)]
    turns: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    solver: SolverArgs,
}

fn turns(text: &str) -> Result<RangeInclusive<u32>, InputError> {
    notation::range(text, 1..=MAX_CARDS as u32, "the number of turns")
}

fn kinds() -> impl Iterator<Item = (Suite, Kind)> {
    Suite::ALL.iter().filter_map(|&suite| Some((suite, suite.kind()?)))
}

impl Generate {
    pub(super) fn run(self) -> Outcome {
        let mut kinds: Vec<_> =
            kinds().filter(|kind| self.suite.is_empty() || self.suite.contains(kind)).collect();
        let (sampler, mut written) = (Sampler::new(self.seed), 0);
        // The solver has half of the memory, and the positions that were seen the rest.
        let budget = self.solver.untimed().within(self.solver.time());
        let solver = Solver::with_budget(self.solver.engine, budget.holding(budget.memory() / 2));
        let mut source = Source { sampler, solver, seen: HashSet::new(), wish: &self };
        while written < self.count as usize {
            output::check_is_read()?;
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
            let heading = (&*position.to_string(), vec![suite.name().to_owned()]);
            let scenario =
                Scenario::answered(heading, &Puzzle::of(&position), Moves::All, &mut source.solver)?;
            let separator = if written == 0 { "" } else { "---\n" };
            output::text(format_args!("{separator}{scenario}"))?;
            written += 1;
        }
        Ok(Status::Passed)
    }
}

struct Source<'a> {
    sampler: Sampler,
    solver: Solver,
    /// Those that were given, or are no puzzle of the kind wished for.
    seen: HashSet<Position>,
    wish: &'a Generate,
}

impl Source<'_> {
    /// A position not seen before, or `None` if the kind has run dry. Most random positions are lost, so this
    /// tosses a coin for the outcome, and looks a little for one that has it.
    fn next(&mut self, kind: Kind) -> Result<Option<Position>, SolveError> {
        const CHOOSY_DRAWS: u32 = 10;
        const MOST_DRAWS: u32 = 10_000;
        let wanted = self.sampler.pick(&[true, false]);
        for draw in 0..MOST_DRAWS {
            self.solver.budget().check()?;
            self.solver.budget().check_scratch((self.seen.len() * BYTES_A_POSITION) as f64)?;
            let position = self.sampler.cheap(kind);
            if self.seen.contains(&position) {
                continue;
            }
            let wants_puzzles = self.wish.unique || self.wish.turns.is_some();
            let suits = match wants_puzzles {
                true => self.is_a_puzzle(&position)?,
                false => draw >= CHOOSY_DRAWS || self.solver.can_force_win(&position, Seat::FIRST)? == wanted,
            };
            if suits || wants_puzzles {
                self.seen.insert(position.clone());
            }
            if suits {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn is_a_puzzle(&mut self, position: &Position) -> Result<bool, SolveError> {
        let Generate { unique, turns, .. } = self.wish;
        let cards = position.hand(Seat::FIRST).len() as u32;
        // No game lasts longer than the hand does.
        let budget = self.solver.budget().clone();
        let takes_at_most =
            |most: u32| Ok(most >= cards || wins_within(position, Seat::FIRST, most, &budget)?);
        let (least, most) = turns.clone().unwrap_or(1..=cards).into_inner();
        Ok(least <= cards
            && self.solver.can_force_win(position, Seat::FIRST)?
            && (!unique || self.solver.winning_moves(position, Seat::FIRST)?.len() == 1)
            && (turns.is_none() || !takes_at_most(least - 1)? && takes_at_most(most)?))
    }
}
