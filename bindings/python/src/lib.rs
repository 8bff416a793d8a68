//! `cardnim._native`: the library's questions and the command, for the Python package beside it.

mod job;
mod judge;

use std::ffi::OsString;

use cardnim::bridge::{self, Question, Refusal};
use job::Limits;
use pyo3::prelude::*;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: cardnim::cli::Allocator = cardnim::cli::Allocator;

/// The reply to `request`, both in JSON.
#[pyfunction]
fn ask(py: Python<'_>, topic: &str, request: &str, limits: Limits) -> PyResult<String> {
    let question: Question = match topic {
        "solve" => bridge::solve,
        "winning_moves" => bridge::winning_moves,
        "explain" => bridge::explain,
        "table" => bridge::table,
        "variant" => bridge::variant,
        "check" => bridge::check_files,
        _ => |_, _| Err(Refusal::Bug("there is no such question".to_owned())),
    };
    limits.run(py, |solver| Ok(question(request, solver)?.to_string()))
}

#[pyfunction]
fn prove(py: Python<'_>, request: &str, limits: Limits) -> PyResult<Vec<u8>> {
    limits.run(py, |solver| bridge::prove(request, solver))
}

#[pyfunction]
fn verify(py: Python<'_>, certificate: &[u8], mut limits: Limits) -> PyResult<String> {
    limits.timeout.get_or_insert(bridge::time_to_verify(certificate.len()).as_secs_f64());
    limits.run(py, |solver| Ok(bridge::verify(certificate, solver)?.to_string()))
}

/// Runs the `cardnim` command, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| cardnim::cli::run(&words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{ask, command, judge::judge, prove, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
