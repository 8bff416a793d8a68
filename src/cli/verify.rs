use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use super::output::{self, Outcome};
use super::{args, progress};
use crate::budget::Budget;
use crate::certificate::file::read_within;
use crate::certificate::verified::verification;
use crate::certificate::verify::usual_time;
use crate::certificate::{Promise, Verification};
use crate::game::{InputError, Names, Position};
use crate::status::Status;
use crate::text::place;

/// Check a certificate with the proved checker, without a solver
#[derive(Args)]
#[command(after_help = "Examples:
  cardnim prove 100 1..25 1..25 --out 100.cert
  cardnim verify 100.cert
  cardnim verify 100.cert --expect '100 1..25 1..25' --winner Alice

The claim comes from the file, so give --expect or read what is printed. Exit status 1 means that it is not established.")]
pub(super) struct Verify {
    /// The certificate, or - for standard input
    file: PathBuf,
    /// Fail unless the certificate is about this position
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    expect: Option<String>,
    /// The cards that it must have played first: 4,2 or Alice:4,Bob:2
    #[arg(long, value_name = "CARDS", requires = "expect")]
    after: Option<String>,
    /// Fail unless it shows that this player, or `nobody`, can force a win alone
    #[arg(long, value_name = "NAME", requires = "expect")]
    winner: Option<String>,
    /// The players' names, in turn order [default: Alice,Bob,Carol,...]
    #[arg(long, value_name = "A,B,...")]
    names: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Give up after this long, with exit status 3 [default: 60, and 100 more for each MiB of the file]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// The memory budget, such as 512M or 8G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = args::size)]
    memory: Option<u64>,
}

impl Verify {
    pub(super) fn run(self) -> Outcome {
        let promise = self.expect.as_deref().map(|position| self.promise(position)).transpose()?;
        let untimed = Budget { memory: self.memory, ..Budget::default() };
        let (started, time) = (Instant::now(), |bytes| self.timeout.unwrap_or(usual_time(bytes)));
        let file = read_within(&self.file, &untimed, time(0))?;
        let budget = untimed.within(time(file.len()).saturating_sub(started.elapsed()));
        // The names are of the game that is expected, which may have other players.
        let name = |players| match &promise {
            Some(promise) if promise.start.players() != players => Ok(Names::standard(players)),
            _ => Ok(args::names(self.names.as_deref(), players)?),
        };
        let check = |budget| verification((&file, &self.file), name, promise.as_ref(), &budget);
        let result = progress::watching(budget, |steps| format!("checking: {steps} steps"), check)?;
        output::either(self.json, &result, || result.in_words(&place(&self.file, None)) + "\n")?;
        Ok(if matches!(result, Verification::Accepted(_)) { Status::Passed } else { Status::Failed })
    }

    fn promise(&self, position: &str) -> Result<Promise, InputError> {
        let start = position.parse::<Position>().map_err(|fault| fault.within("--expect"))?;
        let names = args::names(self.names.as_deref(), start.players())?;
        let winner =
            self.winner.as_ref().map(|name| names.winner(name).map_err(|fault| fault.within("--winner")));
        let puzzle = args::played(start, self.after.as_deref(), names, None)?;
        Ok(Promise { start: puzzle.start, played: puzzle.played, winner: winner.transpose()? })
    }
}
