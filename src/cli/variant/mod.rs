mod catalogue;
mod flags;
mod map;
mod picture;
mod plot;
mod sheet;
mod sweep;

use clap::{ArgGroup, Args, ValueEnum};
use flags::RuleFlags;
use sheet::Sheet;
use sweep::{Axis, Sweep};

use super::args::{SolverArgs, one_of};
use super::outcome::{Failure, Outcome, Status};
use super::output;
use crate::solve::Solver;
use crate::text::grouped;
use crate::variant::answer::Kind;
use crate::variant::games::GAMES;
use crate::variant::grid::{Given, Grid};
use crate::variant::sorted::Order;
use crate::variant::values::Wanted;
use crate::variant::{Error, Rules, Values};

/// The most steps on each axis of a table or a map.
const MAX_SIDE: u64 = 1_001;

/// Print the values and winning moves of a related game's positions, or list the games
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    group = ArgGroup::new("starts").requires("game"),
    mut_arg("engine", |arg| arg.hide_possible_values(true).help("The solver to use: retrograde (which auto is), or reference, the naive one")),
    mut_arg("threads", |arg| arg.hide(true)),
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
    /// The same as --json
    Json,
    /// A plot of one range, or a map of two
    Svg,
}

impl Variant {
    pub(super) fn run(self) -> Outcome {
        let format = if self.json { Format::Json } else { self.format };
        let Some(game) = self.game else {
            match (self.rules.0.first(), format) {
                (Some((key, _)), _) => {
                    Err(Failure::input(format!("--{key} needs a game: `cardnim variant` lists them")))
                }
                (None, Format::Json) => output::json(&catalogue::json()),
                (None, _) => output::text(catalogue::text()),
            }?;
            return Ok(Status::Passed);
        };
        let sweep = Sweep::new(game, &self.rules.0)?;
        // Every run is tried before any is solved, so that a fault in the last is found at once.
        let (rules, grid) = self.prepare(&sweep, 0)?;
        self.check_size(format, &sweep, &grid, &sheet::axes(&sweep, &rules, &grid))?;
        for run in 1..sweep.runs() {
            let is_mixed = self.prepare(&sweep, run)?.0.kind != rules.kind;
            if is_mixed && matches!(format, Format::Svg | Format::Table) {
                return Err(Failure::input(
                    "--format: these rules have more than one kind of value, so list them instead",
                ));
            }
        }
        let sheet = Sheet { runs: self.solver.run(|solver| self.solve(&sweep, solver))?, sweep };
        match (format, <[Axis; 2]>::try_from(sheet.axes())) {
            (Format::Json, _) => output::json(&sheet),
            (Format::Csv, _) => output::streamed(|out| sheet.write_csv(out)),
            (Format::Table, Ok(axes)) => output::text(sheet.table(&axes)),
            (Format::Svg, Ok(axes)) => output::text(map::svg(&sheet, &axes)),
            (Format::Svg, Err(axes)) => output::text(plot::svg(&sheet, axes.first())),
            _ => output::text(sheet),
        }?;
        Ok(Status::Passed)
    }

    fn prepare(&self, sweep: &Sweep, run: usize) -> Result<(Rules, Grid), Failure> {
        let rules = sweep.rules(run)?;
        let (name, shape) = (rules.about.name, &rules.about.position);
        let (text, flag, given) = match (&self.stones, &self.position) {
            (Some(text), _) => (text, "--stones", Given::Stones),
            (_, Some(text)) if self.ascending => (text, "--position", Given::Sorted(Order::Ascending)),
            (_, Some(text)) => (text, "--position", Given::Position),
            _ => {
                let flag = if shape.is_pile { "--stones" } else { "--position" };
                return Err(Failure::input(format!("the {name} game needs {flag}: {}", shape.about)));
            }
        };
        let fault = match rules.winner_fault() {
            _ if self.approx && rules.kind != Kind::Chance => {
                format!("--approx: the {name} game has no chances to round")
            }
            Some(fault) if self.winner => format!("--winner: {fault}"),
            _ if self.ascending && shape.order.is_some() => {
                format!("--ascending: the numbers of a {name} position have an order of their own")
            }
            _ => {
                let grid = rules.grid(&Vec::from_iter(text.split(',')), given, !self.approx);
                return Ok((rules, grid.map_err(|fault| fault.within(flag))?));
            }
        };
        Err(Failure::input(fault))
    }

    fn check_size(&self, format: Format, sweep: &Sweep, grid: &Grid, axes: &[Axis]) -> Result<(), Failure> {
        let (values, cap) = (sweep.runs() as u64 * u64::from(grid.len()), self.max_piles);
        let is_drawn = matches!(format, Format::Svg | Format::Table);
        Err(Failure::input(match (format, axes.len()) {
            _ if is_drawn && self.winning_moves => {
                "--winning-moves needs a list: text, CSV or JSON".to_owned()
            }
            (Format::Table, ..2 | 3..) => format!("--format table needs two ranges, not {}", axes.len()),
            (Format::Svg, 3..) => format!("--format svg draws one range or two, not {}", axes.len()),
            (_, 2) if is_drawn && axes.iter().any(|axis| axis.len() > MAX_SIDE) => {
                format!("--format: a range of a table or a map may have at most {} values", grouped(MAX_SIDE))
            }
            _ if !is_drawn && values > cap => format!(
                "the list has {values} values, over the cap of {cap}: narrow --{}, or raise --max-piles",
                grid.key()
            ),
            _ => return Ok(()),
        }))
    }

    fn solve(&self, sweep: &Sweep, solver: &Solver) -> Result<Vec<Values>, Failure> {
        let wanted = Wanted {
            only_the_winner: self.winner,
            rounded: self.approx,
            moves: self.winning_moves.then_some(true),
        };
        let (mut runs, mut budget) = (Vec::new(), solver.budget().clone());
        for run in 0..sweep.runs() {
            let (rules, grid) = self.prepare(sweep, run)?;
            let values =
                Values::solve(&rules, grid, wanted, solver.engine(), &budget).map_err(
                    |error| match error {
                        Error::GaveUp(limit) => limit.into(),
                        other => Failure::input(format!("--engine: {other}")),
                    },
                )?;
            budget = budget.holding(values.bytes() as u64);
            runs.push(values);
        }
        Ok(runs)
    }
}
