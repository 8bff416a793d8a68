mod paper;
mod sheet;

use std::io;
use std::time::Duration;

use clap::{Args, ValueEnum};
use paper::LeftOut;
use sheet::{Grades, Row};

use super::args::{SolverArgs, seconds};
use super::entrants::{Entrant, Entrants};
use super::outcome::{Failure, Outcome};
use super::program::Program;
use super::program::launch::REPLY_TIMEOUT;
use super::referee::contender::{Contender, is_the_hosts_fault};
use super::referee::trial::Trial;
use super::suites::Suites;
use super::{output, progress, signals};
use crate::budget::Budget;
use crate::game::{Position, Seat};
use crate::judge::Verdict;
use crate::judge::session::{Session, Settings};
use crate::judge::subject::Subject;
use crate::judge::tally::{Cut, Tally};
use crate::judge::verdict::Response;
use crate::solve::Solver;
use crate::text::printable;

const TIME_FOR_A_SOLVER: Duration = Duration::from_secs(60);
const TIME_FOR_A_BOT: Duration = Duration::from_secs(600);

/// Score many programs on the same positions, each with its smallest failure
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg.help("A program's time for each reply or move [default: 10]").help_heading(None)),
    after_help = "A score is from 0 to 1. It is 1 only for a clean pass, and about 0 for a program that guesses.
The exit status is 0 once all is graded, whoever did badly, and 3 if the judge had to leave something out.

Examples:
  cardnim grade --folder submissions --run 'python3 {}' --format csv > grades.csv
  cardnim grade --entrant 'ada=python3 ada.py' --entrant 'bo=./bo' --suite openings midgames any"
)]
pub(super) struct Grade {
    /// Each program's time for all the suites [default: 60, or 600 for a tcp or http bot]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The time for shrinking a program's first failure in each suite
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    shrink_time: Duration,
    /// How to print the grades
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Print the grades as JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    suites: Suites,
    #[command(flatten)]
    solver: SolverArgs,
    /// The judge's own time to solve a position, after which it is left out
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, help_heading = "Solver")]
    solver_timeout: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A table, best first
    Text,
    /// For a spreadsheet, in the order given
    Csv,
}

impl Grade {
    pub(super) fn run(self) -> Outcome {
        signals::winding_down(self.solver.untimed(), |budget| {
            let grades = self.grade(&budget)?;
            grades.gaps().iter().for_each(|gap| output::note(format_args!("incomplete: {gap}")));
            match self.format {
                _ if self.json => output::json(&grades.json()),
                Format::Text => output::text(sheet::table(&grades.rows)),
                Format::Csv => output::text(sheet::csv(&grades.rows)),
            }?;
            Ok(grades.status())
        })
    }

    fn grade(&self, budget: &Budget) -> Result<Grades, Failure> {
        // Our own entrant keeps tables beside the judge's.
        let half = budget.holding(budget.memory() / 2);
        let own = Contender::Own(self.solver.engine, half.clone());
        let entrants = self.entrants.resolve(self.solver.timeout.unwrap_or(REPLY_TIMEOUT), &own)?;
        let is_bot =
            |entrant: &Entrant| matches!(entrant.contender, Contender::Tcp(..) | Contender::Http(..));
        let bar = progress::bar("{prefix}: {msg} {wide_bar} {pos}/{len}");
        let progress = &|tally: &Tally, _| {
            bar.set_length(tally.total as u64);
            bar.set_position(tally.judged() as u64);
            bar.set_message(printable(&tally.name));
        };
        let settings = Settings {
            is_grading: true,
            shrink_time: self.shrink_time,
            solve_time: self.solver_timeout,
            ..Settings::default()
        };
        let session = &mut Session::new(settings, Solver::with_budget(self.solver.engine, half), progress);
        let mut left_out = LeftOut::default();
        bar.set_prefix("solving the positions");
        let (mut games, mut positions) = (None, None);
        if entrants.iter().any(is_bot) {
            games = Some(paper::of_games(self.suites.schedules()?, session, &mut left_out)?);
        }
        if !entrants.iter().all(is_bot) {
            positions = Some(paper::of_positions(self.suites.batches()?, session, &mut left_out)?);
        }
        let mut rows = Vec::new();
        for (index, entrant) in entrants.iter().enumerate() {
            bar.set_prefix(format!("{} of {}, {}", index + 1, entrants.len(), printable(&entrant.name)));
            let usual = if is_bot(entrant) { TIME_FOR_A_BOT } else { TIME_FOR_A_SOLVER };
            session.settings.time_limit = self.time_limit.unwrap_or(usual);
            let (report, rubric) = match (&entrant.contender, &positions, &games) {
                (Contender::Line(launch), Some(paper), _) => {
                    (session.run(&paper.suites, &mut Program::new(launch)), &paper.rubric)
                }
                (Contender::Own(engine, budget), Some(paper), _) => (
                    session.run(&paper.suites, &mut Solver::with_budget(*engine, budget.clone())),
                    &paper.rubric,
                ),
                (bot, _, Some(paper)) => (Trial::run(session, &paper.suites, bot), &paper.rubric),
                _ => unreachable!("each kind of entrant has its paper"),
            };
            if session.cut() == Some(Cut::Interrupted) {
                break;
            }
            let report = match report {
                Err(error) if is_the_hosts_fault(&error) => return Err(Failure::input(error)),
                other => other.map_err(|error| error.to_string()),
            };
            let score = report.as_ref().map_or(0.0, |report| rubric.score(report));
            rows.push(Row { name: entrant.name.clone(), score, report });
        }
        let not_graded = entrants[rows.len()..].iter().map(|entrant| entrant.name.clone()).collect();
        Ok(Grades { rows, left_out, not_graded })
    }
}

/// Our own solver as an entrant.
impl Subject for Solver {
    fn restart(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn ask(&mut self, request: &Position, budget: &Budget) -> Response {
        match self.until(budget.deadline, |solver| solver.winning_move(request, Seat::FIRST)) {
            Ok(card) => Response::Reply(card.into()),
            Err(limit) => Response::Broken {
                verdict: Verdict::Timeout,
                text: None,
                why: format!("The solver stopped: {limit}."),
            },
        }
    }
}
