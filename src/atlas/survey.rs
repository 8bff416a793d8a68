//! Work on many openings, a thread to each.
//!
//! A thread keeps its solver, and so its table, from one opening to the next. There is little more to share:
//! the cards played fix the pile, so the openings of a row have no position in common until cards are trimmed.
//! Nor would a neighbour's move help as a hint, since proving a move costs about as much as finding it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::cells::{Atlas, Cell, Opening};
use super::grid::{Grid, Shard};
use crate::budget::{Budget, SolveError, Watch};
use crate::job::{Listener, Refusal, Spelling};
use crate::solve::Solver;

/// What an opening takes of the memory budget, in the map and in the text of its file.
const BYTES_A_CELL: u64 = 200;

/// Why an opening has no cell.
pub(super) enum Doubt {
    /// With words that follow the opening.
    Wrong(String),
    GaveUp(SolveError),
}

#[derive(Default)]
pub(super) struct Doubts {
    pub(super) wrong: usize,
    pub(super) given_up: BTreeMap<Opening, SolveError>,
}

/// What making a map and checking one have in common.
pub(crate) struct Scope<'a> {
    pub(crate) grid: Option<Grid>,
    pub(crate) shard: Shard,
    /// The file to save to as the work goes on, and to resume from.
    pub(crate) out: Option<&'a Path>,
    pub(crate) max_cells: u64,
    pub(crate) limits: &'a Solver,
    /// For each opening.
    pub(crate) time: Duration,
    pub(crate) spelling: Spelling,
    pub(crate) listener: &'a dyn Listener,
}

impl Scope<'_> {
    pub(super) fn check_size(&self) -> Result<(), Refusal> {
        let (cells, cap) = (self.grid.as_ref().map_or(0, Grid::len), self.max_cells);
        if cells > cap {
            let advice = format!("narrow it, or raise {}", self.spelling.of("max-cells"));
            return Err(Refusal::input(format!(
                "the grid has {cells} openings, over the cap of {cap}: {advice}"
            )));
        }
        Ok(self.limits.budget().check_scratch((cells * BYTES_A_CELL) as f64)?)
    }

    /// Adds the cell that `work` gives for each of the `open` ones among `all` to `atlas`, with so many cells
    /// `held` in memory. `work` has its thread's
    /// limits, and whatever solver it left there. `publish` sees the atlas first, and then as it grows. An opening that
    /// is given up is entered as unknown, and the listener is told of each wrong cell.
    pub(super) fn survey(
        &self,
        (open, all, held): (&[Opening], usize, usize),
        atlas: &mut Atlas,
        mut publish: impl FnMut(&Atlas) -> Result<(), Refusal>,
        work: impl Fn(Opening, Solver, &mut Option<Solver>) -> Result<Cell, Doubt> + Sync,
    ) -> Result<Doubts, Refusal> {
        /// Saving a large file takes at most about one part in this many of the time.
        const WORK_PER_SAVE: u32 = 50;
        const LONGEST_UNSAVED: Duration = Duration::from_secs(30);
        // A file that cannot be written should fail now, and not after hours of work.
        publish(atlas)?;
        let (mut doubts, mut done) = (Doubts::default(), all - open.len());
        let (mut unpublished, mut due) = (false, Instant::now());
        let limits = self.limits.under(self.limits.budget().holding(held as u64 * BYTES_A_CELL));
        share_out(open, &limits, work, |findings| {
            self.limits.budget().check()?;
            (done, unpublished) = (done + findings.len(), unpublished || !findings.is_empty());
            for (opening, finding) in findings {
                match finding {
                    Ok(cell) => atlas.add(opening, cell)?,
                    Err(Doubt::GaveUp(limit)) => {
                        doubts.given_up.insert(opening, limit);
                        atlas.add(opening, Cell::Unknown)?;
                    }
                    Err(Doubt::Wrong(cause)) => {
                        doubts.wrong += 1;
                        self.listener.tell(&format!("`{opening}` {cause}\n"))?;
                    }
                }
            }
            self.listener.progress(&format!("{} given up", doubts.given_up.len()), done, all);
            let now = Instant::now();
            if unpublished && now >= due {
                publish(atlas)?;
                (unpublished, due) = (false, now + (now.elapsed() * WORK_PER_SAVE).min(LONGEST_UNSAVED));
            }
            Ok(())
        })?;
        Ok(doubts)
    }
}

/// The threads divide the memory. Ten times a second, `report` is given what is new, and if it fails the work is
/// called off.
fn share_out<Finding: Send>(
    openings: &[Opening],
    limits: &Solver,
    work: impl Fn(Opening, Solver, &mut Option<Solver>) -> Finding + Sync,
    mut report: impl FnMut(Vec<(Opening, Finding)>) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    const TICK: Duration = Duration::from_millis(100);
    let (has_failed, (sender, findings)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let (seen, work, engine) = (Arc::clone(&has_failed), &work, limits.engine());
    let budget = Budget { watch: Some(Watch::until(move || seen.load(Relaxed))), ..limits.budget().clone() };
    let share = budget.share(budget.threads().min(openings.len()).max(1));
    let work = move || {
        budget.share_out(openings.iter(), |kept, &opening| {
            let finding = work(opening, Solver::with_budget(engine, share.clone()), kept);
            sender.send((opening, finding)).expect("the receiver outlives the work");
        })
    };
    thread::scope(|scope| {
        let started = thread::Builder::new().spawn_scoped(scope, work);
        started.map_err(|error| Refusal::input(format!("cannot start a thread: {error}")))?;
        loop {
            let (due, mut is_done) = (Instant::now() + TICK, false);
            let next = || {
                let received = findings.recv_timeout(due.checked_duration_since(Instant::now())?);
                received.inspect_err(|error| is_done = *error == RecvTimeoutError::Disconnected).ok()
            };
            let found = std::iter::from_fn(next).collect();
            report(found).inspect_err(|_| has_failed.store(true, Relaxed))?;
            if is_done {
                return Ok(());
            }
        }
    })
}
