//! The client's side of the TCP protocol.

use std::io;
use std::time::Duration;

use super::connection::{Connection, Prompt};
use crate::contest::game::CLOCK;
use crate::contest::guest::{Chooser, Ending, Event, Outage, invalid};
use crate::game::{Card, Position, Seat};
use crate::text::quoted;

/// Plays one game on the server at `address`, with `clock` for all our moves. `cards` is k, if the user gave it.
pub(crate) fn play(
    address: &str,
    name: &str,
    cards: Option<u16>,
    mut clock: Duration,
    choose: Chooser,
    tell: &dyn Fn(Event),
) -> io::Result<Ending> {
    let mut server = Outage::outlast(clock, tell, || Connection::open(address))?;
    let (seat, mut position) = greeting(&server.join(name)?, cards)?;
    tell(Event::Seated(seat));
    // The opponent may use its whole clock on one move.
    let patience = clock.max(CLOCK).saturating_mul(2);
    loop {
        let Prompt { pile, began } = match (server.wait_for_turn(patience), position.winner()) {
            (Err(_), Some(_)) => return Ok(Ending::Won),
            (turn, _) => turn?,
        };
        if pile <= 0 {
            // Below 0, the opponent overdrew or ran out of time.
            let has_won = position.winner().map_or(pile < 0, |winner| winner == seat);
            return Ok(if has_won { Ending::Won } else { Ending::Lost });
        }
        if position.mover() != Some(seat) {
            position = after_opponent(&position, pile)?;
        } else if pile != i64::from(position.pile().get()) {
            return Err(invalid(format!(
                "the server has {pile} stones before any move, not {}",
                position.pile()
            )));
        }
        if position.is_over() {
            // No card fits, but this server ends the game only at an overdraw, or when we leave.
            if let Some(card) = position.hand(seat).cards().first() {
                server.play(*card)?;
                let _ = server.wait_for_turn(Duration::ZERO);
            }
            return Ok(Ending::Lost);
        }
        let choice = choose(&position, clock);
        server.play(choice.card)?;
        clock = clock.saturating_sub(began.elapsed());
        tell(Event::Moved { position: &position, choice, clock });
        position = position.play(choice.card).map_err(io::Error::other)?;
    }
}

/// Reads `SEAT STONES K`. One year's server leaves out the last.
fn greeting(line: &str, given: Option<u16>) -> io::Result<(Seat, Position)> {
    let unexpected = |why: String| invalid(format!("the server's greeting is {}: {why}", quoted(line)));
    let given = given.map(|cards| cards.to_string());
    let (seat, stones, cards) = match (&line.split_whitespace().collect::<Vec<_>>()[..], given.as_deref()) {
        (&[seat @ ("1" | "2"), stones], Some(cards)) => (seat, stones, cards),
        (&["1" | "2", _], None) => {
            return Err(unexpected(
                "it lacks k, the number of cards in each hand. Give that with --cards".to_owned(),
            ));
        }
        (&["1" | "2", _, cards], Some(given)) if cards != given => {
            return Err(unexpected(format!("its k is not the {given} of --cards")));
        }
        (&[seat @ ("1" | "2"), stones, cards], _) => (seat, stones, cards),
        _ => return Err(unexpected("expected SEAT STONES CARDS".to_owned())),
    };
    let position = format!("{stones} 1..{cards} 1..{cards}").parse::<Position>();
    let seat = Seat::new(usize::from(seat == "2")).expect("there are two seats");
    Ok((seat, position.map_err(|fault| unexpected(fault.to_string()))?))
}

/// The opponent's card is the difference between the piles.
fn after_opponent(position: &Position, pile: i64) -> io::Result<Position> {
    let taken = u32::try_from(i64::from(position.pile().get()) - pile).ok();
    let next = taken.and_then(|taken| position.play(Card::new(taken).ok()?).ok());
    next.ok_or_else(|| {
        invalid(format!(
            "the pile went from {} to {pile}, which no card of the opponent's does",
            position.pile()
        ))
    })
}
