//! Checking the scenarios of many files, on every thread.

mod inputs;
mod run;
mod updates;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use inputs::Input;
pub(crate) use run::Run;
use updates::Updates;

use super::checked::Checked;
use super::{Report, Scenario};
use crate::budget::{SolveError, Stopwatch};
use crate::files;
use crate::job::{Refusal, Spelling};
use crate::solve::Solver;
use crate::status::Status;

pub(crate) struct Checker<'a> {
    /// Has the engine, and the limits for the whole run.
    pub(crate) solver: &'a Solver,
    /// For each scenario.
    pub(crate) timeout: Duration,
    /// If there are any, a scenario needs one of them.
    pub(crate) tags: &'a [String],
    pub(crate) skipped_tags: &'a [String],
    /// Whether to mend what fails in the files, and report on a check afterwards.
    pub(crate) update: bool,
    /// Whether the proved checker must accept each claim.
    pub(crate) verified: bool,
    pub(crate) spelling: Spelling,
}

impl Checker<'_> {
    /// Hands each result to `done` once all before it are in.
    pub(crate) fn check(
        &self,
        paths: &[PathBuf],
        mut done: impl FnMut(&Checked) + Send,
    ) -> Result<Run, Refusal> {
        let mut run = if !self.update {
            Run::new(self.in_order(paths, done)?, None)
        } else if paths.iter().any(|path| files::is_standard_input(path)) {
            return Err(Refusal::input("--update rewrites files, so it cannot take standard input"));
        } else {
            let (mut updates, mut results) = (Updates::default(), Vec::new());
            for before in self.in_order(paths, |_| {})?.chunk_by(|one, next| one.file == next.file) {
                let after = self.mend(before, &mut updates)?;
                after.iter().for_each(&mut done);
                results.extend(after);
            }
            Run::new(results, Some(updates))
        };
        if run.scenarios.is_empty() {
            let is_filtered = !self.tags.is_empty() || !self.skipped_tags.is_empty();
            let cause =
                if is_filtered { "no scenario matches the tags" } else { "no .yaml or .yml file was found" };
            run.spoil(format!("nothing to check: {cause}"));
        }
        Ok(run)
    }

    /// The tags may leave a scenario out, but never one that cannot be read.
    fn in_order(
        &self,
        paths: &[PathBuf],
        done: impl FnMut(&Checked) + Send,
    ) -> Result<Vec<Checked>, SolveError> {
        let (machine, mut results) = (RwLock::new(()), Vec::new());
        let sorter = Mutex::new((BTreeMap::new(), 0, done, &mut results));
        let check = |one: &Scenario| self.is_selected(one).then(|| self.check_sharing(one, &machine));
        let work = |(): &mut (), (index, Input { file, document })| {
            let checked = Checked::new(file, document, self.spelling, check);
            let (early, due, done, results) = &mut *sorter.lock().expect("printing does not panic");
            early.insert(index, checked);
            while let Some(checked) = early.remove(due) {
                results.extend(checked.inspect(&mut *done));
                *due += 1;
            }
        };
        self.solver.budget().share_out(inputs::inputs(paths).enumerate(), work)?;
        drop(sorter);
        Ok(results)
    }

    /// The results of one file after its update.
    fn mend(&self, before: &[Checked], updates: &mut Updates) -> Result<Vec<Checked>, SolveError> {
        let failed = before.iter().filter(|checked| checked.status == Status::Failed);
        let (file, lines) = (&before[0].file, Vec::from_iter(failed.filter_map(|checked| checked.line)));
        let wanted = |scenario: &Scenario| match scenario.has_claims() {
            true => lines.binary_search(&scenario.line()).is_ok(),
            false => self.is_selected(scenario),
        };
        // Among these are those that have no claim.
        let has_invalid =
            before.iter().any(|checked| checked.name.is_some() && checked.status == Status::Invalid);
        let solver = || self.solver.under(self.solver.budget().within(self.timeout));
        let has_changed = (has_invalid || !lines.is_empty()) && updates.file(file, &wanted, &solver);
        if has_changed { self.in_order(&[file.into()], |_| {}) } else { Ok(before.to_vec()) }
    }

    fn is_selected(&self, scenario: &Scenario) -> bool {
        let same =
            |left: &str, right: &str| caseless::canonical_caseless_match_str(left.trim(), right.trim());
        let has_any =
            |tags: &[String]| tags.iter().any(|tag| scenario.tags().iter().any(|own| same(own, tag)));
        (self.tags.is_empty() || has_any(self.tags)) && !has_any(self.skipped_tags)
    }

    /// Light scenarios run side by side, each with one thread and its share of the memory. A heavy one has the
    /// machine to itself, so the budget holds for the whole process.
    fn check_sharing(&self, scenario: &Scenario, machine: &RwLock<()>) -> (Report, Duration) {
        let whole = self.solver.budget();
        let (time, share) = (self.timeout, whole.share(whole.threads()));
        let started = Stopwatch::start();
        let (is_light, sizing) = (scenario.is_light(&share.within(time)), started.elapsed());
        // The wait for the machine is no part of the scenario's time.
        let _turn = (is_light.then(|| machine.read()), (!is_light).then(|| machine.write()));
        let (started, budget) =
            (Stopwatch::start(), if is_light { &share } else { whole }.within(time.saturating_sub(sizing)));
        (scenario.check_as(self.verified, &self.solver.under(budget)), sizing + started.elapsed())
    }
}
