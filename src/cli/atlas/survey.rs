//! Work on many openings, a thread to each.
//!
//! A thread keeps its solver, and so its table, from one opening to the next. There is little more to share:
//! the cards played fix the pile, so the openings of a row have no position in common until cards are trimmed.
//! Nor would a neighbour's move help as a hint, since proving a move costs about as much as finding it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::atlas::cells::Opening;
use crate::budget::{Budget, Watch};
use crate::cli::args::SolverArgs;
use crate::cli::outcome::Failure;
use crate::cli::{output, progress};
use crate::solve::{Engine, Solver};

/// What an opening takes of the memory budget, in the map and in the text of its file.
pub(super) const BYTES_A_CELL: u64 = 200;

/// What one thread works with.
pub(super) struct Bench {
    /// Its share of the memory.
    pub(super) budget: Budget,
    /// For each opening.
    pub(super) time: Duration,
    pub(super) engine: Engine,
    /// Whatever solver the last opening left.
    pub(super) solver: Option<Solver>,
}

/// Collects the findings.
pub(super) trait Tally<Finding> {
    /// It may give a line to print.
    fn take(&mut self, opening: Opening, finding: Finding) -> Result<Option<String>, Failure>;

    /// For the progress bar.
    fn status(&self) -> String;

    /// Saves or prints what it has. It is called first, and then as findings arrive.
    fn publish(&mut self) -> Result<(), Failure>;
}

/// Does `work` on the `open` ones of `all` openings, in order, with a progress bar.
pub(super) fn survey<Finding: Send>(
    open: &[Opening],
    all: usize,
    args: &SolverArgs,
    budget: Budget,
    tally: &mut impl Tally<Finding>,
    work: impl Fn(&mut Bench, Opening) -> Finding + Sync,
) -> Result<(), Failure> {
    /// Saving a large file takes at most about one part in this many of the time.
    const WORK_PER_SAVE: u32 = 50;
    const LONGEST_UNSAVED: Duration = Duration::from_secs(30);
    // A file that cannot be written should fail now, and not after hours of work.
    tally.publish()?;
    // No estimate, since the last openings cost far more than the first.
    let bar = progress::bar("{elapsed_precise} {wide_bar} {pos}/{len} openings, {msg}");
    bar.set_length(all as u64);
    bar.inc((all - open.len()) as u64);
    let (mut unpublished, mut due) = (false, Instant::now());
    share_out(open, (args.engine, budget, args.time()), work, |findings| {
        unpublished |= !findings.is_empty();
        bar.inc(findings.len() as u64);
        for (opening, finding) in findings {
            if let Some(line) = tally.take(opening, finding)? {
                bar.suspend(|| output::line(line))?;
            }
        }
        bar.set_message(tally.status());
        let now = Instant::now();
        if unpublished && now >= due {
            bar.suspend(|| tally.publish())?;
            (unpublished, due) = (false, now + (now.elapsed() * WORK_PER_SAVE).min(LONGEST_UNSAVED));
        }
        Ok(())
    })
}

/// The threads divide the memory. Ten times a second, `report` is given what is new, and if it fails the work is
/// called off.
fn share_out<Finding: Send>(
    openings: &[Opening],
    (engine, budget, time): (Engine, Budget, Duration),
    work: impl Fn(&mut Bench, Opening) -> Finding + Sync,
    mut report: impl FnMut(Vec<(Opening, Finding)>) -> Result<(), Failure>,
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
    let work = &work;
    let work = move || {
        budget.share_out(openings.iter(), |bench: &mut Option<Bench>, &opening| {
            let bench =
                bench.get_or_insert_with(|| Bench { budget: share.clone(), time, engine, solver: None });
            sender.send((opening, work(bench, opening))).expect("the receiver outlives the work");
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
