use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::json;

use super::certificate::Verified;
use super::outcome::{Failure, Outcome, Status, place};
use super::{args, output};
use crate::budget::{Budget, SolveError};
use crate::certificate::Rejection;
use crate::certificate::read::Unverified;
use crate::certificate::verify::{Unchecked, usual_time};
use crate::game::names::Names;

/// Check a certificate against the rules, without a solver
#[derive(Args)]
#[command(after_help = "Examples:
  cardnim prove 100 1..25 1..25 --out 100.cert
  cardnim verify 100.cert

The claim comes from the file, so read what is printed. Exit status 1 means that it is not established.")]
pub(super) struct Verify {
    /// The certificate, or - for standard input
    file: PathBuf,
    /// The players' names, in turn order [default: Alice,Bob,Carol,...]
    #[arg(long, value_name = "A,B,...")]
    names: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Give up after this long, with exit status 3 [default: 60, and 10 more for each MiB of the file]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// The memory budget, such as 512M or 8G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = args::size)]
    memory: Option<u64>,
}

impl Verify {
    pub(super) fn run(self) -> Outcome {
        let untimed = Budget { memory: self.memory, ..Budget::default() };
        let (started, time) = (Instant::now(), |bytes| self.timeout.unwrap_or(usual_time(bytes)));
        let file = read_within(&self.file, &untimed, time(0))?;
        let budget = untimed.within(time(file.len()).saturating_sub(started.elapsed()));
        let names = match (Unchecked::open(&file).map(|file| file.claim.start.players()), &self.names) {
            (Ok(players), Some(list)) => {
                args::given_names(list, players).map_err(|fault| fault.within("--names"))?
            }
            (Ok(players), None) => Names::standard(players),
            (Err(rejection), _) => return self.reject(&rejection),
        };
        match Verified::check(&file, &names, &budget) {
            Ok(verified) if self.json => output::json(&verified.json())?,
            Ok(verified) => {
                output::line(format_args!("{}\nVerified: {}.", verified.in_words(), verified.extent()))?
            }
            Err(Unverified::GaveUp(limit)) => return Err(limit.into()),
            Err(Unverified::Rejected(rejection)) => return self.reject(&rejection),
        }
        Ok(Status::Passed)
    }

    fn reject(&self, rejection: &Rejection) -> Outcome {
        if rejection.is_from_later_release {
            return Err(Failure::file("read", &self.file, &rejection.cause));
        }
        match self.json {
            true => output::json(
                &json!({"ok": false, "offset": rejection.offset, "error": rejection.to_string()}),
            ),
            false => output::line(format_args!("{} is rejected at {rejection}", place(&self.file, None))),
        }?;
        Ok(Status::Failed)
    }
}

/// On a thread of its own, since a pipe may stall for ever.
fn read_within(path: &Path, budget: &Budget, time: Duration) -> Result<Vec<u8>, Failure> {
    let ((sender, result), owned, budget) = (mpsc::channel(), path.to_owned(), budget.clone());
    let reader = thread::Builder::new().spawn(move || sender.send(read(&owned, &budget)));
    reader.map_err(|error| Failure::gave_up(format!("cannot start a thread: {error}")))?;
    result.recv_timeout(time).unwrap_or_else(|_| Err(SolveError::TimedOut.into()))
}

/// The whole file, unless its first bytes already rule it out.
fn read(path: &Path, budget: &Budget) -> Result<Vec<u8>, Failure> {
    const FIRST_LOOK: u64 = 64;
    let unreadable = |error| Failure::file("read", path, error);
    let (mut source, size): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        (Box::new(file), size)
    };
    let mut file = Vec::new();
    source.by_ref().take(FIRST_LOOK).read_to_end(&mut file).map_err(unreadable)?;
    if Unchecked::open(&file).is_err_and(|rejection| rejection.offset < file.len()) {
        return Ok(file);
    }
    budget.check_growth(size as f64)?;
    source.take(budget.memory()).read_to_end(&mut file).map_err(unreadable)?;
    budget.check_growth(file.len() as f64)?;
    Ok(file)
}
