mod records;

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::args::{SolverArgs, seconds};
use super::junit::{Case, Junit};
use super::out_file::OutFile;
use super::outcome::{Failure, Outcome, Status};
use super::program::Program;
use super::program::launch::{Launch, REPLY_TIMEOUT};
use super::referee::contender::Contender;
use super::referee::trial::Trial;
use super::suites::Suites;
use super::{output, progress, scenario_file, signals};
use crate::budget::Budget;
use crate::judge::session::{Session, Settings, Stage};
use crate::judge::tally::Tally;
use crate::judge::{Report, json};
use crate::solve::Solver;
use crate::text::printable;

const AFTER_HELP: &str = "\
Each request is a line on the program's standard input: the stones, then each
hand, the mover's first, as in `10 1,2,3,4,5 1,2,3,4,5`. An empty hand is `-`.
Can the mover force a win alone? The program prints one line, and flushes it:
  win 4    yes, and 4 is a winning move
  win      yes
  loss     no
  move 4   only a choice, which must not throw a win away

In Python, with a best_card of yours that returns a winning card or None:
  import sys
  for line in sys.stdin:
      stones, *hands = line.split()
      mine, theirs = ([] if hand == '-' else [int(card) for card in hand.split(',')] for hand in hands)
      card = best_card(int(stones), mine, theirs)
      print(f'win {card}' if card else 'loss', flush=True)

Examples:
  cardnim judge -- python3 solver.py
  cardnim judge --suite any,multiplayer --save regressions.yaml -- ./solver
  cardnim judge --protocol tcp -- python3 client.py {port}
  cardnim judge --protocol http -- java Client";

/// Test another solver, and find the smallest position that it gets wrong
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg
        .help("The program's time for each reply or move [default: 10]")
        .help_heading(None)),
    after_help = AFTER_HELP
)]
pub(super) struct Judge {
    /// The program and its arguments. With tcp or http, {port} stands for the judge's port
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// How to talk to the program
    #[arg(long, value_enum, default_value_t = Protocol::Line)]
    protocol: Protocol,
    /// The loopback port for tcp or http [default: any free one, but 5000 for tcp without {port}]
    #[arg(long)]
    port: Option<u16>,
    /// Finish each suite instead of stopping at its first wrong answer
    #[arg(long)]
    keep_going: bool,
    /// The time for shrinking each failure
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    shrink_time: Duration,
    /// Stop after this long. Whatever is not reached is not passed [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Append each shrunk failure to this scenario file, which may be new
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report, with a test case for each suite
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    suites: Suites,
    #[command(flatten)]
    solver: SolverArgs,
    /// The judge's own time to solve a position, after which it is unknown
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, help_heading = "Solver")]
    solver_timeout: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Protocol {
    /// One process answers positions on its standard input
    Line,
    /// A bot for the contest's TCP server, started once for each game
    Tcp,
    /// A bot for the contest's HTTP server, started once for each game with the CARDNIM_* variables set
    Http,
}

impl Judge {
    pub(super) fn run(self) -> Outcome {
        let junit = self.junit.as_ref().map(|path| Junit::claim(path, "judge")).transpose()?;
        let save = self.save.as_ref().map(|path| OutFile::claim(path, scenario_file::KIND)).transpose();
        if let (Ok(Some(save)), Some(junit)) = (&save, &junit)
            && save.is_same_as(&junit.out)
        {
            return Err(Failure::file("write", &save.path, "--save and --junit need a file each"));
        }
        signals::winding_down(self.solver.untimed(), |budget| {
            let printed = RefCell::new(Ok(()));
            let show = |entry| {
                if !self.json && printed.borrow().is_ok() {
                    *printed.borrow_mut() = output::text(entry);
                }
            };
            let (save, report) = Junit::guarding(junit.as_ref(), || Ok((save?, self.judge(budget, &show)?)))?;
            self.conclude(&report, save, junit, printed.into_inner())
        })
    }

    /// `so_far` is how the printing has gone.
    fn conclude(
        &self,
        report: &Report,
        save: Option<OutFile>,
        junit: Option<Junit>,
        so_far: Result<(), Failure>,
    ) -> Outcome {
        let saved = save.map_or(Ok(None), |out| {
            self.solver
                .untimed_solver()
                .within(self.solver_timeout, |solver| records::save(&out, report, solver))
        });
        let cases = records::cases(report).chain(saved.as_ref().err().map(Case::of_failure));
        let written = junit.map_or(Ok(()), |junit| junit.write(&Vec::from_iter(cases)));
        let errors: Vec<&Failure> = saved.as_ref().err().into_iter().chain(written.as_ref().err()).collect();
        let status = Status::of_all(errors.iter().map(|error| error.status).chain([report.status()]));
        let printed = if self.json {
            let mut json = json::report(report);
            if let Some(error) = errors.first() {
                (json["ok"], json["status"]) = (status.is_ok().into(), status.name().into());
                json["error"] = error.message.as_str().into();
            }
            output::json(&json)
        } else {
            let note = saved.as_ref().ok().and_then(Option::as_ref).map(|note| format!("{note}\n"));
            so_far.and_then(|()| output::text(report.conclusion() + &note.unwrap_or_default()))
        };
        errors.iter().for_each(|error| output::note(format_args!("error: {}", error.message)));
        printed.map(|()| status)
    }

    /// Each failure is shown as it is found.
    fn judge(&self, budget: Budget, show: &dyn Fn(String)) -> Result<Report, Failure> {
        let launch =
            Launch { words: self.command.clone(), timeout: self.solver.timeout.unwrap_or(REPLY_TIMEOUT) };
        let bar = progress::bar("{msg} {wide_bar} {pos}/{len}");
        let progress = &|tally: &Tally, stage| {
            bar.set_length(tally.total as u64);
            bar.set_position(tally.judged() as u64);
            match stage {
                Stage::Asking => bar.set_message(printable(&tally.name)),
                Stage::Shrinking => {
                    bar.set_message("shrinking a failure");
                    bar.force_draw();
                }
                Stage::Found => tally
                    .entry(tally.failures.len() - 1)
                    .into_iter()
                    .for_each(|entry| bar.suspend(|| show(entry))),
            }
        };
        let settings = Settings {
            keep_going: self.keep_going,
            is_grading: false,
            shrink_time: self.shrink_time,
            solve_time: self.solver_timeout,
            time_limit: self.time_limit.unwrap_or(Duration::MAX),
        };
        let session = &mut Session::new(settings, Solver::with_budget(self.solver.engine, budget), progress);
        let bot = match self.protocol {
            Protocol::Line if self.port.is_some() || launch.takes_port() => {
                return Err(Failure::input("a port is for --protocol tcp or --protocol http"));
            }
            Protocol::Line => {
                return session
                    .run(&self.suites.batches()?, &mut Program::diagnosed(&launch))
                    .map_err(Failure::input);
            }
            Protocol::Tcp => Contender::Tcp(launch, self.port),
            Protocol::Http => Contender::Http(launch, self.port),
        };
        Trial::run(session, &self.suites.schedules()?, &bot).map_err(Failure::input)
    }
}
