use std::path::PathBuf;

use clap::Args;

use super::args::{PositionArgs, SolverArgs};
use super::output::{self, Outcome};
use crate::files::OutFile;
use crate::job::Refusal;
use crate::scenario::{Moves, Scenario, append};
use crate::status::Status;
use crate::text::{place, quoted};

/// Write a scenario with its answers filled in
#[derive(Args)]
#[command(after_help = "Example:
  cardnim new 12 1..5 1..5 --title \"twelve stones\" --out fixtures/puzzles/mine.yaml")]
pub(super) struct New {
    #[command(flatten)]
    position: PositionArgs,
    /// The scenario's name [default: the position]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Tag the scenario. Repeat it, or join tags with commas
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    tag: Vec<String>,
    /// Append to this file, which may be new, instead of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// State one winning move, and not all of them, which can take far longer on a large game
    #[arg(long)]
    one_move: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

impl New {
    pub(super) fn run(self) -> Outcome {
        let puzzle = self.position.resolve()?;
        let title = self.title.unwrap_or_else(|| puzzle.start.to_string());
        if self.tag.iter().chain([&title]).any(|text| text.trim().is_empty()) {
            return Err(Refusal::input("--title and --tag cannot be blank"));
        }
        let out = self.out.map(|path| OutFile::claim(&path, append::KIND)).transpose()?;
        if let Some(out) = &out
            && let Some(twin) = append::saved(out)?.iter().find(|saved| saved.name().trim() == title.trim())
        {
            let place = place(&out.path, Some(twin.line()));
            output::note(format_args!(
                "warning: {place} already has a scenario named {} (see --title)",
                quoted(&title)
            ));
        }
        let moves = if self.one_move { Moves::One } else { Moves::All };
        let scenario =
            self.solver.run(|solver| Scenario::answered((&title, self.tag), &puzzle, moves, solver))?;
        match out {
            None => output::text(scenario)?,
            Some(out) => {
                append::append(&out, &[scenario])?;
                output::line(format_args!("Added {} to {}.", quoted(&title), place(&out.path, None)))?;
            }
        }
        Ok(Status::Passed)
    }
}
