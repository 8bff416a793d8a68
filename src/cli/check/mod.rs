mod inputs;
mod results;
mod update;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, RwLock};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::ProgressBar;
use inputs::Input;
use results::{Checked, Printer, Summary};
use update::Updates;

use super::args::SolverArgs;
use super::out_file::OutFile;
use super::outcome::{Failure, Outcome};
use super::{junit, progress};
use crate::budget::{Budget, SolveError};
use crate::scenario::check::DEFAULT_TIMEOUT;
use crate::scenario::{Report, Scenario, Status, read};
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
            self.check_in_order(&self.paths, &budget, |checked| {
                line.inc(1);
                printer.scenario(&checked, &line);
                results.push(checked);
            })?;
        }
        drop(line);
        let mut summary = Summary::of(&results);
        if results.is_empty() {
            let filtered = !self.tag.is_empty() || !self.skip_tag.is_empty();
            let cause =
                if filtered { "no scenario matches the tags" } else { "no .yaml or .yml file was found" };
            summary.error = Some(Failure::input(format!("nothing to check: {cause}")));
        }
        if let Some(out) = &out {
            let cases: Vec<_> = results.iter().map(Checked::junit_case).collect();
            summary.error = summary.error.or(junit::write(out, "cardnim check", &cases).err());
        }
        printer.finish(&summary, &results, updates.as_ref())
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
            self.check_in_order(paths, budget, |checked| {
                line.inc(1);
                results.push(checked);
            })
            .map(|()| results)
        };
        let solver = || {
            Solver::with_budget(
                self.solver.engine,
                budget.within(self.solver.timeout.unwrap_or(DEFAULT_TIMEOUT)),
            )
        };
        let mut results = Vec::new();
        for before in check(&self.paths)?.chunk_by(|one, next| one.file == next.file) {
            let failed = before.iter().filter(|checked| checked.report.status() == Status::Failed);
            let (file, lines) = (&*before[0].file, Vec::from_iter(failed.filter_map(|checked| checked.line)));
            let has_changed = !lines.is_empty() && updates.file(file, &lines, &solver);
            results.extend(if has_changed { check(&[file.into()])? } else { before.to_vec() });
        }
        Ok(results)
    }

    /// Checks scenarios on every thread, and hands each result to `done` once all before it are in.
    fn check_in_order(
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

    /// `None` if the tags leave the scenario out. One that cannot be read is never left out.
    fn check_one(
        &self,
        Input { file, document }: Input,
        budget: &Budget,
        machine: &RwLock<()>,
    ) -> Option<Checked> {
        let root = document.and_then(|document| document.parse());
        let name = root.as_ref().ok().and_then(|root| root.peek("name")).map(|(_, name)| name.to_owned());
        match root.and_then(|root| read::scenario(&root)) {
            Ok(scenario) if self.is_selected(&scenario) => {
                let (report, time) = self.check_sharing(&scenario, budget, machine);
                Some(Checked {
                    file,
                    line: Some(scenario.line()),
                    name: Some(scenario.name().to_owned()),
                    report,
                    time,
                })
            }
            Ok(_) => None,
            Err(error) => Some(Checked {
                file,
                line: error.line(),
                name,
                report: Report::invalid(error),
                time: Duration::ZERO,
            }),
        }
    }

    fn is_selected(&self, scenario: &Scenario) -> bool {
        let same =
            |left: &str, right: &str| caseless::canonical_caseless_match_str(left.trim(), right.trim());
        let has_any =
            |tags: &[String]| tags.iter().any(|tag| scenario.tags().iter().any(|own| same(own, tag)));
        (self.tag.is_empty() || has_any(&self.tag)) && !has_any(&self.skip_tag)
    }

    /// Light scenarios run side by side, each with one thread and its share of the memory. A heavy one has the
    /// machine to itself, so the budget holds for the whole process.
    fn check_sharing(&self, scenario: &Scenario, whole: &Budget, machine: &RwLock<()>) -> (Report, Duration) {
        let (time, share) = (self.solver.timeout.unwrap_or(DEFAULT_TIMEOUT), whole.share(whole.threads()));
        let started = Instant::now();
        let (is_light, sizing) = (scenario.is_light(&share.within(time)), started.elapsed());
        // The wait for the machine is no part of the scenario's time.
        let _turn = (is_light.then(|| machine.read()), (!is_light).then(|| machine.write()));
        let (started, budget) =
            (Instant::now(), if is_light { &share } else { whole }.within(time.saturating_sub(sizing)));
        (scenario.check_with(&Solver::with_budget(self.solver.engine, budget)), sizing + started.elapsed())
    }
}
