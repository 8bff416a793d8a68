use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::args::{SolverArgs, seconds};
use super::entrants::EntrantArgs;
use super::output::{self, Outcome};
use super::progress::Terminal;
use super::suites::Suites;
use crate::grade::Grading;
use crate::job::Refusal;
use crate::process::REPLY_TIMEOUT;
use crate::render::grades::{csv, gradescope, table};
use crate::status::Status;

/// Score many programs on the same positions, each with its smallest failure
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg.help("A program's time for each reply or move [default: 10]").help_heading(None)),
    after_help = "The score is the share of the groups of positions that a program passes whole. Each program runs in a box.
The exit status is 0 once all is graded, whoever did badly, and 3 if the judge had to leave something out.

Examples:
  cardnim grade --folder class --feedback feedback --format csv > grades.csv
  cardnim grade --folder class --build 'ghc -O -o solver {}' --run ./solver
  cardnim grade --entrant 'ada=python3 ada.py' --entrant 'bo=./bo' --suite openings midgames any"
)]
pub(super) struct Grade {
    /// Each program's time for all the suites [default: 60, or 600 for a tcp or http bot]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The time for shrinking a program's first failure of each kind in a suite
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    shrink_time: Duration,
    /// How many to grade at once [default: one for each core, as memory allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Write a file of feedback for each entrant into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// How to print the grades
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Print the grades as JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    entrants: EntrantArgs,
    #[command(flatten)]
    suites: Suites,
    #[command(flatten)]
    solver: SolverArgs,
    /// The judge's own time to solve a position, after which it is left out
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, help_heading = "Solver")]
    solver_timeout: Duration,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A table, best first
    Text,
    /// For a spreadsheet, in the order given
    Csv,
    /// Gradescope's results.json, for one entrant
    Gradescope,
}

impl Grade {
    pub(super) fn run(self) -> Outcome {
        let Self { time_limit, shrink_time, solver_timeout: solve_time, .. } = self;
        let (entrants, syllabus) = (self.entrants.into(), self.suites.syllabus()?);
        let timeout = self.solver.timeout.unwrap_or(REPLY_TIMEOUT);
        let (jobs, feedback) = (self.jobs.map(usize::from), self.feedback);
        let grading =
            Grading { entrants, syllabus, timeout, time_limit, shrink_time, solve_time, jobs, feedback };
        if matches!(self.format, Format::Gradescope) && grading.entrants.count()? > 1 {
            return Err(Refusal::input(
                "--format gradescope is for one entrant: put one hand-in in --folder",
            ));
        }
        self.solver.winding_down(|solver| {
            let grades = grading.grade(&solver, &Terminal::new(false))?;
            grades.gaps.iter().for_each(|gap| output::note(format_args!("incomplete: {gap}")));
            match (self.format, &grades.entrants[..]) {
                (Format::Text, rows) => output::either(self.json, &grades, || table(rows))?,
                (Format::Csv, rows) => output::text(csv(rows))?,
                (Format::Gradescope, rows) => {
                    rows.iter().try_for_each(|row| output::json(&gradescope(row)))?
                }
            }
            Ok(Status::of(0, grades.gaps.len()))
        })
    }
}
