//! Whatever can take a seat in a game.

use std::time::Duration;

use crate::budget::Budget;
use crate::contest::game::HostedGame;
use crate::contest::host::Host;
use crate::contest::sparring::Sparring;
use crate::contest::thinker::Thinker;
use crate::game::{Card, Position};
use crate::judge::cases::as_request;
use crate::judge::program::Program;
use crate::judge::{Reply, Response, Subject};
use crate::process::monitor::Monitor;

/// One side of one game. A wait ends with its `budget`, in a timeout.
pub(super) trait Player {
    /// Waits until it is ready to play.
    fn admit(&mut self, _game: &HostedGame, _budget: &Budget) -> Result<(), Response> {
        Ok(())
    }

    /// A `move`, or a response that is no reply.
    fn next_move(&mut self, game: &HostedGame, budget: &Budget) -> Response;

    /// The server that it plays on, if it needs one.
    fn host(&mut self) -> Option<&mut (dyn Host + Send)> {
        None
    }

    /// Tells it how the game ended.
    fn dismiss(&mut self, _game: &HostedGame) {}

    fn monitor(&self) -> Option<&Monitor> {
        None
    }

    /// Keeps it from thinking until it is woken. A bot may still talk to its server, which takes little work.
    fn rest(&mut self) {
        const TO_TALK: Duration = Duration::from_millis(50);
        let allowance = if self.host().is_some() { TO_TALK } else { Duration::ZERO };
        self.monitor().iter().for_each(|monitor| monitor.rest(allowance));
    }

    /// Gives the processor time that it has used meanwhile.
    fn wake(&self) -> Duration {
        self.monitor().map(Monitor::wake).unwrap_or_default()
    }
}

impl Player for Sparring<Thinker> {
    fn next_move(&mut self, game: &HostedGame, _: &Budget) -> Response {
        let clock = game.mover().map(|mover| game.time_left(mover)).unwrap_or_default();
        let guess = self.guess(&game.position);
        guess.unwrap_or_else(|| Response::Reply(Reply::Move(self.solver.choose(&game.position, clock).card)))
    }
}

impl Player for fn(&Position) -> Card {
    fn next_move(&mut self, game: &HostedGame, _: &Budget) -> Response {
        Response::Reply(Reply::Move(self(&game.position)))
    }
}

impl Player for Program {
    fn next_move(&mut self, game: &HostedGame, budget: &Budget) -> Response {
        match ask_for_a_card(self, &game.position, budget) {
            Ok((card, _)) => Response::Reply(Reply::Move(card)),
            Err(response) => response,
        }
    }

    fn monitor(&self) -> Option<&Monitor> {
        self.process.as_ref().map(|process| &process.monitor)
    }
}

/// The card that a solver plays in a game of two, and whether it claims a win. After a bare `win`, it is asked where
/// each card leads. Where it shows no way to win, it gets no help: the card is its smallest.
pub(crate) fn ask_for_a_card(
    solver: &mut dyn Subject,
    position: &Position,
    budget: &Budget,
) -> Result<(Card, Option<bool>), Response> {
    let mut ask =
        |position: &Position| match solver.ask(&as_request(position).expect("the game goes on"), budget) {
            Response::Reply(reply) => Ok(reply),
            broken => Err(broken),
        };
    let reply = ask(position)?;
    if reply == Reply::Win {
        for (card, next) in position.successors().rev().filter(|(card, _)| card.fits(position.pile())) {
            let wins =
                if next.is_over() { next.winner() == position.mover() } else { ask(&next)? == Reply::Loss };
            if wins {
                return Ok((card, Some(true)));
            }
        }
    }
    Ok((reply.card().or(position.moves().next()).expect("the mover has a card"), reply.claims_win()))
}
