//! The games and standings of a match, as text and JSON.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::columns;
use crate::cli::contest::game::HostedGame;
use crate::cli::outcome::Status;
use crate::cli::referee::bout::Forfeit;
use crate::game::{Card, Seat};
use crate::strategy::review::Finding;
use crate::text::{counted, list, printable};

pub(super) struct Record {
    pub(super) game: HostedGame,
    pub(super) forfeit: Option<Forfeit>,
    pub(super) findings: Vec<(usize, Finding)>,
}

impl Record {
    fn opening(&self) -> String {
        format!("{}/{}", self.game.opening.pile(), self.game.cards())
    }

    fn winner(&self) -> &str {
        let by_forfeit = self.forfeit.as_ref().map(|forfeit| 1 - forfeit.seat.index());
        &self.game.names[by_forfeit.or(self.game.winner().map(Seat::index)).expect("the game has ended")]
    }

    fn player_of(&self, index: usize) -> &str {
        &self.game.names[index % 2]
    }

    /// Each with its index, and a card that wins.
    fn blunders(&self) -> impl Iterator<Item = (usize, Card)> {
        self.findings.iter().filter_map(|&(index, finding)| match finding {
            Finding::Blunder(better) => Some((index, better)),
            Finding::Undecided => None,
        })
    }

    pub(super) fn undecided(&self) -> impl Iterator<Item = usize> {
        self.findings.iter().filter(|(_, finding)| *finding == Finding::Undecided).map(|(index, _)| *index)
    }

    fn json(&self) -> Value {
        let Self { game, forfeit, .. } = self;
        let blunder = |(index, better): (usize, Card)| json!({ "move": index + 1, "name": self.player_of(index), "card": game.moves[index].get(), "winning_card": better.get() });
        let forfeit = forfeit.as_ref().map(|Forfeit { seat, verdict, why }| {
            json!({ "name": game.names[seat.index()], "verdict": verdict.name(), "explanation": why })
        });
        json!({
            "opening": self.opening(),
            "seats": game.names,
            "moves": Value::from_iter(game.moves.iter().map(|card| card.get())),
            "winner": self.winner(),
            "blunders": Value::from_iter(self.blunders().map(blunder)),
            "undecided": Value::from_iter(self.undecided().map(|index| index + 1)),
            "forfeit": forfeit,
            "seconds": Value::from_iter(Seat::all(2).map(|seat| game.time_used(seat).as_millis() as f64 / 1000.0)),
        })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, [first, second]) = (&self.game, self.game.names.each_ref().map(|name| printable(name)));
        write!(f, "{} {first} v {second}: {} wins", self.opening(), printable(self.winner()))?;
        if !game.moves.is_empty() {
            write!(f, " after {}", Vec::from_iter(game.moves.iter().map(Card::to_string)).join(","))?;
        }
        for (index, better) in self.blunders() {
            let (name, card, pile) =
                (printable(self.player_of(index)), game.moves[index], game.piles()[index]);
            let pile = counted(pile, "stone");
            write!(
                f,
                "\n  move {}: {name} throws the win away with {card}, at {pile}. {better} wins.",
                index + 1
            )?;
        }
        let undecided = Vec::from_iter(self.undecided().map(|index| index + 1));
        if !undecided.is_empty() {
            let moves = if undecided.len() == 1 { "move" } else { "moves" };
            write!(
                f,
                "\n  {moves} {}: undecided (see --solver-timeout and --memory)",
                list(undecided, "and")
            )?;
        }
        self.forfeit.iter().try_for_each(|Forfeit { seat, verdict, why }| {
            let name = printable(&game.names[seat.index()]);
            write!(f, "\n  {name} forfeits ({verdict}): {}", why.replace('\n', "\n    "))
        })
    }
}

#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    wins: usize,
    losses: usize,
    blunders: usize,
    forfeits: usize,
    /// Moves that may or may not be blunders.
    undecided: usize,
}

/// By wins, then by fewer forfeits, then by fewer blunders, and then as given.
fn ranked<'a>(names: &[&'a str], records: &[Record]) -> Vec<Standing<'a>> {
    let standing = |&name: &&'a str| {
        let own = || records.iter().filter(move |record| record.game.names.iter().any(|seat| seat == name));
        let lost = || own().filter(move |record| record.winner() != name);
        let findings = own().flat_map(|record| {
            record.findings.iter().filter(move |(index, _)| record.player_of(*index) == name)
        });
        let (undecided, blunders): (Vec<&(usize, Finding)>, Vec<_>) =
            findings.partition(|(_, finding)| *finding == Finding::Undecided);
        Standing {
            name,
            wins: own().count() - lost().count(),
            losses: lost().count(),
            blunders: blunders.len(),
            forfeits: lost().filter(|record| record.forfeit.is_some()).count(),
            undecided: undecided.len(),
        }
    };
    let mut standings = Vec::from_iter(names.iter().map(standing));
    standings.sort_by_key(|one| (Reverse(one.wins), one.forfeits, one.blunders));
    standings
}

pub(super) fn standings(names: &[&str], records: &[Record]) -> String {
    let standings = ranked(names, records);
    let columns = if standings.iter().any(|one| one.undecided > 0) { 6 } else { 5 };
    let heading = ["name", "wins", "losses", "blunders", "forfeits", "undecided"].map(str::to_owned);
    let mut rows = vec![heading[..columns].to_vec()];
    for Standing { name, wins, losses, blunders, forfeits, undecided } in standings {
        let counts = [wins, losses, blunders, forfeits, undecided].map(|count| count.to_string());
        rows.push([printable(name)].into_iter().chain(counts).take(columns).collect());
    }
    format!("\n{}", columns::aligned(&rows, &[1, 2, 3, 4, 5]))
}

pub(super) fn json(names: &[&str], records: &[Record], status: Status) -> Value {
    json!({ "complete": status.is_ok(), "standings": ranked(names, records), "games": Value::from_iter(records.iter().map(Record::json)) })
}
