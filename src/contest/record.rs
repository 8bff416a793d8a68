//! One game of a tournament, with the moves that threw a win away.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::game::HostedGame;
use super::referee::bout::Forfeit;
use crate::game::{Card, HouseRules, Names, Position, Seat, Team};
use crate::judge::Verdict;
use crate::solve::Solver;
use crate::strategy::{Finding, Review};
use crate::text::{counted, list, printable};

/// Its JSON is also its line in a file of games, so a key may be added only with a default.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub(super) opening: String,
    #[serde(default, skip_serializing_if = "HouseRules::is_plain")]
    pub(super) rules: HouseRules,
    pub(super) seats: [String; 2],
    pub(super) moves: Vec<u32>,
    pub(super) winner: String,
    pub(super) blunders: Vec<Blunder>,
    /// The numbers of the moves that may or may not be blunders.
    pub(super) undecided: Vec<usize>,
    pub(super) forfeit: Option<NamedForfeit>,
    seconds: [f64; 2],
    /// It follows from the rest, and from where the page is.
    #[serde(skip_deserializing)]
    link: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Blunder {
    /// Counted from 1.
    #[serde(rename = "move")]
    number: usize,
    pub(super) name: String,
    stones: u32,
    card: u32,
    winning_card: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct NamedForfeit {
    pub(super) name: String,
    pub(super) verdict: Verdict,
    explanation: String,
}

/// As in `100/25`.
pub(super) fn short(opening: &Position) -> String {
    format!("{}/{}", opening.pile(), opening.hand(Seat::FIRST).len())
}

impl Record {
    /// Not yet reviewed.
    pub(super) fn of(game: &HostedGame, forfeit: Option<Forfeit>) -> Self {
        let name = |seat: Seat| game.names[seat.index()].clone();
        let winner = forfeit.as_ref().map(|forfeit| forfeit.seat.other()).or(game.winner());
        let seconds = |seat| game.time_used(seat).as_millis() as f64 / 1000.0;
        Self {
            opening: short(&game.opening),
            rules: game.opening.rules(),
            seats: game.names.clone(),
            moves: game.moves.iter().map(|card| card.get()).collect(),
            winner: name(winner.expect("the game has ended")),
            blunders: Vec::new(),
            undecided: Vec::new(),
            forfeit: forfeit.map(|Forfeit { seat, verdict, why }| NamedForfeit {
                name: name(seat),
                verdict,
                explanation: why,
            }),
            seconds: [Seat::FIRST, Seat::FIRST.other()].map(seconds),
            link: String::new(),
        }
    }

    pub(super) fn review(&mut self, opening: &Position, review: &mut Review, solver: &mut Solver) {
        let cards = Vec::from_iter(self.moves.iter().filter_map(|&card| Card::new(card).ok()));
        (self.blunders, self.undecided) = (Vec::new(), Vec::new());
        for (index, finding) in review.findings((opening, &cards), Team::from, solver) {
            let (number, card) = (index + 1, self.moves[index]);
            let (name, stones) = (
                self.player_of(number).to_owned(),
                opening.pile().get() - self.moves[..index].iter().sum::<u32>(),
            );
            match finding {
                Finding::Blunder(better) => {
                    self.blunders.push(Blunder { number, name, stones, card, winning_card: better.get() })
                }
                Finding::Undecided => self.undecided.push(number),
            }
        }
    }

    /// Who made the move of this `number`.
    pub(super) fn player_of(&self, number: usize) -> &str {
        &self.seats[1 - number % 2]
    }

    fn cards(&self) -> String {
        Vec::from_iter(self.moves.iter().map(u32::to_string)).join(",")
    }

    /// Links it to the `page`, with the players' names if the page takes them.
    pub(super) fn link_to(&mut self, page: &str) {
        let given = self.seats.each_ref().map(|name| Some(name.as_str()));
        let names = self.seats.iter().filter(|_| Names::given(&given, 2).is_ok());
        let names: String = names
            .flat_map(|name| ["&name="].into_iter().chain(form_urlencoded::byte_serialize(name.as_bytes())))
            .collect();
        let rules = self.rules.after("&rules=");
        self.link = format!("{page}#position={}{rules}&after={}{names}&you=all", self.opening, self.cards());
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.seats.each_ref().map(|name| printable(name));
        write!(
            f,
            "{}{} {first} v {second}: {} wins",
            self.opening,
            self.rules.suffix(),
            printable(&self.winner)
        )?;
        if !self.moves.is_empty() {
            write!(f, " after {}\n  {}", self.cards(), printable(&self.link))?;
        }
        for Blunder { number, name, stones, card, winning_card } in &self.blunders {
            let (name, pile) = (printable(name), counted(stones, "stone"));
            write!(
                f,
                "\n  move {number}: {name} throws the win away with {card}, at {pile}. {winning_card} wins."
            )?;
        }
        if !self.undecided.is_empty() {
            let moves = if self.undecided.len() == 1 { "move" } else { "moves" };
            write!(
                f,
                "\n  {moves} {}: undecided (see --solver-timeout and --memory)",
                list(&self.undecided, "and")
            )?;
        }
        self.forfeit.iter().try_for_each(|NamedForfeit { name, verdict, explanation }| {
            let why = Vec::from_iter(explanation.lines().map(printable)).join("\n    ");
            write!(f, "\n  {} forfeits ({verdict}): {why}", printable(name))
        })
    }
}
