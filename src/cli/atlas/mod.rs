mod audit;
mod csv;
mod format;
mod grid;
mod store;
mod survey;
mod svg;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::atlas::cells::{Atlas, Cell, Opening};
use audit::{AuditArgs, Scope};
use clap::{ArgGroup, Args};
use csv::Row;
use format::Format;
use grid::{Grid, Shard};
use store::Store;
use survey::{BYTES_A_CELL, Bench, Tally};

use super::args::{self, SolverArgs};
use super::outcome::{Failure, Outcome, Status, place, with_remedy};
use super::output;
use crate::budget::SolveError;
use crate::game::{VALUES, notation};
use crate::solve::Solver;
use crate::text::counted;

/// Solve a grid of openings, in which every player holds the cards 1 to k, or check a map of them
#[derive(Args)]
#[command(
    group(ArgGroup::new("openings").args(["stones", "verify"]).multiple(true)),
    mut_arg("timeout", |arg| arg.help("The time for each opening. One that takes longer is `unknown`")),
    after_help = "Examples:
  cardnim atlas --stones 1..40 --cards 1..8
  cardnim atlas --stones 1..70 --cards 1..6 --players 3 --out upstart.svg
  cardnim atlas --stones 1..250 --cards 1..50 --timeout 10 --shard 1/2 --out part-1.csv
  cardnim atlas --merge part-1.csv part-2.csv --out all.csv
  cardnim atlas --verify all.csv --sample 100

The exit status is 1 if --verify finds a wrong cell, and 3 if an opening was given up, or is unknown or missing in
what is merged or verified. Run the command again to retry those in an --out file."
)]
pub(super) struct Survey {
    /// The piles
    #[arg(long, value_name = "A..B", value_parser = args::piles)]
    #[arg(required_unless_present_any = ["merge", "verify"])]
    stones: Option<RangeInclusive<u32>>,
    /// The values of k
    #[arg(long, value_name = "A..B", value_parser = |text: &str| notation::range(text, VALUES, "k"))]
    #[arg(required_unless_present_any = ["merge", "verify"])]
    cards: Option<RangeInclusive<u32>>,
    /// The number of players [default: 2]
    #[arg(long, value_name = "N", requires = "openings")]
    players: Option<u64>,
    /// How to write the map [default: that of the --out file or its extension (.svg, .atlas), or else csv]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Save to this file as the work goes on. If it is an atlas already, resume it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Solve only part I of N, counting from 1
    #[arg(long, value_name = "I/N", requires = "openings")]
    shard: Option<Shard>,
    /// Join these atlas files. With --stones and --cards, take that grid from them, and solve what they lack
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// The most openings in a grid or a file
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    max_cells: u64,
    #[command(flatten)]
    audit: AuditArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Survey {
    pub(super) fn run(self) -> Outcome {
        if let Some(path) = &self.audit.verify {
            return self.verify(path);
        }
        let grid = self.grid()?;
        let mut known = Atlas::new(self.max_cells);
        self.merge.iter().try_for_each(|path| store::add("merge", path, &mut known, self.max_cells))?;
        let opened =
            self.out.as_ref().map(|path| Store::open(path, self.format, grid.as_ref(), self.max_cells));
        let (store, stored) = opened.transpose()?.unzip();
        let mut atlas = stored.unwrap_or_else(|| Atlas::new(self.max_cells));

        let Some(grid) = grid else {
            atlas.merge(known.cells())?;
            self.deliver(&atlas, store.as_ref())?;
            return Ok(gaps(&atlas));
        };
        let shard = self.shard.unwrap_or_default();
        let openings: Vec<Opening> = grid.openings().filter(|&opening| shard.holds(opening)).collect();
        let answer = |opening| Some((opening, known.get(opening).filter(|&cell| cell != Cell::Unknown)?));
        atlas.merge(openings.iter().copied().filter_map(answer))?;
        drop(known);

        let given_up = match &store {
            Some(store) => {
                let given_up = self.solve(&openings, &mut atlas, |atlas| store.checkpoint(atlas))?;
                store.save(&atlas).map(|()| given_up)?
            }
            None if self.format.unwrap_or_default() == Format::Csv => self.stream(&openings, &mut atlas)?,
            None => {
                let given_up = self.solve(&openings, &mut atlas, |_| Ok(()))?;
                self.deliver(&atlas, None).map(|()| given_up)?
            }
        };
        let Some(&(first, cause)) = given_up.iter().min_by_key(|(opening, _)| opening) else {
            return Ok(Status::Passed);
        };
        let (unknown, all) = (given_up.len(), counted(openings.len(), "opening"));
        output::note(format_args!(
            "unknown: {unknown} of {all}. The first, `{first}`: {}",
            with_remedy(cause)
        ));
        if let Some(store) = store {
            output::note(format_args!("Another run on {} tries only those.", place(&store.out.path, None)));
        }
        Ok(Status::Unknown)
    }

    fn verify(&self, path: &Path) -> Outcome {
        let is_chosen = |opening: Opening| {
            self.stones.as_ref().is_none_or(|stones| stones.contains(&opening.stones))
                && self.cards.as_ref().is_none_or(|cards| cards.contains(&opening.cards))
                && self.players.is_none_or(|players| players == u64::from(opening.players))
        };
        let scope = Scope {
            is_chosen: &is_chosen,
            grid: self.stones.as_ref().and(self.cards.as_ref()).map(|_| self.grid()).transpose()?.flatten(),
            shard: self.shard.unwrap_or_default(),
            out: self.out.as_deref(),
            max_cells: self.max_cells,
            solver: &self.solver,
        };
        self.audit.run(path, &scope)
    }

    fn grid(&self) -> Result<Option<Grid>, Failure> {
        let grid = match (self.stones.clone(), self.cards.clone()) {
            (Some(stones), Some(cards)) => Grid::new(self.players.unwrap_or(2), stones, cards)?,
            (None, None) => return Ok(None),
            _ => return Err(Failure::input("a grid needs both --stones and --cards")),
        };
        if grid.len() > self.max_cells {
            return Err(Failure::input(format!(
                "the grid has {} openings, over the cap of {}: narrow it, or raise --max-cells",
                grid.len(),
                self.max_cells
            )));
        }
        self.solver.untimed().check_scratch((grid.len() * BYTES_A_CELL) as f64)?;
        Ok(Some(grid))
    }

    fn deliver(&self, atlas: &Atlas, store: Option<&Store>) -> Result<(), Failure> {
        match store {
            Some(store) => store.save(atlas),
            None => output::text(self.format.unwrap_or_default().write(atlas)?),
        }
    }

    /// Solves, and prints each row once those before it are out.
    fn stream(&self, openings: &[Opening], atlas: &mut Atlas) -> Result<GivenUp, Failure> {
        let mut waiting = openings;
        let mut print_ready = |atlas: &Atlas| {
            let ready =
                waiting.iter().map_while(|&opening| Some(Row(opening, atlas.get(opening)?).to_string()));
            let rows: Vec<String> = ready.collect();
            waiting = &waiting[rows.len()..];
            output::text(rows.concat())
                .and_then(|()| if waiting.is_empty() { Ok(()) } else { output::check_is_read() })
        };
        output::text(csv::HEADER)?;
        let given_up = self.solve(openings, atlas, &mut print_ready)?;
        print_ready(atlas).map(|()| given_up)
    }

    /// Solves the `openings` that `atlas` has no answer for. `publish` sees it first, and then as it grows.
    fn solve(
        &self,
        openings: &[Opening],
        atlas: &mut Atlas,
        publish: impl FnMut(&Atlas) -> Result<(), Failure>,
    ) -> Result<GivenUp, Failure> {
        let is_open = |opening: &Opening| matches!(atlas.get(*opening), None | Some(Cell::Unknown));
        let open: Vec<Opening> = openings.iter().copied().filter(is_open).collect();
        let budget = self.solver.untimed().holding(openings.len() as u64 * BYTES_A_CELL);
        let mut solved = Solved { atlas, given_up: GivenUp::new(), publish };
        survey::survey(&open, openings.len(), &self.solver, budget, &mut solved, solve_cell)?;
        Ok(solved.given_up)
    }
}

fn solve_cell(bench: &mut Bench, opening: Opening) -> Result<Cell, SolveError> {
    let solver = bench.solver.get_or_insert_with(|| Solver::with_budget(bench.engine, bench.budget.clone()));
    solver.within(bench.time, |solver| solver.solve(&opening.position())).map(Cell::from)
}

struct Solved<'a, Publish> {
    atlas: &'a mut Atlas,
    given_up: GivenUp,
    publish: Publish,
}

