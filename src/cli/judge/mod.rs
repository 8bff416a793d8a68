mod choice;
mod json;
mod positions;
mod records;
mod referee;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use choice::Choice;
use clap::{Args, ValueEnum};
use referee::Referee;

use super::args::{SolverArgs, seconds};
use super::contest::host::Host;
use super::contest::{http, tcp};
use super::out_file::OutFile;
use super::outcome::{Exit, Failure, Outcome};
use super::program::Program;
use super::program::process::Launch;
use super::{junit, output, progress, scenario_file};
use crate::judge::Report;
use crate::judge::report::Tally;
use crate::judge::session::{Session, Settings};
use crate::text::printable;

const REPLY_TIMEOUT: Duration = Duration::from_secs(10);

const AFTER_HELP: &str = "\
Each request is a line on the program's standard input: the stones, then each
hand, the mover's first, as in `10 1,2,3,4,5 1,2,3,4,5`. An empty hand is `-`.
Can the mover force a win alone? The program prints one line, and flushes it:
  win 4    yes, and 4 is a winning move
  win      yes
  loss     no
  move 4   only a choice, which must not throw a win away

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
    /// With tcp or http, the time for the games of openings and midgames together
    #[arg(long, value_name = "SECONDS", default_value = "55", value_parser = seconds)]
    time_limit: Duration,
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
    choice: Choice,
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
        let save = self.save.as_ref().map(|path| OutFile::claim(path, scenario_file::KIND)).transpose()?;
        let junit = self.junit.as_ref().map(|path| OutFile::claim(path, junit::KIND)).transpose()?;
        if let Some((save, _)) =
            save.as_ref().zip(junit.as_ref()).filter(|(save, junit)| save.is_same_as(junit))
        {
            return Err(Failure::file("write", &save.path, "--save and --junit need a file each"));
        }
        let report = self.judge()?;
        let saved = save.map_or(Ok(None), |out| {
            self.solver
                .untimed_solver()
                .within(self.solver_timeout, |solver| records::save(&out, &report, solver))
        });
        let written = junit.map_or(Ok(()), |out| records::junit(&out, &report));
        let errors: Vec<&Failure> = saved.as_ref().err().into_iter().chain(written.as_ref().err()).collect();
        let printed = if self.json {
            let mut json = json::report(&report);
            if let Some(error) = errors.first() {
                (json["ok"], json["error"]) = (false.into(), error.message.as_str().into());
            }
            output::json(&json)
        } else {
            let note = saved.as_ref().ok().and_then(Option::as_ref).map(|note| format!("{note}\n"));
            output::text(format_args!("{report}{}", note.unwrap_or_default()))
        };
        errors.iter().for_each(|error| output::note(format_args!("error: {}", error.message)));
        match printed {
            // A reader that has seen enough must not turn a failure into a pass.
            Err(failure) if failure.exit != Exit::Done => Err(failure),
            _ if errors.iter().any(|error| error.exit == Exit::BadInput) => Ok(Exit::BadInput),
            _ if report.failures().next().is_some() => Ok(Exit::Wrong),
            _ => Ok(if report.is_ok() { Exit::Done } else { Exit::GaveUp }),
        }
    }

    fn judge(&self) -> Result<Report, Failure> {
        let launch =
            Launch { words: self.command.clone(), timeout: self.solver.timeout.unwrap_or(REPLY_TIMEOUT) };
        let bar = progress::bar("{msg} {wide_bar} {pos}/{len}");
        let progress = &|tally: &Tally, is_shrinking| {
            bar.set_length(tally.total as u64);
            bar.set_position(tally.judged() as u64);
            bar.set_message(if is_shrinking {
                "shrinking a failure".to_owned()
            } else {
                printable(&tally.name)
            });
            if is_shrinking {
                bar.force_draw();
            }
        };
        let settings = Settings {
            keep_going: self.keep_going,
            shrink_time: self.shrink_time,
            solve_time: self.solver_timeout,
        };
        let mut session = Session { settings, solver: self.solver.untimed_solver(), progress };
        let report = if self.protocol == Protocol::Line {
            if self.port.is_some() || launch.takes_port() {
                return Err(Failure::input("a port is for --protocol tcp or --protocol http"));
            }
            session.run(&self.choice.batches()?, &mut Program::new(&launch))
        } else {
            let host = &|| self.host(&launch);
            Referee { session, launch: &launch, host, time_limit: self.time_limit }
                .run(&self.choice.schedules()?)
        };
        report.map_err(Failure::input)
    }

    fn host(&self, launch: &Launch) -> io::Result<Box<dyn Host>> {
        const ANY_FREE: u16 = 0;
        if self.protocol == Protocol::Http {
            return Ok(Box::new(http::Server::new(self.port.unwrap_or(ANY_FREE))?));
        }
        let otherwise = if launch.takes_port() { ANY_FREE } else { tcp::USUAL_PORT };
        Ok(Box::new(tcp::Server::new(self.port.unwrap_or(otherwise))?))
    }
}
