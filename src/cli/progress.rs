//! Signs of life on standard error, if that is a terminal. Each clears itself when it is dropped.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::budget::{Budget, Watch};

/// Also the wait before the first one, so that a quick answer draws nothing.
const MILLISECONDS_BETWEEN_DRAWINGS: u128 = 250;

pub(super) fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Runs `work`, which must not print. Meanwhile a line shows what it is `doing`, and its steps as `units`.
pub(super) fn watching<T>(
    budget: Budget,
    doing: &'static str,
    units: &'static str,
    work: impl FnOnce(Budget) -> T,
) -> T {
    let line = bar("{msg}");
    work(watch(budget, &line, move |_, steps| format!("{doing}: {} {units}", HumanCount(steps))))
}

/// Whatever works within the budget that this gives keeps the message of `line` current.
pub(super) fn watch(
    budget: Budget,
    line: &ProgressBar,
    say: impl Fn(&ProgressBar, u64) -> String + Send + Sync + 'static,
) -> Budget {
    let (weak, started, drawn) = (line.downgrade(), std::time::Instant::now(), AtomicU64::new(0));
    let draw = move |steps| {
        let due = (started.elapsed().as_millis() / MILLISECONDS_BETWEEN_DRAWINGS) as u64;
        if drawn.fetch_max(due, Ordering::Relaxed) < due
            && let Some(line) = weak.upgrade()
        {
            line.set_message(format!("{}, {} s", say(&line, steps), started.elapsed().as_secs()));
        }
        ControlFlow::Continue(())
    };
    Budget { watch: (!line.is_hidden()).then(|| Watch::new(draw)), ..budget }
}
