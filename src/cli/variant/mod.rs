mod flags;

use clap::{ArgGroup, Args, ValueEnum};
pub(super) use flags::RuleFlags;

use super::args::{SolverArgs, one_of};
use super::output::{self, Outcome};
use crate::job::{Refusal, Spelling};
use crate::render::values;
use crate::status::Status;
use crate::variant::values::Wanted;
use crate::variant::{GAMES, Given, Survey, catalogue};

/// Print the values and winning moves of a related game's positions, or list the games
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    group = ArgGroup::new("starts").requires("game"),
    mut_arg("engine", |arg| arg.hide_possible_values(true).help("The solver to use: retrograde (which auto is), or reference, the naive one")),
    mut_arg("threads", |arg| arg.help("These games take one thread, whatever this says")),
    after_help = "Examples:
  cardnim variant
  cardnim variant chomp --position 4,4,4
  cardnim variant subtraction --take 2,5,7 --stones 0..40
  cardnim variant circular-nim --k 1..3 --position 3,5,8,2 --format csv
  cardnim variant cash --take 1,2 --cash 0..20,0..20 --stones 15 --format table
  cardnim variant josephus-nim --position 0..60,0..60 --format svg > values.svg
  cardnim variant ordered-zeckendorf --position 2..24 --winner --json
  cardnim variant lottery --lottery 2/3,1/3 --lottery 1/3,2/3 --stones 1000000 --approx

A number of the rules may be a range too. Each game has its limits, and beyond them it is refused before any work."
)]
pub(super) struct Variant {
    /// The game. Alice moves first, and Bob second. Without one, the games are listed
    #[arg(
        hide_possible_values = true,
        value_parser = one_of(GAMES.iter().map(|game| (game.about.name, game.about.name, game.about.summary)))
    )]
    game: Option<&'static str>,
    /// The piles of a game of one pile, from 0 up
    #[arg(long, value_name = "A..B", group = "starts")]
    stones: Option<String>,
    /// The numbers of a position, each of which may be a range
    #[arg(long, value_name = "N,N,...", group = "starts", allow_hyphen_values = true)]
    position: Option<String>,
    /// Keep only the positions in which no number is below the one before it
    #[arg(long, conflicts_with = "stones")]
    ascending: bool,
    /// Ask only whether the mover wins, which is faster than a Grundy value
    #[arg(long)]
    winner: bool,
    /// List each position's winning moves, or its best ones. One --position has them anyway, unless --winner is given
    #[arg(long, conflicts_with = "approx")]
    winning_moves: bool,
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
    /// Rows and columns, for two ranges
    Table,
    /// A row for each position
    Csv,
    /// A plot of one range, or a map of two
    Svg,
}

impl Variant {
    pub(super) fn run(self) -> Outcome {
        let format = self.format;
        let Some(game) = self.game else {
            return match self.rules.0.first() {
                Some((key, _)) => {
                    Err(Refusal::input(format!("--{key} needs a game: `cardnim variant` lists them")))
                }
                None => {
                    output::either(self.json, &catalogue::json(), catalogue::text).map(|()| Status::Passed)
                }
            };
        };
        let is_drawn = matches!(format, Format::Svg | Format::Table);
        if is_drawn && self.winning_moves {
            return Err(Refusal::input("--winning-moves needs a list: text, CSV or JSON"));
        }
        let survey = Survey {
            game: game.to_owned(),
            rules: self.rules.0,
            stones: self.stones.map(Given::Text),
            position: self.position.map(Given::Text),
            ascending: self.ascending,
            wanted: Wanted {
                only_the_winner: self.winner,
                rounded: self.approx,
                moves: self.winning_moves.then_some(true),
            },
            max_piles: self.max_piles,
            spelling: Spelling::Flags,
        };
        let can_draw = if format == Format::Svg { values::can_draw } else { values::can_tabulate };
        let sheet = self.solver.run(|solver| survey.solve(solver, is_drawn.then_some(can_draw)))?;
        match format {
            Format::Text => output::either(self.json, &sheet, || &sheet),
            Format::Table => output::text(values::table(&sheet)),
            Format::Csv => output::streamed(|out| values::write_csv(&sheet, out)),
            Format::Svg => output::text(values::svg(&sheet)),
        }?;
        Ok(Status::Passed)
    }
}
