//! Whatever can take a seat in a game.

use crate::budget::Budget;
use crate::contest::game::HostedGame;
use crate::contest::host::Host;
use crate::contest::thinker::Thinker;
use crate::game::{Card, Position};
use crate::judge::cases::as_request;
use crate::judge::program::Program;
use crate::judge::{Reply, Response, Subject};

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
}

impl Player for Thinker {
    fn next_move(&mut self, game: &HostedGame, _: &Budget) -> Response {
        let clock = game.mover().map(|mover| game.time_left(mover)).unwrap_or_default();
        Response::Reply(Reply::Move(self.choose(&game.position, clock).card))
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
            if next.is_over() || ask(&next)? == Reply::Loss {
                return Ok((card, Some(true)));
            }
        }
    }
    Ok((reply.card().or(position.moves().next()).expect("the mover has a card"), reply.claims_win()))
}
