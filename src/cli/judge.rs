use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::args::{SolverArgs, seconds};
use super::output::{self, Outcome};
use super::progress::Terminal;
use super::suites::Suites;
use crate::contest::referee::{self, contender::Contender};
use crate::files::OutFile;
use crate::job::Refusal;
use crate::judge::save::save;
use crate::judge::{Session, Settings};
use crate::process::{Launch, REPLY_TIMEOUT};
use crate::render::junit::{Case, Junit};
use crate::scenario::append;

const AFTER_HELP: &str = "\
Each request is a line on the program's standard input: the stones, then each
hand, the mover's first, as in `10 1,2,3,4,5 1,2,3,4,5`. An empty hand is `-`.
Can the mover force a win alone? The program prints one line, and flushes it:
  win 4    yes, and 4 is a winning move
  win      yes
  loss     no
  move 4   only a choice, which must not throw a win away
A request does not name its house rules. They are those of --rules, or else
those that all the scenario files share.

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
  cardnim judge --suite ladder -- ./solver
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
    /// The program and its arguments. With tcp or http, {port} stands for the judge's port. With http,
    /// so do {server}, {game}, {seat} and {name} for the values of the CARDNIM_* variables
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
        let out = self.save.as_ref().map(|path| OutFile::claim(path, append::KIND)).transpose();
        if let (Ok(Some(out)), Some(junit)) = (&out, &junit)
            && out.is_same_as(&junit.out)
        {
            return Err(Refusal::file("write", &out.path, "--save and --junit need a file each"));
        }
        let (program, syllabus) = (self.program(), self.suites.syllabus());
        let Self { keep_going, shrink_time, solver_timeout: solve_time, .. } = self;
        let time_limit = self.time_limit.unwrap_or(Duration::MAX);
        let settings = Settings { keep_going, shrink_time, solve_time, time_limit, ..Settings::default() };
        self.solver.winding_down(|solver| {
            let (out, mut report) = Junit::guarding(junit.as_ref(), || {
                let terminal = Terminal::new(!self.json);
                let session = &mut Session::new(settings, solver, &terminal);
                Ok((out?, referee::judge(&program?, &syllabus?, session)?))
            })?;
            let solver = &mut self.solver.untimed_solver();
            let saved = out.map(|out| solver.within(solve_time, |solver| save(&out, &report, solver)));
            let note = saved.transpose().map_err(|error| report.errors.push(error)).ok().flatten();
            report.errors.extend(junit.and_then(|junit| junit.write(&Case::of_suites(&report)).err()));
            let printed =
                output::either(self.json, &report, || report.conclusion() + &note.unwrap_or_default());
            report.errors.iter().for_each(|error| _ = output::refusal(error, false));
            printed.map(|()| report.status())
        })
    }

    fn program(&self) -> Result<Contender, Refusal> {
        let launch = Launch::new(self.command.clone(), self.solver.timeout.unwrap_or(REPLY_TIMEOUT));
        match self.protocol {
            Protocol::Line if self.port.is_some() || launch.takes_port() => {
                Err(Refusal::input("a port is for --protocol tcp or --protocol http"))
            }
            Protocol::Line => Ok(Contender::Line(launch)),
            Protocol::Tcp => Ok(Contender::Tcp(launch, self.port)),
            Protocol::Http => Ok(Contender::Http(launch, self.port)),
        }
    }
}
