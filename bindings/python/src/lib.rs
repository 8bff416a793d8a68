//! `cardnim._native`: the library's questions and the command, for the Python package beside it.

mod job;
mod judge;
mod variant;

use std::ffi::OsString;

use cardnim::bridge::{self, python};
use job::Limits;
use pyo3::prelude::*;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: cardnim::cli::Allocator = cardnim::cli::Allocator;

/// The reply to `request`, both in JSON.
#[pyfunction]
fn ask(py: Python<'_>, request: &str, limits: Limits) -> PyResult<String> {
    limits.run(py, |solver| python::ask(request, solver))
}

#[pyfunction]
fn prove(py: Python<'_>, request: &str, limits: Limits) -> PyResult<Vec<u8>> {
    limits.run(py, |solver| python::prove(request, solver))
}

#[pyfunction]
fn verify(py: Python<'_>, certificate: &[u8], mut limits: Limits) -> PyResult<String> {
    limits.timeout.get_or_insert(python::time_to_verify(certificate.len()).as_secs_f64());
    limits.run(py, |solver| bridge::verify(certificate, solver))
}

/// Runs the `cardnim` command, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| cardnim::cli::run(&words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{ask, command, judge::judge, prove, variant::variant, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const NAMES: [&str; 8] = super::python::NAMES;
}
