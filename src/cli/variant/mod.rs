mod flags;
mod plot;

use clap::{ArgGroup, Args, ValueEnum};
use flags::RuleFlags;

use super::args::{SolverArgs, one_of};
use super::outcome::{Exit, Failure, Outcome};
use super::output;
use crate::variant::answer::Kind;
use crate::variant::games::GAMES;
use crate::variant::{Error, Rules, Values};

/// Print the values of a related game's positions, and the period of one pile's
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    group = ArgGroup::new("starts").required(true),
    mut_arg("engine", |arg| arg.hide_possible_values(true).help("The solver to use: retrograde (which auto is), or reference, the naive one")),
    mut_arg("threads", |arg| arg.hide(true)),
    after_help = "Examples:
  cardnim variant subtraction --take 2,5,7 --stones 0..40
  cardnim variant cash --take 1,2 --cash 5,6 --stones 1..12
  cardnim variant ending-partizan --take 2,3 --stones 0..40 --format svg > outcomes.svg
  cardnim variant lottery --lottery 2/3,1/3 --lottery 1/3,2/3 --stones 1..5 --json
  cardnim variant random-player --stones 1000000 --approx
  cardnim variant yama-nim --position 0..3,0..3

Each game has its limits, such as 10,000,000 stones. Beyond them it is refused before any work."
)]
pub(super) struct Variant {
    /// The game. Alice moves first, and Bob second
    #[arg(value_parser = one_of(GAMES.iter().map(|game| (game.about.name, game.about.name, game.about.summary))))]
    game: &'static str,
    /// The piles of a game of one pile, from 0 up
    #[arg(long, value_name = "A..B", group = "starts")]
    stones: Option<String>,
    #[arg(long, value_name = "N,N,...", group = "starts", help = flags::position_help())]
    position: Option<String>,
    /// Compute chances in floating point, for long ranges
    #[arg(long)]
    approx: bool,
    /// Print the values as JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The longest list of values to print
    #[arg(long, value_name = "N", default_value_t = 5_000_000)]
    max_piles: u64,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A line for each position
    #[default]
    Text,
    /// A plot, for --stones
    Svg,
}

impl Variant {
    pub(super) fn run(self) -> Outcome {
        let rules = Rules::new(
            self.game,
            &Vec::from_iter(self.rules.0.iter().map(|(key, text)| (*key, text.as_str()))),
        )?;
        if self.approx && rules.kind != Kind::Chance {
            return Err(Failure::input(format!("--approx: the {} game has no chances to round", self.game)));
        }
        let (is_stones, text) = (self.stones.is_some(), self.stones.or(self.position).unwrap_or_default());
        let flag = if is_stones { "--stones" } else { "--position" };
        let grid = rules
            .grid(&Vec::from_iter(text.split(',')), is_stones, !self.approx)
            .map_err(|fault| fault.within(flag))?;
        if self.format == Format::Svg && !is_stones {
            return Err(Failure::input("--format svg plots only --stones"));
        }
        if self.format == Format::Text && u64::from(grid.len()) > self.max_piles {
            let (values, cap) = (grid.len(), self.max_piles);
            return Err(Failure::input(format!(
                "the list has {values} values, over the cap of {cap}: narrow {flag}, or raise --max-piles"
            )));
        }
        let values =
            self.solver.run(|solver| Values::solve(&rules, grid, !self.approx, solver)).map_err(|error| {
                match error {
                    Error::GaveUp(limit) => limit.into(),
                    other => Failure::input(format!("--engine: {other}")),
                }
            })?;
        match self.format {
            Format::Svg => output::text(plot::svg(&values)),
            Format::Text if self.json => output::json(&values),
            Format::Text => output::text(values),
        }?;
        Ok(Exit::Done)
    }
}
