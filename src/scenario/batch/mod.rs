//! Checking the scenarios of many files, on every thread.

mod checked;
mod inputs;
mod totals;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, RwLock};
use std::time::Duration;

pub(crate) use checked::Checked;
use inputs::Input;
pub(crate) use totals::Totals;

use super::{Report, Scenario};
use crate::budget::{Budget, SolveError, Stopwatch};
use crate::game::InputError;
use crate::solve::{Engine, Solver};

pub(crate) struct Checker<'a> {
    pub(crate) engine: Engine,
    /// For each scenario.
    pub(crate) timeout: Duration,
    /// If there are any, a scenario needs one of them.
    pub(crate) tags: &'a [String],
    pub(crate) skipped_tags: &'a [String],
}

impl Checker<'_> {
    /// Checks scenarios on every thread, and hands each result to `done` once all before it are in.
    pub(crate) fn check_in_order(
        &self,
        paths: &[PathBuf],
        budget: &Budget,
        done: impl FnMut(Checked) + Send,
    ) -> Result<(), SolveError> {
        let (machine, sorter) = (RwLock::new(()), Mutex::new((BTreeMap::new(), 0, done)));
        budget.share_out(inputs::inputs(paths).enumerate(), |(): &mut (), (index, input)| {
            let checked = self.check_one(input, budget, &machine);
            let (early, due, done) = &mut *sorter.lock().expect("printing does not panic");
            early.insert(index, checked);
            while let Some(checked) = early.remove(due) {
                checked.into_iter().for_each(&mut *done);
                *due += 1;
            }
        })
    }

    /// Why a run has no results.
    pub(crate) fn nothing_to_check(&self) -> InputError {
        let is_filtered = !self.tags.is_empty() || !self.skipped_tags.is_empty();
        let cause =
            if is_filtered { "no scenario matches the tags" } else { "no .yaml or .yml file was found" };
        InputError::new(format!("nothing to check: {cause}"))
    }

    /// `None` if the tags leave the scenario out. One that cannot be read is never left out.
    fn check_one(
        &self,
        Input { file, document }: Input,
        budget: &Budget,
        machine: &RwLock<()>,
    ) -> Option<Checked> {
        match Checked::read(&file, document) {
            Ok(scenario) if self.is_selected(&scenario) => {
                let (report, time) = self.check_sharing(&scenario, budget, machine);
                Some(Checked::of(file, &scenario, report, time))
            }
            Ok(_) => None,
            Err(invalid) => Some(*invalid),
        }
    }

    pub(crate) fn is_selected(&self, scenario: &Scenario) -> bool {
        let same =
            |left: &str, right: &str| caseless::canonical_caseless_match_str(left.trim(), right.trim());
        let has_any =
            |tags: &[String]| tags.iter().any(|tag| scenario.tags().iter().any(|own| same(own, tag)));
        (self.tags.is_empty() || has_any(self.tags)) && !has_any(self.skipped_tags)
    }

    /// Light scenarios run side by side, each with one thread and its share of the memory. A heavy one has the
    /// machine to itself, so the budget holds for the whole process.
    fn check_sharing(&self, scenario: &Scenario, whole: &Budget, machine: &RwLock<()>) -> (Report, Duration) {
        let (time, share) = (self.timeout, whole.share(whole.threads()));
        let started = Stopwatch::start();
        let (is_light, sizing) = (scenario.is_light(&share.within(time)), started.elapsed());
        // The wait for the machine is no part of the scenario's time.
        let _turn = (is_light.then(|| machine.read()), (!is_light).then(|| machine.write()));
        let (started, budget) =
            (Stopwatch::start(), if is_light { &share } else { whole }.within(time.saturating_sub(sizing)));
        (scenario.check_with(&Solver::with_budget(self.engine, budget)), sizing + started.elapsed())
    }
}
