//! What the scenarios of a run come to.

use std::fmt;

use serde::Serialize;

use super::Checked;
use crate::status::Status;
use crate::text::counted;

#[derive(Serialize)]
pub(crate) struct Totals {
    #[serde(skip)]
    pub(crate) status: Status,
    passed: usize,
    failed: usize,
    unknown: usize,
    invalid: usize,
    /// Those that passed with no second engine to confirm them.
    one_engine: usize,
}

impl Totals {
    pub(crate) fn of(results: &[Checked]) -> Self {
        let reports = || results.iter().map(|checked| &checked.report);
        let with = |status: Status| reports().filter(move |report| report.status() == status);
        Self {
            status: Status::of_all(reports().map(|report| report.status())),
            passed: with(Status::Passed).count(),
            failed: with(Status::Failed).count(),
            unknown: with(Status::Unknown).count(),
            invalid: with(Status::Invalid).count(),
            one_engine: with(Status::Passed).filter(|report| report.engines().len() == 1).count(),
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { passed, failed, unknown, invalid, one_engine, .. } = *self;
        if one_engine > 0 {
            writeln!(f, "Only one engine confirmed {}.", counted(one_engine, "scenario"))?;
        }
        let all = counted(passed + failed + unknown + invalid, "scenario");
        write!(f, "{all}: {passed} passed, {failed} failed, {unknown} unknown, {invalid} invalid")
    }
}
