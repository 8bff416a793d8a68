//! A related game's values as rows. They are built here, since reading them as JSON takes longer than solving them.

use cardnim::bridge::python::{self, Answer};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::job::Limits;

/// A dict for each position. `fraction` makes a `Fraction` of its text.
#[pyfunction]
pub(crate) fn variant<'py>(
    py: Python<'py>,
    request: &str,
    fraction: &Bound<'py, PyAny>,
    limits: Limits,
) -> PyResult<Bound<'py, PyList>> {
    let sheet = limits.run(py, |solver| python::variant(request, solver))?;
    let names = Vec::from_iter(sheet.columns().iter().map(|name| PyString::intern(py, name)));
    let value = |answer: &Answer| match answer {
        Answer::Count(count) => count.into_bound_py_any(py),
        Answer::Truth(truth) => truth.into_bound_py_any(py),
        Answer::Seat(seat) => seat.map(|seat| seat.index()).into_bound_py_any(py),
        Answer::Outcome(letter) => letter.into_bound_py_any(py),
        Answer::Approximation(chance) => chance.into_bound_py_any(py),
        Answer::Chance(_) | Answer::Score(_) => fraction.call1((answer.to_string(),)),
        Answer::Moves(labels) => labels.as_slice().into_bound_py_any(py),
    };
    let rows = PyList::empty(py);
    sheet.try_each_row(|numbers, answer, moves| {
        let (row, mut names) = (PyDict::new(py), names.iter());
        numbers.iter().zip(&mut names).try_for_each(|(number, name)| row.set_item(name, number))?;
        [answer]
            .into_iter()
            .chain(moves)
            .zip(names)
            .try_for_each(|(answer, name)| row.set_item(name, value(answer)?))?;
        py.check_signals().and_then(|()| rows.append(row))
    })?;
    Ok(rows)
}
