mod results;
mod update;

use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use results::{Printer, Summary};
use update::Updates;

use super::args::SolverArgs;
use super::out_file::OutFile;
use super::outcome::{Failure, Outcome};
use super::{junit, progress};
use crate::budget::{Budget, SolveError};
use crate::scenario::Status;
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
    /// Rewrite each wrong expected value, and nothing else. A scenario with a `source` is left alone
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
        let out = self.junit.as_ref().map(|path| OutFile::claim(path, junit::KIND)).transpose()?;
        let (mut printer, mut results) = (Printer::new(self.json, self.quiet), Vec::new());
        let line = progress::bar("{msg}");
        let budget = progress::watch(self.solver.untimed(), &line, |line, _| {
            format!("checking: {} done", line.position())
        });
        let mut updates = None;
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
        drop(line);
        let mut summary = Summary::of(&results);
        if results.is_empty() {
            summary.error = Some(self.checker().nothing_to_check().into());
        }
        if let Some(out) = &out {
            let cases: Vec<_> = results.iter().map(results::junit_case).collect();
            summary.error = summary.error.or(junit::write(out, "cardnim check", &cases).err());
        }
        printer.finish(&summary, &results, updates.as_ref())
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
        let mut results = Vec::new();
        for before in check(&self.paths)?.chunk_by(|one, next| one.file == next.file) {
            let failed = before.iter().filter(|checked| checked.report.status() == Status::Failed);
            let (file, lines) = (&*before[0].file, Vec::from_iter(failed.filter_map(|checked| checked.line)));
            let has_changed = !lines.is_empty() && updates.file(file, &lines, &solver);
            results.extend(if has_changed { check(&[file.into()])? } else { before.to_vec() });
        }
        Ok(results)
    }
}
