use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

type Watcher = dyn Fn(u64) -> ControlFlow<()> + Send + Sync;

/// Someone who follows a job's steps, on all of its threads, and may call it off for good.
pub(crate) struct Watch {
    watcher: Box<Watcher>,
    /// One that follows a larger job, of which this is a part.
    outer: Option<Arc<Watch>>,
    steps: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Watch {
    pub(crate) fn new(watcher: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static) -> Arc<Self> {
        Self::inside(None, watcher)
    }

    pub(super) fn inside(
        outer: Option<Arc<Self>>,
        watcher: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self { watcher: Box::new(watcher), outer, steps: 0.into(), is_cancelled: false.into() })
    }

    /// One that calls the job off once it `is_over`.
    pub(crate) fn until(is_over: impl Fn() -> bool + Send + Sync + 'static) -> Arc<Self> {
        Self::new(move |_| if is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    pub(super) fn cancels_after(&self, steps: u64) -> bool {
        if !self.is_cancelled.load(Relaxed)
            && (self.watcher)(self.steps.fetch_add(steps, Relaxed) + steps).is_break()
        {
            self.is_cancelled.store(true, Relaxed);
        }
        self.is_cancelled.load(Relaxed) | self.outer.as_ref().is_some_and(|outer| outer.cancels_after(steps))
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("steps", &self.steps).finish_non_exhaustive()
    }
}
