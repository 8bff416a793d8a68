//! Judging a Python function, which is always called on the thread that asked for that.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use cardnim::bridge::python::{self, Function, Returned};
use pyo3::prelude::*;

use crate::job::{Errand, Limits};

/// What the package's wrapper makes of a call.
#[derive(FromPyObject)]
enum Outcome {
    Wins(bool),
    Text(String),
    Raised { summary: String },
}

struct Remote<'a> {
    call: Arc<Py<PyAny>>,
    reset: Option<Arc<Py<PyAny>>>,
    errands: &'a Sender<Errand>,
}

impl Remote<'_> {
    /// `None` once the job is called off, after which nobody reads its result.
    fn send<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = mpsc::channel();
        self.errands.send(Box::new(move |py| errand(py).map(|value| _ = sender.send(value)))).ok()?;
        result.recv().ok()
    }
}

impl Function for Remote<'_> {
    fn forget(&mut self) {
        if let Some(reset) = self.reset.clone() {
            self.send(move |py| reset.call0(py).map(drop));
        }
    }

    fn can_forget(&self) -> bool {
        self.reset.is_some()
    }

    fn call(&mut self, stones: u32, hands: Vec<Vec<u32>>) -> Returned {
        let call = Arc::clone(&self.call);
        match self.send(move |py| call.bind(py).call1((stones, hands))?.extract()) {
            Some(Outcome::Wins(wins)) => Returned::Wins(wins),
            Some(Outcome::Text(text)) => Returned::Text(text),
            Some(Outcome::Raised { summary }) => Returned::Raised(summary),
            None => Returned::Raised(String::new()),
        }
    }
}

/// The report in JSON.
#[pyfunction]
pub(crate) fn judge(
    py: Python<'_>,
    request: &str,
    call: Py<PyAny>,
    reset: Option<Py<PyAny>>,
    limits: Limits,
) -> PyResult<String> {
    // They stay here too, so that they are released with the GIL held.
    let (call, reset) = (Arc::new(call), reset.map(Arc::new));
    limits.run_with_errands(py, |solver, errands| {
        let function = &mut Remote { call: Arc::clone(&call), reset: reset.clone(), errands };
        python::judge(request, function, std::mem::take(solver))
    })
}
