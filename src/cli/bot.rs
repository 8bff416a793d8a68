use std::time::Duration;

use clap::Args;

use super::args::{SolverArgs, seconds};
use super::outcome::{Exit, Failure, Outcome};
use super::output;
use crate::cli::contest::guest::{Ending, Event};
use crate::cli::contest::thinker::Thinker;
use crate::cli::contest::{http, tcp};
use crate::text::{counted, printable};

/// Play one game on a contest server
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg.help("Think for at most this long on any move")),
    after_help = "The exit status is 0 once the game has ended, whoever won.

Examples:
  cardnim bot --tcp localhost:5000
  cardnim bot --server http://localhost:8000 --game K7PX --seat 2"
)]
pub(super) struct Bot {
    /// Play on this TCP server, whatever the HTTP settings say
    #[arg(long, value_name = "HOST:PORT")]
    tcp: Option<String>,
    /// With --tcp, the time for all our moves. An HTTP server reports its own
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    clock: Duration,
    /// Play on this HTTP server
    #[arg(long, value_name = "URL", env = "CARDNIM_SERVER")]
    server: Option<String>,
    /// The game's id on the HTTP server
    #[arg(long, value_name = "ID", env = "CARDNIM_GAME")]
    game: Option<String>,
    /// The seat to ask the HTTP server for: 1 or 2 [default: the first that is free]
    #[arg(long, value_name = "N", env = "CARDNIM_SEAT")]
    seat: Option<String>,
    /// The name to play under
    #[arg(long, env = "CARDNIM_NAME", default_value = "cardnim")]
    name: String,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Bot {
    pub(super) fn run(self) -> Outcome {
        let mut thinker = Thinker::new(self.solver.untimed_solver(), self.solver.timeout);
        // Losing the log is no reason to lose the game.
        let mut tell = |event: Event| drop(output::line(describe(&event)));
        let ending = match &self.tcp {
            Some(address) => tcp::play(address, &printable(&self.name), self.clock, &mut thinker, &mut tell),
            None => http::play(&self.venue()?, &mut thinker, &mut tell),
        };
        output::line(match ending.map_err(Failure::input)? {
            Ending::Won => "Won.".to_owned(),
            Ending::Lost => "Lost.".to_owned(),
            Ending::Aborted(reason) => format!("The game ended with no winner: {reason}"),
        })?;
        Ok(Exit::Done)
    }

    /// Launchers set a variable to nothing, or the seat to 0, to leave it open.
    fn venue(&self) -> Result<http::Venue<'_>, Failure> {
        let [server, game, seat] = [&self.server, &self.game, &self.seat]
            .map(|given| given.as_deref().filter(|text| !text.is_empty()));
        let (Some(server), Some(game)) = (server, game) else {
            return Err(Failure::input("say where to play: --tcp HOST:PORT, or --server URL and --game ID"));
        };
        let seat = match seat {
            None | Some("0") => None,
            Some("1") => Some(1),
            Some("2") => Some(2),
            Some(_) => return Err(Failure::input("--seat is 1 or 2")),
        };
        Ok(http::Venue { server, game, name: &self.name, seat })
    }
}

fn describe(event: &Event) -> String {
    match event {
        Event::Seated(seat) => format!("Playing in seat {}.", seat.index() + 1),
        Event::Moved { position, choice, clock } => {
            let outlook = match choice.wins {
                Some(true) => "a forced win",
                Some(false) => "lost against best play",
                None => "not solved yet",
            };
            let (pile, left) = (counted(position.pile(), "stone"), clock.as_secs_f64());
            format!("{pile}: played {} ({outlook}), {left:.1} s left.", choice.card)
        }
    }
}
