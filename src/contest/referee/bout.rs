//! One game between two contenders.

use std::io;
use std::time::Duration;

use super::contender::Contender;
use super::turns::{self, Players, while_attending};
use crate::budget::Budget;
use crate::contest::game::HostedGame;
use crate::game::{Position, Seat};
use crate::judge::{Response, Verdict};
use crate::process::is_the_machines_fault;
use crate::text::quoted;

/// How a player lost other than by the rules.
pub(crate) struct Forfeit {
    pub(crate) seat: Seat,
    pub(crate) verdict: Verdict,
    /// In sentences, safe to print.
    pub(crate) why: String,
}

impl Forfeit {
    /// For a `response` that is no card in hand.
    pub(crate) fn of(seat: Seat, response: &Response) -> Self {
        let said = response.text().map(|text| format!("It said {}. ", quoted(&text))).unwrap_or_default();
        let (verdict, why) = match response {
            Response::Broken { verdict, why, .. } if *verdict != Verdict::IllegalMove => {
                (*verdict, why.as_str())
            }
            _ => (Verdict::IllegalMove, "That card is not in its hand."),
        };
        Self { seat, verdict, why: said + why }
    }
}

/// How a program fails to show any sign of life within `time`, if it does. A bot must join a game, and a solver
/// must say something to the smallest position, twice. Fails only if the machine does.
pub(crate) fn roll_call(
    contender: &Contender,
    name: &str,
    time: Duration,
    budget: &Budget,
) -> io::Result<Option<(Verdict, String)>> {
    const CALL: &str = "1 1 1";
    let opening: Position = CALL.parse().expect("it is a position");
    let game = HostedGame::new(&opening, [name, "cardnim"], time);
    let mut contender = contender.clone();
    if let Contender::Line(launch) = &mut contender {
        launch.timeout = time;
    }
    let mut player = match contender.start(&game, Seat::FIRST) {
        Err(error) if is_the_machines_fault(&error) => return Err(error),
        Err(error) => return Ok(Some((Verdict::Crash, format!("{error}.")))),
        Ok(player) => player,
    };
    let (what, absence) = match contender {
        Contender::Line(_) => {
            let failure = (0..2).map(|_| player.next_move(&game, budget)).find(Response::is_fatal);
            (
                format!("answer `{CALL}`"),
                failure
                    .filter(|failure| matches!(failure, Response::Broken { verdict: Verdict::Timeout, .. })),
            )
        }
        _ => ("join".to_owned(), player.admit(&game, &budget.within(time)).err()),
    };
    let forfeit = absence.map(|response| Forfeit::of(Seat::FIRST, &response));
    Ok(forfeit.map(|Forfeit { verdict, why, .. }| {
        (verdict, format!("It did not {what} before its first game. {why}"))
    }))
}

/// Plays `game` to its end, which is soon once `budget` ends. A player has `time_to_join` before its clock starts.
/// Fails only if the machine does.
pub(crate) fn play(
    game: &mut HostedGame,
    contenders: [&Contender; 2],
    time_to_join: Duration,
    budget: &Budget,
) -> io::Result<Option<Forfeit>> {
    // The first seat joins last, so that it cannot think before its clock runs.
    let mut players = Players::default();
    for seat in Seat::all(2).rev() {
        let mut player = match contenders[seat.index()].start(game, seat) {
            Err(error) if is_the_machines_fault(&error) => return Err(error),
            Err(error) => {
                return Ok(Some(Forfeit { seat, verdict: Verdict::Crash, why: format!("{error}.") }));
            }
            Ok(player) => player,
        };
        let joining = || player.admit(game, &budget.within(time_to_join));
        if let Err(response) = while_attending(&mut players[seat.other().index()], game, joining) {
            return Ok(Some(Forfeit::of(seat, &response)));
        }
        player.rest();
        players[seat.index()] = Some(player);
    }
    let played = turns::play(game, &mut players, budget, |game, seat, response| {
        let response = response.expect("both seats are taken");
        match response.card() {
            Some(_) if game.time_left(seat).is_zero() => {
                Err(Forfeit { seat, verdict: Verdict::Timeout, why: "Its time ran out.".to_owned() })
            }
            Some(card) if game.position.hand(seat).contains(card) => {
                game.position.play(card).map(|_| card).map_err(|illegal| Forfeit {
                    seat,
                    verdict: Verdict::IllegalMove,
                    why: format!("{illegal}."),
                })
            }
            _ => Err(Forfeit::of(seat, &response)),
        }
    });
    game.is_forfeited = played.is_err();
    players.iter_mut().flatten().for_each(|player| player.dismiss(game));
    Ok(played.err())
}
