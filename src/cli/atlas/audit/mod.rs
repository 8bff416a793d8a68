//! `atlas --verify`: proves and checks each cell of a map.

mod cell;
mod doubt;
mod lean;
mod ledger;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use doubt::Doubt;
use ledger::Ledger;

use super::grid::{Grid, Shard};
use super::store;
use super::survey::{self, Tally};
use crate::atlas::cells::{Atlas, Cell, Opening};
use crate::budget::SolveError;
use crate::cli::args::SolverArgs;
use crate::cli::outcome::{Failure, Outcome, Status, place, with_remedy};
use crate::cli::output;
use crate::text::grouped;

#[derive(Args)]
#[command(next_help_heading = "Checking a map")]
pub(super) struct AuditArgs {
    /// Prove and check each cell of this atlas file, and solve nothing new. --stones, --cards, --players and
    /// --shard choose among its cells, and --out names a list of the accepted ones, to resume from
    #[arg(long, value_name = "FILE", conflicts_with_all = ["merge", "format"])]
    pub(super) verify: Option<PathBuf>,
    /// Check only this many cells, drawn at random
    #[arg(long, value_name = "N", requires = "verify", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// The same seed draws the same sample
    #[arg(long, value_name = "N", default_value_t = 1, requires = "sample")]
    seed: u64,
    /// Require the Lean checker, `cardnim-verify`, to accept each certificate too
    #[arg(long, value_name = "PATH", requires = "verify")]
    checker: Option<PathBuf>,
}

/// What the flags that `atlas` always has mean for the check.
pub(super) struct Scope<'a> {
    pub(super) is_chosen: &'a dyn Fn(Opening) -> bool,
    /// If both of its sides are given, each of its openings is asked for, whether or not the map has it.
    pub(super) grid: Option<Grid>,
    /// Applies after the sample is drawn, so that the shards share one.
    pub(super) shard: Shard,
    pub(super) out: Option<&'a Path>,
    pub(super) max_cells: u64,
    pub(super) solver: &'a SolverArgs,
}

impl AuditArgs {
    pub(super) fn run(&self, path: &Path, scope: &Scope<'_>) -> Outcome {
        let mut map = Atlas::new(scope.max_cells);
        store::add("verify", path, &mut map, scope.max_cells)?;
        let (mut chosen, unknown): (Vec<_>, Vec<_>) = map
            .cells()
            .filter(|&(opening, _)| (scope.is_chosen)(opening))
            .partition(|(_, cell)| *cell != Cell::Unknown);
        let in_shard =
            |cells: &[(Opening, Cell)]| cells.iter().filter(|cell| scope.shard.holds(cell.0)).count();
        let unknown = in_shard(&unknown);
        if in_shard(&chosen) + unknown == 0 {
            return Err(Failure::file("verify", path, "it has no answer for any of those openings"));
        }
        // Unless the players are given too, the grid is that of each number of players that the map has in it.
        let counts = BTreeSet::from_iter(
            map.cells().filter(|cell| (scope.is_chosen)(cell.0)).map(|cell| cell.0.players),
        );
        let asked = scope.grid.iter().flat_map(Grid::openings);
        let asked =
            asked.flat_map(|opening| counts.iter().map(move |&players| Opening { players, ..opening }));
        let missing =
            asked.filter(|&opening| scope.shard.holds(opening) && map.get(opening).is_none()).count();
        if let Some(size) = self.sample {
            let size = chosen.len().min(size as usize);
            chosen = fastrand::Rng::with_seed(self.seed).choose_multiple(chosen, size);
            chosen.sort_unstable_by_key(|&(opening, _)| opening);
        }
        chosen.retain(|&(opening, _)| scope.shard.holds(opening));

        let checkers = if self.checker.is_some() { ledger::BOTH } else { ledger::RUST };
        let ledger = scope.out.map(|out| Ledger::open(out, checkers, scope.max_cells)).transpose()?;
        let earlier = ledger.as_ref().map_or(Ok(Atlas::new(0)), Ledger::load)?;
        let is_open =
            |&(opening, cell): &(Opening, Cell)| (earlier.get(opening) != Some(cell)).then_some(opening);
        let open: Vec<Opening> = chosen.iter().filter_map(is_open).collect();
        let mut audit =
            Audit { accepted: Atlas::new(scope.max_cells), ledger, wrong: 0, given_up: Vec::new() };
        let budget = scope.solver.untimed().holding(map.cells().len() as u64 * survey::BYTES_A_CELL);
        survey::survey(&open, chosen.len(), scope.solver, budget, &mut audit, |bench, opening| {
            let cell = map.get(opening).expect("the openings come from the map");
            cell::check(opening, cell, self.checker.as_deref(), bench).map(|()| cell)
        })?;
        audit.ledger.iter().try_for_each(|ledger| ledger.save(&audit.accepted))?;
        audit.conclude(path, checkers, [chosen.len(), chosen.len() - open.len(), unknown, missing])
    }
}

struct Audit {
    /// In this run.
    accepted: Atlas,
    ledger: Option<Ledger>,
    wrong: usize,
    given_up: Vec<(Opening, SolveError)>,
}

impl Tally<Result<Cell, Doubt>> for Audit {
    fn take(&mut self, opening: Opening, finding: Result<Cell, Doubt>) -> Result<Option<String>, Failure> {
        match finding {
            Ok(cell) => self.accepted.add(opening, cell)?,
            Err(Doubt::GaveUp(limit)) => self.given_up.push((opening, limit)),
            Err(Doubt::NoChecker(failure)) => return Err(failure),
            Err(Doubt::Wrong(cause)) => {
                self.wrong += 1;
                return Ok(Some(format!("`{opening}` {cause}")));
            }
        }
        Ok(None)
    }

    fn status(&self) -> String {
        format!("{} wrong, {} given up", self.wrong, self.given_up.len())
    }

    fn publish(&mut self) -> Result<(), Failure> {
        self.ledger.iter().try_for_each(|ledger| ledger.checkpoint(&self.accepted))
    }
}

impl Audit {
    fn conclude(
        &self,
        path: &Path,
        checkers: &str,
        [chosen, earlier, unknown, missing]: [usize; 4],
    ) -> Outcome {
        let number = |count: usize| grouped(count as u64);
        let accepted = number(earlier + self.accepted.cells().len());
        let mut summary =
            format!("{}: {accepted} of {} accepted by {checkers}", place(path, None), number(chosen));
        let remarks = [
            (earlier, "of them in earlier runs"),
            (self.wrong, "wrong or rejected"),
            (self.given_up.len(), "given up"),
            (unknown, "more left out as `unknown`"),
            (missing, "more missing from the map"),
        ];
        for (count, remark) in remarks.into_iter().filter(|&(count, _)| count > 0) {
            summary += &format!(", {} {remark}", number(count));
        }
        output::line(format_args!("{summary}."))?;
        if let Some((first, cause)) = self.given_up.iter().min_by_key(|(opening, _)| opening) {
            output::note(format_args!("The first given up, `{first}`: {}", with_remedy(*cause)));
        }
        Ok(Status::of(self.wrong, self.given_up.len() + unknown + missing))
    }
}
