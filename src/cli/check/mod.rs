mod results;
mod update;

use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use results::Printer;
use update::Updates;

use super::args::SolverArgs;
use super::junit::{Case, Junit};
use super::outcome::{Failure, Outcome, Status};
use super::progress;
use crate::budget::{Budget, SolveError};
use crate::scenario::Scenario;
use crate::scenario::batch::{Checked, Checker};
use crate::scenario::check::DEFAULT_TIMEOUT;
use crate::solve::Solver;

/// Check scenario files against every engine that can afford them
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg.help("Give up on a scenario after this long [default: 60]")),
    mut_arg("engine", |arg| arg.help("The one engine to use, or auto for all that can afford a scenario")),
    after_help = "Examples:
  cardnim check fixtures
  cardnim check puzzles.yaml --tag article --junit report.xml
  cardnim check puzzles.yaml --update"
)]
pub(super) struct Check {
    /// Scenario files, folders of .yaml and .yml files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check only scenarios with any of these tags. Repeat it, or join tags with commas
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    tag: Vec<String>,
    /// Leave out scenarios with any of these tags
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    skip_tag: Vec<String>,
    /// Rewrite each wrong expected value, fill in a missing `expect`, and change nothing else. A scenario with a
    /// `source` is left alone
    #[arg(long)]
    update: bool,
    /// Print only what does not pass, and the totals
    #[arg(long, short)]
    quiet: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report, with a test case for each scenario
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Check {
    pub(super) fn run(self) -> Outcome {
        let junit = self.junit.as_ref().map(|path| Junit::claim(path, "check")).transpose()?;
        let mut printer = Printer::new(self.json, self.quiet);
        let (results, updates) = Junit::guarding(junit.as_ref(), || self.check(&mut printer))?;
        let fault = results.is_empty().then(|| Failure::from(self.checker().nothing_to_check()));
        let cases = results.iter().map(results::junit_case).chain(fault.iter().map(Case::of_failure));
        let unwritten = junit.and_then(|junit| junit.write(&Vec::from_iter(cases)).err());
        printer.finish(&results, updates.as_ref(), fault.or(unwritten))
    }

    fn check(&self, printer: &mut Printer) -> Result<(Vec<Checked>, Option<Updates>), Failure> {
        let line = progress::bar("{msg}");
        let budget = progress::watch(self.solver.untimed(), &line, |line, _| {
            format!("checking: {} done", line.position())
        });
        let (mut results, mut updates) = (Vec::new(), None);
        if self.update {
            if self.paths.iter().any(|path| path.as_os_str() == "-") {
                return Err(Failure::input("--update rewrites files, so it cannot take standard input"));
            }
            results = self.update(updates.insert(Updates::default()), &budget, &line)?;
            results.iter().for_each(|checked| printer.scenario(checked, &line));
        } else {
            self.checker().check_in_order(&self.paths, &budget, |checked| {
                line.inc(1);
                printer.scenario(&checked, &line);
                results.push(checked);
            })?;
        }
        Ok((results, updates))
    }

    fn checker(&self) -> Checker<'_> {
        let (engine, timeout) = (self.solver.engine, self.solver.timeout.unwrap_or(DEFAULT_TIMEOUT));
        Checker { engine, timeout, tags: &self.tag, skipped_tags: &self.skip_tag }
    }

    /// Mends what fails, and gives the results of a check afterwards.
    fn update(
        &self,
        updates: &mut Updates,
        budget: &Budget,
        line: &ProgressBar,
    ) -> Result<Vec<Checked>, SolveError> {
        let check = |paths: &[PathBuf]| {
            let mut results = Vec::new();
            self.checker()
                .check_in_order(paths, budget, |checked| {
                    line.inc(1);
                    results.push(checked);
                })
                .map(|()| results)
        };
        let solver = || Solver::with_budget(self.solver.engine, budget.within(self.checker().timeout));
        // Among these are those that have no claim.
        let is_invalid_scenario =
            |checked: &Checked| checked.name.is_some() && checked.report.status() == Status::Invalid;
        let mut results = Vec::new();
        for before in check(&self.paths)?.chunk_by(|one, next| one.file == next.file) {
            let failed = before.iter().filter(|checked| checked.report.status() == Status::Failed);
            let (file, lines) = (&*before[0].file, Vec::from_iter(failed.filter_map(|checked| checked.line)));
            let wanted = |scenario: &Scenario| match scenario.has_claims() {
                true => lines.binary_search(&scenario.line()).is_ok(),
                false => self.checker().is_selected(scenario),
            };
            let has_work = !lines.is_empty() || before.iter().any(is_invalid_scenario);
            let has_changed = has_work && updates.file(file, &wanted, &solver);
            results.extend(if has_changed { check(&[file.into()])? } else { before.to_vec() });
        }
        Ok(results)
    }
}
