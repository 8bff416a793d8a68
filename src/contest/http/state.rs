//! The state of a game, as the HTTP protocol spells it.

use std::time::{Duration, SystemTime};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::contest::game::HostedGame;
use crate::game::Seat;

pub(super) const GAME_ID: &str = "JUDG";
pub(super) const FINISHED: &str = "finished";

/// What a client needs of it. Seats count from 1.
#[derive(Deserialize)]
pub(super) struct State {
    pub(super) status: String,
    pub(super) stones: i64,
    pub(super) your_turn: bool,
    /// Some servers let the organiser stop the clocks, and refuse moves meanwhile.
    #[serde(default)]
    pub(super) paused: bool,
    pub(super) winner: Option<usize>,
    pub(super) reason: Option<String>,
    pub(super) players: [Player; 2],
}

#[derive(Deserialize)]
pub(super) struct Player {
    pub(super) cards: Vec<u32>,
    pub(super) time_remaining: f64,
}

pub(super) fn number(seat: Seat) -> usize {
    seat.index() + 1
}

/// The player who connects, as it joined.
pub(super) struct Guest {
    pub(super) name: String,
    pub(super) avatar: Option<u8>,
}

/// The whole state, on the server of `seat`. Without the guest's token, a caller is an observer.
pub(super) fn json(game: &HostedGame, seat: Seat, guest: Option<&Guest>, has_token: bool) -> Value {
    let (position, turn) = (&game.position, game.mover().filter(|_| guest.is_some()));
    let player = |other: Seat| {
        let cards = position.hand(other).cards().iter().map(|card| card.get());
        let playable = cards.clone().filter(|&card| turn.is_some() && card <= position.pile().get());
        let (name, avatar) = match guest {
            _ if other != seat => (Some(&game.names[other.index()]), number(other)),
            Some(guest) => (Some(&guest.name), guest.avatar.map_or(number(seat), usize::from)),
            None => (None, 0),
        };
        json!({
            "seat": number(other), "name": name, "occupied": name.is_some(), "reserved": false, "avatar": avatar,
            "bot": other != seat, "cards": Vec::from_iter(cards), "playable": Vec::from_iter(playable),
            "time_remaining": seconds(game.time_left(other)),
        })
    };
    let (moves, piles) = (moves(game), game.piles());
    let (status, reason) = match (guest, turn, piles[moves.len()]) {
        (None, ..) => ("waiting", ""),
        (_, Some(_), _) => ("playing", ""),
        _ if game.is_forfeited => (FINISHED, "the loser forfeited"),
        (.., ..0) => (FINISHED, "the loser played a card larger than the pile"),
        (.., 0) => (FINISHED, "the winner took the last stone"),
        _ => (FINISHED, "the loser has no card small enough"),
    };
    let last_played = game.timings.last().map_or(game.created_at, |timing| timing.1);
    json!({
        "id": GAME_ID,
        "label": "",
        "status": status,
        "version": 1 + usize::from(guest.is_some()) + moves.len() + usize::from(game.is_forfeited),
        "initial_stones": piles[0],
        "stones": position.pile().get(),
        "num_cards": game.cards(),
        "time_limit": seconds(game.clock),
        "turn": turn.map(number),
        "paused": false,
        "players": Vec::from_iter(Seat::all(2).map(player)),
        "last_move": moves.last().map(|last| json!({ "seat": last["seat"], "card": last["card"] })),
        "moves": moves,
        "winner": game.winner().map(number),
        "reason": reason,
        "created_at": timestamp(game.created_at),
        "finished_at": (status == FINISHED).then(|| timestamp(last_played)),
        "tournament": null,
        "you": has_token.then_some(number(seat)),
        "your_turn": has_token && turn == Some(seat),
    })
}

fn moves(game: &HostedGame) -> Vec<Value> {
    let piles = game.piles();
    let each = piles.windows(2).zip(&game.timings).enumerate().map(|(index, (piles, &(elapsed, at)))| {
        json!({
            "number": index + 1, "seat": index % 2 + 1, "card": game.moves[index].get(), "stones_before": piles[0],
            "stones_after": piles[1], "elapsed": seconds(elapsed), "overdraw": piles[1] < 0, "at": timestamp(at),
        })
    });
    each.collect()
}

fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

fn timestamp(moment: SystemTime) -> f64 {
    moment.duration_since(SystemTime::UNIX_EPOCH).map_or(0.0, seconds)
}

/// `state` as the `key value...` lines of `?format=text`.
pub(super) fn text(state: &Value) -> String {
    let word = |value: &Value| match value {
        Value::Null => "0".to_owned(),
        Value::Bool(truth) => u8::from(*truth).to_string(),
        Value::String(text) => if text.is_empty() { "-" } else { text }.to_owned(),
        Value::Array(cards) => Vec::from_iter(cards.iter().map(Value::to_string)).join(" "),
        number => number.to_string(),
    };
    let me = usize::from(state["you"] == 2);
    let (mine, theirs, last) = (&state["players"][me], &state["players"][1 - me], &state["last_move"]);
    let time = |player: &Value| format!("{:.3}", player["time_remaining"].as_f64().unwrap_or(0.0));
    let own = |key| (key, word(&state[key]));
    let lines = ["status", "you", "turn", "your_turn", "stones", "initial_stones", "num_cards"]
        .map(own)
        .into_iter()
        .chain([
            ("your_cards", word(&mine["cards"])),
            ("opp_cards", word(&theirs["cards"])),
            ("your_time", time(mine)),
            ("opp_time", time(theirs)),
            ("last_move", format!("{} {}", word(&last["seat"]), word(&last["card"]))),
        ]);
    lines
        .chain(["winner", "reason", "version"].map(own))
        .map(|(key, value)| format!("{key} {value}\n"))
        .collect()
}
