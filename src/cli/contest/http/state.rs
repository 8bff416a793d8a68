//! The state of a game, as the HTTP protocol spells it.

use serde::{Deserialize, Serialize};

use crate::cli::contest::host::{CLOCK, HostedGame};
use crate::game::{Card, Seat};

/// Seats count from 1. A client reads only the fields that it needs.
#[derive(Serialize, Deserialize, Default)]
pub(super) struct State {
    #[serde(skip_deserializing)]
    id: &'static str,
    pub(super) status: String,
    pub(super) stones: i64,
    #[serde(skip_deserializing)]
    initial_stones: u32,
    #[serde(skip_deserializing)]
    num_cards: usize,
    #[serde(skip_deserializing)]
    time_limit: f64,
    #[serde(skip_deserializing)]
    turn: Option<usize>,
    #[serde(skip_deserializing)]
    you: Option<usize>,
    pub(super) your_turn: bool,
    /// Some servers let the organiser stop the clocks, and refuse moves meanwhile.
    #[serde(default)]
    pub(super) paused: bool,
    pub(super) winner: Option<usize>,
    pub(super) reason: Option<String>,
    #[serde(skip_deserializing)]
    version: usize,
    #[serde(skip_deserializing)]
    last_move: Option<Move>,
    #[serde(skip_deserializing)]
    moves: Vec<Move>,
    pub(super) players: [Player; 2],
}

#[derive(Serialize, Deserialize, Default)]
pub(super) struct Player {
    #[serde(skip_deserializing)]
    seat: usize,
    #[serde(skip_deserializing)]
    name: String,
    #[serde(skip_deserializing)]
    occupied: bool,
    pub(super) cards: Vec<u32>,
    #[serde(skip_deserializing)]
    playable: Vec<u32>,
    pub(super) time_remaining: f64,
}

#[derive(Serialize, Clone, Copy, Default)]
struct Move {
    number: usize,
    seat: usize,
    card: u32,
    stones_before: u32,
    stones_after: u32,
    overdraw: bool,
}

pub(super) const GAME_ID: &str = "JUDG";
pub(super) const FINISHED: &str = "finished";

pub(super) fn number(seat: Seat) -> usize {
    seat.index() + 1
}

impl State {
    /// `guest` is the guest's name once it has joined. Without its token, a caller is an observer.
    pub(super) fn of(game: &HostedGame, guest: Option<&str>, has_token: bool) -> Self {
        let position = &game.position;
        let turn = position.mover().filter(|_| guest.is_some());
        let player = |seat: Seat| {
            let cards = position.hand(seat).cards().iter().map(|card| card.get());
            let is_guest = seat == game.guest;
            Player {
                seat: number(seat),
                name: if is_guest { guest.unwrap_or_default() } else { "cardnim judge" }.to_owned(),
                occupied: !is_guest || guest.is_some(),
                playable: cards
                    .clone()
                    .filter(|&card| turn.is_some() && card <= position.pile().get())
                    .collect(),
                cards: cards.collect(),
                time_remaining: if is_guest { game.clock } else { CLOCK }.as_secs_f64(),
            }
        };
        let moves = moves(game.opening.pile().get(), &game.moves);
        let status = match (guest, turn) {
            (None, _) => "waiting",
            (_, Some(_)) => "playing",
            (_, None) => FINISHED,
        };
        let reason = match (position.is_over(), position.pile().get()) {
            (false, _) => "",
            (true, 0) => "the winner took the last stone",
            (true, _) => "the loser has no card small enough",
        };
        Self {
            id: GAME_ID,
            status: status.to_owned(),
            stones: position.pile().get().into(),
            initial_stones: game.opening.pile().get(),
            num_cards: game.cards(),
            time_limit: CLOCK.as_secs_f64(),
            turn: turn.map(number),
            you: has_token.then_some(number(game.guest)),
            your_turn: has_token && turn == Some(game.guest),
            paused: false,
            winner: position.winner().map(number),
            reason: Some(reason.to_owned()),
            version: 1 + usize::from(guest.is_some()) + moves.len(),
            last_move: moves.last().copied(),
            moves,
            players: [0, 1].map(|index| player(Seat::new(index).expect("there are two seats"))),
        }
    }

    /// The `key value...` lines of `?format=text`.
    pub(super) fn text(&self) -> String {
        let me = usize::from(self.you == Some(2));
        let (mine, theirs) = (&self.players[me], &self.players[1 - me]);
        let cards = |player: &Player| player.cards.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        let last = self.last_move.unwrap_or_default();
        let lines = [
            ("status", self.status.clone()),
            ("you", self.you.unwrap_or(0).to_string()),
            ("turn", self.turn.unwrap_or(0).to_string()),
            ("your_turn", u8::from(self.your_turn).to_string()),
            ("stones", self.stones.to_string()),
            ("initial_stones", self.initial_stones.to_string()),
            ("num_cards", self.num_cards.to_string()),
            ("your_cards", cards(mine)),
            ("opp_cards", cards(theirs)),
            ("your_time", format!("{:.3}", mine.time_remaining)),
            ("opp_time", format!("{:.3}", theirs.time_remaining)),
            ("last_move", format!("{} {}", last.seat, last.card)),
            ("winner", self.winner.unwrap_or(0).to_string()),
            ("reason", self.reason.as_deref().filter(|reason| !reason.is_empty()).unwrap_or("-").to_owned()),
            ("version", self.version.to_string()),
        ];
        lines.iter().map(|(key, value)| format!("{key} {value}\n")).collect()
    }
}

/// No card overdraws: the judge never does, and it ends the game before it would play a guest's.
fn moves(mut stones: u32, cards: &[Card]) -> Vec<Move> {
    let each = cards.iter().map(|card| card.get()).enumerate().map(|(index, card)| {
        let stones_before = stones;
        stones -= card;
        Move {
            number: index + 1,
            seat: index % 2 + 1,
            card,
            stones_before,
            stones_after: stones,
            overdraw: false,
        }
    });
    each.collect()
}
