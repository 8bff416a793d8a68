//! A game in play.

use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Reply, bad_input, cards, duration, puzzle, read, seats};
use crate::game::{Card, IllegalMove, Seat};
use crate::solve::Solver;
use crate::strategy::choice::{self, Choice};
use crate::strategy::narration;
use crate::strategy::puzzle::Puzzle;

/// Where a game stands, and how it got there.
pub fn board(request: &str, _: &mut Solver) -> Reply {
    let puzzle = puzzle(request)?;
    let Puzzle { start, played, position, names, .. } = &puzzle;
    let (mut before, mut plays) = (start.clone(), Vec::new());
    for &card in played {
        let after = before.play(card).map_err(bad_input)?;
        let text = narration::play(&before, card, &after, names);
        plays.push(json!({ "seat": before.mover().map(Seat::index), "text": text }));
        before = after;
    }
    let players = Seat::all(start.players()).map(|seat| {
        let (name, hand) = (names.of(seat), position.hand(seat));
        json!({ "name": name, "cards": cards(hand.cards()), "fitting": hand.fitting(position.pile()).len() })
    });
    Ok(json!({
        "game": game(&puzzle),
        "stones": start.pile().get(),
        "left": position.pile().get(),
        "players": Value::from_iter(players),
        "out": seats(position.out()),
        "mover": position.mover().map(Seat::index),
        "winner": position.winner().map(Seat::index),
        "outset": narration::put_out(start.out(), names),
        "plays": plays,
    }))
}

/// The request that poses `puzzle`, less its team.
pub(super) fn game(Puzzle { start, played, names, .. }: &Puzzle) -> Value {
    let hands = start.hands().iter().map(ToString::to_string);
    json!({
        "position": Value::from_iter([start.pile().to_string()].into_iter().chain(hands)),
        "after": Value::from_iter(played.iter().map(Card::to_string)),
        "names": Value::from_iter(Seat::all(start.players()).map(|seat| names.raw(seat))),
    })
}

/// The best card that so many `seconds` allow, and whether it is known to win.
pub fn choose(request: &str, solver: &mut Solver) -> Reply {
    #[derive(Deserialize)]
    struct Own {
        seconds: Option<f64>,
    }
    let (puzzle, Own { seconds }) = (puzzle(request)?, read(request)?);
    if puzzle.position.is_over() {
        return Err(bad_input(IllegalMove::GameOver));
    }
    let Choice { card, wins } =
        choice::choose(&puzzle.position, puzzle.team_or_mover(), solver, duration(seconds));
    Ok(json!({ "card": card.get(), "wins": wins }))
}
