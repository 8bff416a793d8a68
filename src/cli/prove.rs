use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::args::{self, PositionArgs, SolverArgs};
use super::output::{self, Outcome};
use super::progress;
use crate::certificate::duel::start::Start;
use crate::certificate::format::ONLY_DUELS;
use crate::certificate::{Order, ProveError, Stage, Verified, Version, file};
use crate::game::Names;
use crate::job::{Refusal, Spelling};
use crate::solve::Solver;
use crate::status::Status;
use crate::text::place;

/// Write a certificate: a winning strategy that `verify` checks without a solver
#[derive(Args)]
#[command(mut_arg("rules", |arg| arg.hide(true)), after_help = "Examples:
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
    /// The version of the file format [default: 3, or for two players the smaller of 1 and 2, or 4 for a hard midgame]
    #[arg(long, value_name = "N", value_parser = args::one_of([
        (Version::Records, "1", "Every position of the strategy, for any number of players"),
        (Version::Duel, "2", "A line and its departures, for two players"),
        (Version::Teams, "3", "The strategy's moves alone, for any number of players"),
        (Version::Lemmas, "4", "Version 2, with positions that share one argument"),
    ]))]
    format_version: Option<Version>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(serde::Serialize)]
struct Written<'a> {
    #[serde(flatten)]
    verified: Verified,
    file: &'a str,
}

impl Prove {
    pub(super) fn run(self) -> Outcome {
        let puzzle = self.position.resolve()?;
        let is_duel = Start::of(&puzzle.position, puzzle.team_or_mover()).is_some();
        if matches!(self.format_version, Some(Version::Duel | Version::Lemmas)) && !is_duel {
            return Err(Refusal::input(format!("--format-version: {ONLY_DUELS}")));
        }
        let out = file::claim(&self.out, &puzzle)?;
        let (version, max_size) = (self.format_version, Some(self.max_size));
        let order = Arc::new(Order { version, max_size, ..Order::default() });
        let watched = Arc::clone(&order);
        let say = move |steps| match watched.progress.stage() {
            None => format!("solving: {steps} steps"),
            Some((Stage::Writing, _)) => format!("proving: {}", watched.progress),
            Some((Stage::Checking(_), _)) => format!("checking: {steps} steps in all"),
        };
        let prove = |budget| order.prove(&puzzle, &Solver::with_budget(self.solver.engine, budget), None);
        let proved = progress::watching(self.solver.untimed().within(self.solver.time()), say, prove);
        let (certificate, verified) = proved.map_err(|error| advised(error, &order))?;
        file::save(&out, &puzzle, &certificate)?;
        let (file, name) = (&self.out.to_string_lossy(), place(&self.out, None));
        let mut text = format!("{}\nWrote {name}: {}.\n", verified.in_words(), verified.extent());
        if puzzle.names != Names::standard(puzzle.start.players()) {
            text += "It holds seats and no names, so give `verify` the same --names.\n";
        }
        output::either(self.json, &Written { verified, file }, || text).map(|()| Status::Passed)
    }
}

/// Says how far the proof came, and what would let it finish.
fn advised(error: ProveError, Order { version, progress, .. }: &Order) -> Refusal {
    let (cause, limit) = match error {
        ProveError::GaveUp(limit) => (Spelling::Flags.remedy(limit), Some(limit)),
        ProveError::TooLarge(_) => (format!("{error} (see --max-size)"), None),
        bug => return bug.into(),
    };
    let advice = match progress.stage() {
        Some((Stage::Checking(_), _)) => "",
        Some(_) if *version == Some(Version::Records) => {
            "\nWithout --format-version 1, it can be a thousand times smaller."
        }
        _ => "\nRaise that limit, or prove a later position with --after.",
    };
    Refusal::gave_up(format!("{cause}\n{}{advice}", progress.at_the_end(limit)))
}
