use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;

use super::args::{self, PositionArgs, SolverArgs};
use super::certificate::Verified;
use super::out_file::{Kind, OutFile, check_start};
use super::outcome::{Failure, Outcome, Status, place, with_remedy};
use super::{output, progress};
use crate::budget::{Budget, SolveError};
use crate::certificate::duel::start::Start;
use crate::certificate::format::{ONLY_DUELS, SIGNATURE};
use crate::certificate::prove::{Job, Progress, proof_budget, proof_solver};
use crate::certificate::read::Unverified;
use crate::certificate::verify::Unchecked;
use crate::certificate::{Claim, ProveError, Verdict, Version};
use crate::game::names::Names;
use crate::strategy::puzzle::Puzzle;
use crate::text::{bytes, quoted};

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
    /// The file to write. It may hold an earlier certificate of the same claim, and of no other
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Give up, with exit status 3, on a certificate larger than this
    #[arg(long, value_name = "SIZE", value_parser = args::size, default_value = "256M")]
    max_size: u64,
    /// The version of the file format [default: whichever gives the smaller file]
    #[arg(long, value_name = "N", value_parser = args::one_of([
        (Version::Records, "1", "Every position of the strategy, for any number of players"),
        (Version::Duel, "2", "A line and its departures, for two players"),
    ]))]
    format_version: Option<Version>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Prove {
    pub(super) fn run(self) -> Outcome {
        let puzzle = self.position.resolve()?;
        if self.out == Path::new("-") {
            return Err(Failure::file("write", &self.out, "a certificate is binary, so name a file"));
        }
        if self.format_version == Some(Version::Duel) && !is_duel(&puzzle) {
            return Err(Failure::input(format!("--format-version: {ONLY_DUELS}")));
        }
        let out = OutFile::claim(&self.out, KIND)?;
        check_replaceable(&out, &puzzle)?;
        let budget = self.solver.untimed().within(self.solver.time());
        let file = self.certificate(&puzzle, &budget)?;
        let verified = Verified::check(&file, &puzzle.names, &budget).map_err(|error| match error {
            Unverified::GaveUp(limit) => Failure::gave_up(format!(
                "{}\nThe proof was complete, in {}, and only its check was left.",
                with_remedy(limit),
                bytes(file.len() as f64)
            )),
            bug => Failure::wrong(format!(
                "the certificate fails its own check, which is a bug in cardnim: {bug}"
            )),
        })?;
        out.write(|| check_replaceable(&out, &puzzle).map(|()| &file))?;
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
            if puzzle.names != Names::standard(puzzle.start.players()) {
                output::line("It holds seats and no names, so give `verify` the same --names.")?;
            }
        }
        Ok(Status::Passed)
    }

    fn certificate(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Vec<u8>, Failure> {
        let (half, Puzzle { start, played, position, team, .. }) = (proof_budget(budget), puzzle);
        let (verdict, mut solver) = progress::watching(half.clone(), "solving", "steps", |half| {
            let mut solver = proof_solver(self.solver.engine, half);
            Verdict::find(position, *team, &mut solver).map(|verdict| (verdict, solver))
        })
        .map_err(|limit| Failure::gave_up(format!("{}\n{UNSOLVED}", with_remedy(limit))))?;
        let claim =
            Claim { start: start.clone(), played: played.clone(), position: position.clone(), verdict };
        let (progress, started, line) =
            (Arc::new(Progress::default()), Instant::now(), progress::bar("{msg}"));
        let shown = Arc::clone(&progress);
        let half = progress::watch(half, &line, move |_, _| format!("proving: {}", extent(&shown)));
        solver.set_watch(half.watch.clone());
        let job = Job { budget: &half, max_size: self.max_size, progress: &progress };
        let written = match self.format_version {
            Some(version) => job.write(version, &claim, &mut solver),
            None => job.write_smallest(&claim, &mut solver),
        };
        written.map_err(|error| self.failure(error, puzzle, &progress, started.elapsed()))
    }

    /// Says how far the proof came in `time`, and what would let it finish.
    fn failure(&self, error: ProveError, puzzle: &Puzzle, progress: &Progress, time: Duration) -> Failure {
        let at_this_rate =
            |so_far: f64| Some(so_far / progress.done()).filter(|_| progress.done() >= LEAST_SHOWN);
        let (cause, need) = match error {
            ProveError::GaveUp(limit @ SolveError::TimedOut) => {
                let seconds = at_this_rate(time.as_secs_f64()).map(|all| format!("{all:.1} s to write"));
                (with_remedy(limit), seconds)
            }
            ProveError::GaveUp(limit) => (with_remedy(limit), None),
            ProveError::TooLarge(_) => {
                (format!("{error} (see --max-size)"), at_this_rate(progress.bytes() as f64).map(bytes))
            }
            bug => return Failure::wrong(bug),
        };
        let mut message =
            format!("{cause}\nThe game is solved, and its proof had come to {}.", extent(progress));
        if let Some(need) = need {
            message += &format!(" At that rate it would take {need}, but later parts are mostly cheaper.");
        }
        message += match (self.format_version, is_duel(puzzle)) {
            (Some(Version::Records), true) => {
                "\nWithout --format-version 1, it can be a thousand times smaller."
            }
            _ => "\nRaise that limit, or prove a later position with --after.",
        };
        Failure::gave_up(message)
    }
}

/// Refuses a certificate that answers another question than `puzzle`, since it may have taken hours.
fn check_replaceable(out: &OutFile, puzzle: &Puzzle) -> Result<(), Failure> {
    const LONGEST_CLAIM: u64 = 1 << 20;
    let (Some(file), mut start) = (out.existing()?, Vec::new()) else { return Ok(()) };
    file.take(LONGEST_CLAIM)
        .read_to_end(&mut start)
        .map_err(|error| Failure::file("read", &out.path, error))?;
    let cause = match Unchecked::open(&start) {
        Ok(Unchecked { claim, .. }) => {
            let team = match claim.verdict {
                Verdict::TeamWins(team) | Verdict::TeamLoses(team) => Some(team),
                Verdict::Winner(_) | Verdict::Nobody => None,
            };
            if (&claim.start, &claim.played, team) == (&puzzle.start, &puzzle.played, puzzle.team) {
                return Ok(());
            }
            format!(
                "it proves another claim, about {} (see `cardnim verify`)",
                quoted(&claim.start.to_string())
            )
        }
        Err(rejection) if rejection.offset < Version::Records.first_line().len() => rejection.cause,
        // Its version is known and its claim is damaged, so it proves nothing.
        Err(_) => return Ok(()),
    };
    Err(Failure::file(
        "write",
        &out.path,
        format!("{cause}, so it is left as it is. Remove it, or name another file"),
    ))
}

const UNSOLVED: &str =
    "The game is not solved yet, so no proof was begun. One takes a few times as long as `solve`.
Raise that limit, or prove a later position with --after.";

/// A smaller part says nothing about the whole.
const LEAST_SHOWN: f64 = 0.001;

fn extent(progress: &Progress) -> String {
    let size = bytes(progress.bytes() as f64);
    match progress.done() {
        ..LEAST_SHOWN => format!("{size}, under 0.1% of its branches"),
        done => format!("{size}, {:.1}% of its branches", (done * 1000.0).floor() / 10.0),
    }
}

/// Whether version 2 can make the claim.
fn is_duel(puzzle: &Puzzle) -> bool {
    Start::of(&puzzle.position, puzzle.team_or_mover()).is_some()
}
