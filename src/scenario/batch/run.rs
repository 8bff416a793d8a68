//! What the scenarios of a run come to.

use std::fmt;

use serde::Serialize;

use super::updates::Updates;
use crate::scenario::Report;
use crate::scenario::checked::Checked;
use crate::status::Status;
use crate::text::counted;

/// It prints as its totals.
#[derive(Serialize)]
pub(crate) struct Run {
    ok: bool,
    pub(crate) status: Status,
    passed: usize,
    failed: usize,
    unknown: usize,
    invalid: usize,
    /// Those that passed with neither a second engine nor the proved checker to confirm them.
    one_engine: usize,
    verified: usize,
    /// Those that were to be verified, but are of related games.
    #[serde(skip)]
    no_certificate: usize,
    /// A fault of the run itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
    pub(crate) scenarios: Vec<Checked>,
    #[serde(flatten)]
    pub(crate) updates: Option<Updates>,
}

impl Run {
    pub(super) fn new(scenarios: Vec<Checked>, updates: Option<Updates>) -> Self {
        let with = |status: Status| scenarios.iter().filter(move |checked| checked.status == status);
        let [passed, failed, unknown, invalid] =
            [Status::Passed, Status::Failed, Status::Unknown, Status::Invalid]
                .map(|status| with(status).count());
        let count =
            |is: fn(&Report) -> bool| with(Status::Passed).filter(|checked| is(&checked.report)).count();
        let one_engine = count(|report| report.engines.len() == 1 && !report.verified);
        let (verified, no_certificate) =
            (count(Report::is_verified), count(|report| report.has_no_certificate));
        let status = Status::of_all(scenarios.iter().map(|checked| checked.status));
        Self {
            ok: status.is_ok(),
            status,
            passed,
            failed,
            unknown,
            invalid,
            one_engine,
            verified,
            no_certificate,
            error: None,
            scenarios,
            updates,
        }
    }

    /// Makes it invalid.
    pub(crate) fn spoil(&mut self, error: String) {
        (self.ok, self.status) = (false, Status::Invalid);
        self.error.get_or_insert(error);
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { passed, failed, unknown, invalid, one_engine, verified, no_certificate, .. } = *self;
        if one_engine > 0 {
            writeln!(f, "Only one engine confirmed {}.", counted(one_engine, "scenario"))?;
        }
        if verified > 0 {
            writeln!(f, "The proved checker accepted every claim of {}.", counted(verified, "scenario"))?;
        }
        if no_certificate > 0 {
            writeln!(
                f,
                "Related games have no certificates, so {} passed unverified.",
                counted(no_certificate, "scenario")
            )?;
        }
        let all = counted(self.scenarios.len(), "scenario");
        write!(f, "{all}: {passed} passed, {failed} failed, {unknown} unknown, {invalid} invalid")
    }
}
