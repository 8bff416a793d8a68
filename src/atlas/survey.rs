//! Work on many openings, a thread to each.
//!
//! A thread keeps its solver, and so its table, from one opening to the next. There is little more to share:
//! the cards played fix the pile, so the openings of a row have no position in common until cards are trimmed.
//! Nor would a neighbour's move help as a hint, since proving a move costs about as much as finding it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::cells::{Atlas, Cell, Opening};
use crate::budget::{Budget, SolveError, Watch};
use crate::job::{Listener, Refusal};
use crate::solve::Solver;

/// What an opening takes of the memory budget, in the map and in the text of its file.
pub(super) const BYTES_A_CELL: u64 = 200;

/// Why an opening has no cell.
pub(super) enum Doubt {
    /// With words that follow the opening.
    Wrong(String),
    GaveUp(SolveError),
    /// No opening can have one.
    Fatal(Refusal),
}

#[derive(Default)]
pub(super) struct Doubts {
    pub(super) wrong: usize,
    pub(super) given_up: BTreeMap<Opening, SolveError>,
}

pub(super) struct Survey<'a> {
    /// Its threads divide its memory.
    pub(super) limits: Solver,
    /// The openings that are left, of `all`.
    pub(super) open: Vec<Opening>,
    pub(super) all: usize,
    /// Whether an opening that is given up is entered as unknown.
    pub(super) enters_unknown: bool,
    /// Is told of each wrong cell.
    pub(super) listener: &'a dyn Listener,
}

impl Survey<'_> {
    /// Adds the cell that `work` gives for each opening to `atlas`, in order. `work` has its thread's limits, and
    /// whatever solver it left there. `publish` sees the atlas first, and then as it grows.
    pub(super) fn run(
        &self,
        atlas: &mut Atlas,
        mut publish: impl FnMut(&Atlas) -> Result<(), Refusal>,
        work: impl Fn(Opening, Solver, &mut Option<Solver>) -> Result<Cell, Doubt> + Sync,
    ) -> Result<Doubts, Refusal> {
        /// Saving a large file takes at most about one part in this many of the time.
        const WORK_PER_SAVE: u32 = 50;
        const LONGEST_UNSAVED: Duration = Duration::from_secs(30);
        // A file that cannot be written should fail now, and not after hours of work.
        publish(atlas)?;
        let (mut doubts, mut done, mut unpublished, mut due) =
            (Doubts::default(), self.all - self.open.len(), false, Instant::now());
        self.share_out(work, |findings| {
            self.limits.budget().check()?;
            (done, unpublished) = (done + findings.len(), unpublished || !findings.is_empty());
            for (opening, finding) in findings {
                match finding {
                    Ok(cell) => atlas.add(opening, cell)?,
                    Err(Doubt::GaveUp(limit)) => {
                        doubts.given_up.insert(opening, limit);
                        atlas.merge(self.enters_unknown.then_some((opening, Cell::Unknown)).into_iter())?;
                    }
                    Err(Doubt::Wrong(cause)) => {
                        doubts.wrong += 1;
                        self.listener.tell(&format!("`{opening}` {cause}\n"))?;
                    }
                    Err(Doubt::Fatal(refusal)) => return Err(refusal),
                }
            }
            let wrong = if doubts.wrong > 0 { format!(", {} wrong", doubts.wrong) } else { String::new() };
            self.listener.progress(
                &format!("openings: {} given up{wrong}", doubts.given_up.len()),
                done,
                self.all,
            );
            let now = Instant::now();
            if unpublished && now >= due {
                publish(atlas)?;
                (unpublished, due) = (false, now + (now.elapsed() * WORK_PER_SAVE).min(LONGEST_UNSAVED));
            }
            Ok(())
        })?;
        Ok(doubts)
    }

    /// Ten times a second, `report` is given what is new, and if it fails the work is called off.
    fn share_out<Finding: Send>(
        &self,
        work: impl Fn(Opening, Solver, &mut Option<Solver>) -> Finding + Sync,
        mut report: impl FnMut(Vec<(Opening, Finding)>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        const TICK: Duration = Duration::from_millis(100);
        let has_failed = Arc::new(AtomicBool::new(false));
        let seen = Arc::clone(&has_failed);
        let budget =
            Budget { watch: Some(Watch::until(move || seen.load(Relaxed))), ..self.limits.budget().clone() };
        let (share, (sender, findings)) =
            (budget.share(budget.threads().min(self.open.len()).max(1)), mpsc::channel());
        let (work, open, engine) = (&work, &self.open, self.limits.engine());
        let work = move || {
            budget.share_out(open.iter(), |kept, &opening| {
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
                report(std::iter::from_fn(next).collect())
                    .inspect_err(|_| has_failed.store(true, Relaxed))?;
                if is_done {
                    return Ok(());
                }
            }
        })
    }
}
