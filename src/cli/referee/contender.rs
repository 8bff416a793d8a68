//! Who plays, apart from any one game.

use std::io;

use super::bot::Bot;
use super::player::Player;
use crate::budget::Budget;
use crate::cli::contest::game::HostedGame;
use crate::cli::contest::thinker::Thinker;
use crate::cli::contest::{http, tcp};
use crate::cli::program::Program;
use crate::cli::program::launch::Launch;
use crate::game::{Card, Position, Seat};
use crate::judge::subject::Subject;
use crate::solve::{Engine, Solver};

/// How to bring a new player to each game.
#[derive(Clone)]
pub(crate) enum Contender {
    /// Our own bot.
    Own(Engine, Budget),
    /// It plays what this gives, without a search.
    Guesser(fn(&Position) -> Card),
    Line(Launch),
    /// With the port to listen on, if one was chosen.
    Tcp(Launch, Option<u16>),
    Http(Launch, Option<u16>),
}

impl Contender {
    pub(super) fn start(&self, game: &HostedGame, seat: Seat) -> io::Result<Box<dyn Player>> {
        const ANY_FREE: u16 = 0;
        Ok(match self {
            Self::Own(engine, budget) => {
                Box::new(Thinker::new(Solver::with_budget(*engine, budget.clone()), None))
            }
            Self::Guesser(guess) => Box::new(*guess),
            Self::Line(launch) => {
                let mut program = Program::new(launch);
                program.restart()?;
                Box::new(program)
            }
            Self::Tcp(launch, port) => {
                let port = port.unwrap_or(if launch.takes_port() { ANY_FREE } else { tcp::USUAL_PORT });
                Box::new(Bot::start(launch, Box::new(tcp::Server::new(port, seat)?), game)?)
            }
            Self::Http(launch, port) => Box::new(Bot::start(
                launch,
                Box::new(http::Server::new(port.unwrap_or(ANY_FREE), seat)?),
                game,
            )?),
        })
    }
}

/// Whether a player could not be started through no fault of its own.
pub(crate) fn is_the_hosts_fault(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::AddrInUse
}