impl<Publish: FnMut(&Atlas) -> Result<(), Failure>> Tally<Result<Cell, SolveError>> for Solved<'_, Publish> {
    fn take(
        &mut self,
        opening: Opening,
        result: Result<Cell, SolveError>,
    ) -> Result<Option<String>, Failure> {
        self.given_up.extend(result.err().map(|cause| (opening, cause)));
        self.atlas.add(opening, result.unwrap_or(Cell::Unknown))?;
        Ok(None)
    }

    fn status(&self) -> String {
        format!("{} unknown", self.given_up.len())
    }

    fn publish(&mut self) -> Result<(), Failure> {
        (self.publish)(self.atlas)
    }
}

type GivenUp = Vec<(Opening, SolveError)>;

/// Says if merged files fall short of a full grid, which is how a lost or unfinished shard shows.
fn gaps(atlas: &Atlas) -> Status {
    if atlas.cells().len() == 0 {
        output::note("incomplete: the files hold no opening");
        return Status::Unknown;
    }
    let all: u64 = Grid::around(atlas).iter().map(Grid::len).sum();
    let missing = usize::try_from(all - atlas.cells().len() as u64).unwrap_or(usize::MAX);
    let unknown = atlas.cells().filter(|&(_, cell)| cell == Cell::Unknown).count();
    let status = Status::of(0, missing.saturating_add(unknown));
    if !status.is_ok() {
        output::note(format_args!(
            "incomplete: of the {} that the files span, {missing} missing and {unknown} unknown. \
             Add --stones and --cards to solve them.",
            counted(all, "opening")
        ));
    }
    status
}
