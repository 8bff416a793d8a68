//! Solving many openings, a thread to each.
//!
//! A thread keeps its solver, and so its table, from one opening to the next. There is little more to share:
//! the cards played fix the pile, so the openings of a row have no position in common until cards are trimmed.
//! Nor would a neighbour's move help as a hint, since proving a move costs about as much as finding it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::cells::{Cell, Opening};
use crate::budget::{Budget, SolveError, Watch};
use crate::cli::outcome::Failure;
use crate::solve::{Engine, Solver};

pub(super) type Finding = (Opening, Result<Cell, SolveError>);

/// Solves `openings` in order, allowing `time` for each. The threads divide the memory. Ten times a second,
/// `report` is given what is new, and if it fails the work is called off.
pub(super) fn survey(
    openings: &[Opening],
    (engine, budget, time): (Engine, Budget, Duration),
    mut report: impl FnMut(Vec<Finding>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    const TICK: Duration = Duration::from_millis(100);
    let has_failed = Arc::new(AtomicBool::new(false));
    let seen = Arc::clone(&has_failed);
    let watch = Watch::new(move |_| {
        if seen.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let budget = Budget { watch: Some(watch), ..budget };
    let (share, (sender, findings)) =
        (budget.share(budget.threads().min(openings.len()).max(1)), mpsc::channel());
    let work = move || {
        budget.share_out(openings.iter(), |solver: &mut Option<Solver>, &opening| {
            let solver = solver.get_or_insert_with(|| Solver::with_budget(engine, share.clone()));
            let answer = solver.within(time, |solver| solver.solve(&opening.position()));
            sender.send((opening, answer.map(Cell::from))).expect("the receiver outlives the work");
        })
    };
    thread::scope(|scope| {
        let started = thread::Builder::new().spawn_scoped(scope, work);
        let work = started.map_err(|error| Failure::input(format!("cannot start a thread: {error}")))?;
        loop {
            let (is_done, due) = (work.is_finished(), Instant::now() + TICK);
            let next = || findings.recv_timeout(due.checked_duration_since(Instant::now())?).ok();
            let found =
                if is_done { findings.try_iter().collect() } else { std::iter::from_fn(next).collect() };
            report(found).inspect_err(|_| has_failed.store(true, Ordering::Relaxed))?;
            if is_done {
                return Ok(());
            }
        }
    })
}
