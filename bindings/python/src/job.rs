//! A job runs on a thread of its own. The caller's thread waits without the GIL, and stays free to take a signal or
//! to call Python for the job.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use cardnim::bridge::{Refusal, Spelling, duration, python};
use cardnim::{SolveError, Solver, Status};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

const BETWEEN_LOOKS_AT_SIGNALS: Duration = Duration::from_millis(50);

/// Something for the caller's thread to do. An error ends the job, and is raised.
pub(crate) type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

#[derive(FromPyObject)]
pub(crate) struct Limits {
    pub(crate) timeout: Option<f64>,
    engine: String,
    threads: Option<usize>,
    memory: Option<u64>,
}

impl Limits {
    pub(crate) fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&mut Solver) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        self.run_with_errands(py, |solver, _| work(solver))
    }

    pub(crate) fn run_with_errands<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&mut Solver, &Sender<Errand>) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let watched = Arc::clone(&is_cancelled);
        let mut solver = python::solver(&self.engine, self.threads, self.memory)
            .map_err(exception)?
            .with_watcher(move |_| {
                if watched.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        py.detach(|| {
            thread::scope(|scope| {
                let (sender, errands) = mpsc::channel();
                let job = move || solver.within(duration(self.timeout), |solver| work(solver, &sender));
                let worker = thread::Builder::new().spawn_scoped(scope, job)?;
                let served = serve(&errands);
                is_cancelled.store(true, Relaxed);
                drop(errands);
                let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                served.and_then(|()| result.map_err(exception))
            })
        })
    }
}

/// Until the job ends, and drops its sender.
fn serve(errands: &Receiver<Errand>) -> PyResult<()> {
    loop {
        match errands.recv_timeout(BETWEEN_LOOKS_AT_SIGNALS) {
            Ok(errand) => Python::attach(|py| py.check_signals().and_then(|()| errand(py)))?,
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn exception(refusal: Refusal) -> PyErr {
    let message = refusal.told(Spelling::Keywords);
    match (refusal.limit, refusal.status) {
        (Some(SolveError::TimedOut), _) => PyTimeoutError::new_err(message),
        (Some(SolveError::OutOfMemory { .. } | SolveError::CheckerStopped), _) => {
            PyMemoryError::new_err(message)
        }
        (None, Status::Invalid) => PyValueError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}
