mod cells;
mod compact;
mod csv;
mod format;
mod grid;
mod store;
mod survey;
mod svg;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use cells::{Atlas, Cell, Opening};
use clap::Args;
use csv::Row;
use format::Format;
use grid::{Grid, Shard};
use store::Store;

use super::args::{self, SolverArgs};
use super::outcome::{Exit, Failure, Outcome, place, with_remedy};
use super::{output, progress};
use crate::budget::SolveError;
use crate::game::{VALUES, notation};
use crate::text::counted;

/// What an opening of the grid takes of the memory budget, in the map and in the text of its file.
const BYTES_A_CELL: u64 = 200;

/// Solve a grid of openings, in which every player holds the cards 1 to k
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg.help("The time for each opening. One that takes longer is `unknown`")),
    after_help = "Examples:
  cardnim atlas --stones 1..40 --cards 1..8
  cardnim atlas --stones 1..70 --cards 1..6 --players 3 --out upstart.svg
  cardnim atlas --stones 1..250 --cards 1..50 --timeout 10 --shard 1/2 --out part-1.csv
  cardnim atlas --merge part-1.csv part-2.csv --out all.csv

The exit status is 3 if an opening was given up. Run the command again to retry those in an --out file."
)]
pub(super) struct Survey {
    /// The piles
    #[arg(long, value_name = "A..B", value_parser = args::piles)]
    #[arg(required_unless_present = "merge", requires = "cards")]
    stones: Option<RangeInclusive<u32>>,
    /// The values of k
    #[arg(long, value_name = "A..B", value_parser = |text: &str| notation::range(text, VALUES, "k"))]
    #[arg(required_unless_present = "merge", requires = "stones")]
    cards: Option<RangeInclusive<u32>>,
    /// The number of players
    #[arg(long, value_name = "N", default_value_t = 2, requires = "stones")]
    players: u64,
    /// How to write the map [default: that of the --out file or its extension (.svg, .atlas), or else csv]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Save to this file as the work goes on. If it is an atlas already, resume it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Solve only part I of N, counting from 1
    #[arg(long, value_name = "I/N", requires = "stones")]
    shard: Option<Shard>,
    /// Join these atlas files. With --stones and --cards, take that grid from them, and solve what they lack
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// The most openings in a grid or a file
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    max_cells: u64,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Survey {
    pub(super) fn run(self) -> Outcome {
        let grid = self.grid()?;
        let mut known = Atlas::new(self.max_cells);
        self.merge.iter().try_for_each(|path| store::merge(path, &mut known, self.max_cells))?;
        let opened =
            self.out.as_ref().map(|path| Store::open(path, self.format, grid.as_ref(), self.max_cells));
        let (store, stored) = opened.transpose()?.unzip();
        let mut atlas = stored.unwrap_or_else(|| Atlas::new(self.max_cells));

        let Some(grid) = grid else {
            atlas.merge(known.cells())?;
            self.deliver(&atlas, store.as_ref())?;
            note_gaps(&atlas);
            return Ok(Exit::Done);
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
            return Ok(Exit::Done);
        };
        let (unknown, all) = (given_up.len(), counted(openings.len(), "opening"));
        output::note(format_args!(
            "unknown: {unknown} of {all}. The first, `{first}`: {}",
            with_remedy(cause)
        ));
        if let Some(store) = store {
            output::note(format_args!("Another run on {} tries only those.", place(&store.out.path, None)));
        }
        Ok(Exit::GaveUp)
    }

    fn grid(&self) -> Result<Option<Grid>, Failure> {
        let (Some(stones), Some(cards)) = (self.stones.clone(), self.cards.clone()) else { return Ok(None) };
        let grid = Grid::new(self.players, stones, cards)?;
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
        mut publish: impl FnMut(&Atlas) -> Result<(), Failure>,
    ) -> Result<GivenUp, Failure> {
        /// Saving a large file takes at most about one part in this many of the time.
        const WORK_PER_SAVE: u32 = 50;
        let is_open = |opening: &Opening| matches!(atlas.get(*opening), None | Some(Cell::Unknown));
        let open: Vec<Opening> = openings.iter().copied().filter(is_open).collect();
        // A file that cannot be written should fail now, and not after hours of work.
        publish(atlas)?;
        // No estimate, since the last openings cost far more than the first.
        let bar = progress::bar("{elapsed_precise} {wide_bar} {pos}/{len} openings, {msg}");
        bar.set_length(openings.len() as u64);
        bar.inc((openings.len() - open.len()) as u64);
        let budget = self.solver.untimed().holding(openings.len() as u64 * BYTES_A_CELL);
        let (mut given_up, mut unpublished, mut due) = (GivenUp::new(), false, Instant::now());
        survey::survey(&open, (self.solver.engine, budget, self.solver.time()), |findings| {
            unpublished |= !findings.is_empty();
            bar.inc(findings.len() as u64);
            for (opening, result) in findings {
                given_up.extend(result.err().map(|cause| (opening, cause)));
                atlas.add(opening, result.unwrap_or(Cell::Unknown))?;
            }
            bar.set_message(format!("{} unknown", given_up.len()));
            let now = Instant::now();
            if unpublished && now >= due {
                bar.suspend(|| publish(atlas))?;
                (unpublished, due) = (false, now + (now.elapsed() * WORK_PER_SAVE).min(LONGEST_UNSAVED));
            }
            Ok(())
        })?;
        Ok(given_up)
    }
}

const LONGEST_UNSAVED: Duration = Duration::from_secs(30);

type GivenUp = Vec<(Opening, SolveError)>;

/// Says if merged files fall short of a full grid, which is how a lost or unfinished shard shows.
fn note_gaps(atlas: &Atlas) {
    let all: u64 = Grid::around(atlas).iter().map(Grid::len).sum();
    let missing = all - atlas.cells().len() as u64;
    let unknown = atlas.cells().filter(|&(_, cell)| cell == Cell::Unknown).count();
    if missing > 0 || unknown > 0 {
        output::note(format_args!(
            "note: of the {} that the files span, {missing} missing and {unknown} unknown. \
             Add --stones and --cards to solve them.",
            counted(all, "opening")
        ));
    }
}
