use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use super::output::{self, Outcome};
use super::{args, progress};
use crate::budget::Budget;
use crate::certificate::Verification;
use crate::certificate::file::read_within;
use crate::certificate::verified::verification;
use crate::certificate::verify::usual_time;
use crate::status::Status;
use crate::text::place;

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
        let check = |budget| {
            verification(
                (&file, &self.file),
                |players| Ok(args::names(self.names.as_deref(), players)?),
                &budget,
            )
        };
        let result = progress::watching(budget, |steps| format!("checking: {steps} steps"), check)?;
        let (status, text) = match &result {
            Verification::Accepted(found) => {
                (Status::Passed, format!("{}\nVerified: {}.\n", found.in_words(), found.extent()))
            }
            Verification::Rejected(why) => {
                (Status::Failed, format!("{} is rejected at {why}\n", place(&self.file, None)))
            }
        };
        output::either(self.json, &result, || text).map(|()| status)
    }
}
