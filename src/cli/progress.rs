//! Signs of life on standard error, if that is a terminal. Each clears itself when it is dropped.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use super::output;
use crate::budget::{Budget, Watch};
use crate::job::{Listener, Refusal};

/// Also the wait before the first one, so that a quick answer draws nothing.
const MILLISECONDS_BETWEEN_DRAWINGS: u128 = 250;

/// A bar for a job's progress, which makes way for the parts of its result.
pub(super) struct Terminal {
    bar: ProgressBar,
    is_printing: bool,
}

impl Terminal {
    pub(super) fn new(is_printing: bool) -> Self {
        // No estimate, since the last steps of a job cost far more than the first.
        Self { bar: bar("{elapsed_precise} {msg} {wide_bar} {pos}/{len}"), is_printing }
    }
}

impl Listener for Terminal {
    fn progress(&self, doing: &str, done: usize, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        // What is being done may take long, so it must not wait for the next drawing.
        if self.bar.message() != doing {
            self.bar.set_message(doing.to_owned());
            self.bar.force_draw();
        }
    }

    fn tell(&self, text: &str) -> Result<(), Refusal> {
        match self.bar.length() {
            _ if !self.is_printing => Ok(()),
            None => output::text(text),
            Some(_) => self.bar.suspend(|| output::text(text)),
        }
    }

    fn check_is_heard(&self) -> Result<(), Refusal> {
        output::check_is_read()
    }
}

pub(super) fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Runs `work`, which must not print. Meanwhile a line shows what there is to `say` of its steps.
pub(super) fn watching<T>(
    budget: Budget,
    say: impl Fn(HumanCount) -> String + Send + Sync + 'static,
    work: impl FnOnce(Budget) -> T,
) -> T {
    let line = bar("{msg}");
    work(watch(budget, &line, move |_, steps| say(HumanCount(steps))))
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
