use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{self, PositionArgs, Setup, SolverArgs};
use super::certificate::Verified;
use super::out_file::{Kind, OutFile, check_start};
use super::outcome::{Exit, Failure, Outcome, place};
use super::{output, progress};
use crate::budget::Budget;
use crate::certificate::format::SIGNATURE;
use crate::certificate::prove::{Job, Progress};
use crate::certificate::read::Unverified;
use crate::certificate::{Claim, ProveError, Verdict};
use crate::game::names::Names;
use crate::solve::{Engine, Solver};

const KIND: Kind = Kind {
    accept: |path, file| check_start(path, file, "a certificate", |start| start.starts_with(SIGNATURE)),
    only_grows: false,
};

/// Write a certificate: a winning strategy that `verify` checks without a solver
#[derive(Args)]
#[command(after_help = "Examples:
  cardnim prove 100 1..25 1..25 --out 100.cert
  cardnim prove 10 1..5 1..5 --after 4,2 --out line.cert
  cardnim prove 10 1..5 1..5 1..5 --team Alice,Carol --out team.cert")]
pub(super) struct Prove {
    #[command(flatten)]
    position: PositionArgs,
    /// The file to write. An earlier certificate is replaced only once the new one is complete and checked
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Give up, with exit status 3, on a certificate larger than this
    #[arg(long, value_name = "SIZE", value_parser = args::size, default_value = "256M")]
    max_size: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Prove {
    pub(super) fn run(self) -> Outcome {
        let setup = self.position.resolve()?;
        if self.out == Path::new("-") {
            return Err(Failure::file("write", &self.out, "a certificate is binary, so name a file"));
        }
        let out = OutFile::claim(&self.out, KIND)?;
        let budget = self.solver.untimed().within(self.solver.time());
        let file = self.certificate(&setup, &budget).map_err(|error| match error {
            ProveError::GaveUp(limit) => limit.into(),
            ProveError::TooLarge(_) => {
                Failure { exit: Exit::GaveUp, message: format!("{error} (see --max-size)") }
            }
            bug => Failure::wrong(bug),
        })?;
        let verified = Verified::check(&file, &setup.names, &budget).map_err(|error| match error {
            Unverified::GaveUp(limit) => limit.into(),
            bug => Failure::wrong(format!(
                "the certificate fails its own check, which is a bug in cardnim: {bug}"
            )),
        })?;
        out.write(|| Ok(&file))?;
        if self.json {
            let mut json = verified.json();
            json["file"] = self.out.to_string_lossy().into();
            output::json(&json)?;
        } else {
            output::line(format_args!(
                "{}\nWrote {}: {}.",
                verified.in_words(),
                place(&self.out, None),
                verified.extent()
            ))?;
            if setup.names != Names::standard(setup.start.players()) {
                output::line("It holds seats and no names, so give `verify` the same --names.")?;
            }
        }
        Ok(Exit::Done)
    }

    fn certificate(&self, setup: &Setup, budget: &Budget) -> Result<Vec<u8>, ProveError> {
        // The solver may fill whatever it is given, so it gets half of the memory, and the proof the other half.
        let half = budget.holding(budget.memory() / 2);
        // The search engine keeps what it learns, which suits the millions of related questions in a proof.
        let engine = if self.solver.engine == Engine::Auto { Engine::Search } else { self.solver.engine };
        let Setup { start, played, position, team, .. } = setup;
        let (verdict, mut solver) = progress::watching(half.clone(), "solving", "steps", |half| {
            let mut solver = Solver::with_budget(engine, half);
            Verdict::find(position, *team, &mut solver).map(|verdict| (verdict, solver))
        })?;
        let claim =
            Claim { start: start.clone(), played: played.clone(), position: position.clone(), verdict };
        progress::watching(half, "proving", "positions", |half| {
            let t=std::time::Instant::now(); let r=Job { budget: &half, max_size: self.max_size, progress: &Progress::default() }.write_smallest(&claim, &mut solver); eprintln!("writing {:?}", t.elapsed()); r
        })
    }
}
