mod results;

use std::time::Duration;

use clap::Args;
use results::Record;

use super::args::{SolverArgs, seconds};
use super::contest::game::HostedGame;
use super::entrants::{Entrant, Entrants};
use super::outcome::{Failure, Outcome, Status};
use super::program::launch::REPLY_TIMEOUT;
use super::referee::bout;
use super::referee::contender::Contender;
use super::{output, progress, signals};
use crate::game::{InputError, Position, Team};
use crate::judge::cases::opening_cards;
use crate::solve::Solver;
use crate::strategy::review::Review;
use crate::text::{counted, printable, quoted};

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
  cardnim match --entrant cardnim --entrant 'ada=python3 solver.py' --opening 10/5 --opening 24/7
  cardnim match --entrant 'bo=tcp:python3 client.py {port}' --entrant 'cy=http:java Client'"
)]
pub(super) struct Match {
    /// The stones, and the k of the two hands of 1..k. Repeatable
    #[arg(long, value_name = "STONES/CARDS", default_value = "100/25", value_delimiter = ',', value_parser = opening)]
    opening: Vec<Position>,
    /// Each player's time for a whole game
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    clock: Duration,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    solver: SolverArgs,
    /// The time to review each game, after which its other moves are undecided
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, help_heading = "Solver")]
    solver_timeout: Duration,
}

fn opening(text: &str) -> Result<Position, InputError> {
    match text.parse() {
        Ok(position) if opening_cards(&position).is_some() => Ok(position),
        Err(fault) if text.contains('/') => Err(fault),
        _ => Err(InputError::new(format!("{} is not STONES/CARDS, such as 100/25", quoted(text)))),
    }
}

impl Match {
    pub(super) fn run(self) -> Outcome {
        signals::winding_down(self.solver.untimed(), |budget| {
            // Our bot in each seat and the review all keep tables, but only one of them works at a time.
            let third = budget.holding(budget.memory() / 3 * 2);
            let own = Contender::Own(self.solver.engine, third.clone());
            let entrants = self.entrants.resolve(self.solver.time(), &own)?;
            if entrants.len() < 2 {
                return Err(Failure::input(
                    "a match needs two entrants: `--entrant cardnim` adds our own bot",
                ));
            }
            let (records, unplayed) =
                self.play_all(&entrants, Solver::with_budget(self.solver.engine, third))?;
            let names = Vec::from_iter(entrants.iter().map(|entrant| entrant.name.as_str()));
            let undecided: usize = records.iter().map(|record| record.undecided().count()).sum();
            let status = Status::of(0, unplayed + undecided);
            match self.json {
                true => output::json(&results::json(&names, &records, status)),
                false => output::text(results::standings(&names, &records)),
            }?;
            Ok(status)
        })
    }

    /// Each game is printed as it ends. It also counts those that an interruption left unplayed.
    fn play_all(&self, entrants: &[Entrant], mut solver: Solver) -> Result<(Vec<Record>, usize), Failure> {
        let pairs = entrants.iter().enumerate().flat_map(|(index, one)| {
            entrants[index + 1..].iter().flat_map(move |other| [[one, other], [other, one]])
        });
        let fixtures = Vec::from_iter(
            self.opening.iter().flat_map(|opening| pairs.clone().map(move |pair| (opening, pair))),
        );
        let bar = progress::bar("{msg} {wide_bar} {pos}/{len}");
        bar.set_length(fixtures.len() as u64);
        let (mut records, mut review, budget) = (Vec::new(), Review::default(), solver.budget().clone());
        for &(opening, pair) in &fixtures {
            output::check_is_read()?;
            bar.set_message(format!("{} v {}", printable(&pair[0].name), printable(&pair[1].name)));
            bar.force_draw();
            let mut game = HostedGame::new(opening, pair.map(|entrant| entrant.name.as_str()), self.clock);
            let (contenders, time_to_join) =
                (pair.map(|entrant| &entrant.contender), self.solver.timeout.unwrap_or(REPLY_TIMEOUT));
            let forfeit = bout::play(&mut game, contenders, time_to_join, &budget).map_err(Failure::input)?;
            if budget.check().is_err() {
                let left = counted(fixtures.len() - records.len(), "game");
                bar.suspend(|| {
                    output::note(format_args!(
                        "incomplete: the match was interrupted, with {left} not played"
                    ))
                });
                break;
            }
            let findings = solver.within(self.solver_timeout, |solver| {
                review.findings((opening, &game.moves), Team::from, solver)
            });
            let record = Record { game, forfeit, findings };
            if !self.json {
                bar.suspend(|| output::line(&record))?;
            }
            records.push(record);
            bar.inc(1);
        }
        let unplayed = fixtures.len() - records.len();
        Ok((records, unplayed))
    }
}
