use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::args::{RulesArg, SolverArgs, seconds};
use super::entrants::EntrantArgs;
use super::output::{self, Outcome};
use super::progress::Terminal;
use crate::contest::tournament::{Tournament, usual_openings};
use crate::game::{InputError, Position};
use crate::judge::cases::opening_cards;
use crate::status::Status;
use crate::text::quoted;

/// Play a round robin, and find the moves that threw a win away
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg
        .help("A program's time to join, and for any one reply [default: 10 to join, and then its clock]")
        .help_heading(None)),
    after_help = "Every pair plays each opening from both seats. A program that crashes, runs out of time or plays a card \
that it does not hold loses that game. The exit status is 0 once every game is played and reviewed, whoever did \
badly, and 3 if a move could not be reviewed.

Examples:
  cardnim match --folder class --entrant sparring:100 --out games.jsonl
  cardnim match --entrant cardnim --entrant 'ada=python3 solver.py' --opening 10/5 --opening 24/7
  cardnim match --entrant 'bo=tcp:python3 client.py {port}' --entrant 'cy=http:java Client'"
)]
pub(super) struct Match {
    /// The stones, and the k of the two hands of 1..k. Repeatable [default: eight of growing hardness]
    #[arg(long, value_name = "STONES/CARDS", value_delimiter = ',', value_parser = opening)]
    opening: Vec<Position>,
    /// Chooses those eight
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "opening")]
    seed: u64,
    /// Each player's time for a whole game
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    clock: Duration,
    /// Add each game to this file, and play none again that it has
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The address of cardnim's page, for the link to each game
    #[arg(long, value_name = "URL", default_value = "index.html")]
    page: String,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    entrants: EntrantArgs,
    #[command(flatten)]
    solver: SolverArgs,
    /// The time to review each game, after which its other moves are undecided
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, help_heading = "Solver")]
    solver_timeout: Duration,
}

fn opening(text: &str) -> Result<Position, InputError> {
    match text.parse::<Position>() {
        Ok(position) if opening_cards(&position).is_some() && position.rules().is_plain() => Ok(position),
        Err(fault) if text.contains('/') => Err(fault),
        _ => Err(InputError::new(format!("{} is not STONES/CARDS, such as 100/25", quoted(text)))),
    }
}

impl Match {
    pub(super) fn run(self) -> Outcome {
        let Self {
            opening,
            seed,
            clock,
            out,
            page,
            json,
            rules,
            entrants,
            solver,
            solver_timeout: review_time,
        } = self;
        let (entrants, timeout) = (entrants.into(), solver.timeout);
        let rules = rules.or_none()?;
        let given = opening.into_iter().map(|opening| opening.under(rules)).collect::<Result<Vec<_>, _>>()?;
        let openings = if given.is_empty() { usual_openings(seed, rules) } else { given };
        let tournament = Tournament { entrants, openings, clock, timeout, review_time, out, page };
        solver.winding_down(|solver| {
            let results = tournament.play(&solver, &Terminal::new(!json))?;
            results.gaps.iter().for_each(|gap| output::note(format_args!("incomplete: {gap}")));
            output::either(json, &results, || &results)?;
            Ok(if results.complete { Status::Passed } else { Status::Unknown })
        })
    }
}
