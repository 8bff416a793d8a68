//! Positions and plays in words.

use crate::game::replay::{left_without_a_card, plays};
use crate::game::{Card, Hand, HouseRules, Names, Position, Seat, Team};
use crate::text::{counted, list};

/// "Alice holds 1..5 (5 cards), and Bob holds 7 (1 card)." The counts keep `25` from passing for `1..25`.
pub(crate) fn holdings<'a>(hands: impl Iterator<Item = (Seat, &'a Hand)>, names: &Names) -> String {
    let each = hands.map(|(seat, hand)| match hand.len() {
        0 => format!("{} holds no cards", names.of(seat)),
        cards => format!("{} holds {hand} ({})", names.of(seat), counted(cards, "card")),
    });
    format!("{}.", list(each, "and"))
}

/// The start of a game, what has been played since, and who is to play.
pub(crate) fn setting(start: &Position, played: &[Card], names: &Names) -> String {
    let hands = holdings(Seat::all(start.players()).zip(start.hands()), names);
    let mut lines = vec![format!("{}. {hands}", counted(start.pile(), "stone"))];
    lines.extend(start.rules().sentences());
    lines.extend(put_out(start.out(), names));
    let plays = plays(start, played);
    lines.extend(plays.iter().map(|(before, card, after)| play(before, *card, after, names)));
    let end = plays.last().map_or(start, |(.., end)| end);
    lines.extend(end.mover().map(|mover| format!("{} is to play.", names.of(mover))));
    lines.join("\n")
}

/// "Bob plays 3, leaving 1. Alice has no card that fits, and is out."
pub(crate) fn play(before: &Position, card: Card, after: &Position, names: &Names) -> String {
    let played = format!("{} plays {card}{}.", names.of_winner(before.mover()), effect(before, card, after));
    match put_out(left_without_a_card(before, card, after), names) {
        Some(out) => format!("{played} {out}"),
        None => played,
    }
}

/// What follows "plays 3".
fn effect(before: &Position, card: Card, after: &Position) -> String {
    match after.pile().get() {
        0 if before.rules().has(HouseRules::MISERE) => " and takes the last stone, which loses".to_owned(),
        0 => " and takes the last stone".to_owned(),
        _ if !card.fits(before.pile()) => ", overdraws, and is out".to_owned(),
        left => format!(", leaving {left}"),
    }
}

pub(crate) fn put_out(players: Team, names: &Names) -> Option<String> {
    let (has, is) = if players.len() == 1 { ("has", "is") } else { ("have", "are") };
    (!players.is_empty())
        .then(|| format!("{} {has} no card that fits, and {is} out.", names.of_team(players)))
}

pub(crate) fn winner(position: &Position, winner: Option<Seat>, names: &Names) -> String {
    match winner {
        Some(seat) if position.is_over() => format!("The game is over: {} has won.", names.of(seat)),
        Some(seat) => format!("{} can force a win.", names.of(seat)),
        None => "Nobody can force a win alone.".to_owned(),
    }
}

pub(crate) fn team_result(position: &Position, team: Team, wins: bool, names: &Names) -> String {
    let result = match (position.is_over(), wins) {
        (true, true) => "has won",
        (true, false) => "has lost",
        (false, true) => "can force a win",
        (false, false) => "cannot force a win",
    };
    format!("The team of {} {result}.", names.of_team(team))
}
