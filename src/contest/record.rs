//! One game of a tournament, with the moves that threw a win away.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::game::HostedGame;
use super::referee::bout::Forfeit;
use crate::game::{Card, Seat};
use crate::strategy::Finding;
use crate::text::{counted, list, printable};

pub(crate) struct Record {
    pub(super) game: HostedGame,
    pub(super) forfeit: Option<Forfeit>,
    pub(super) findings: Vec<(usize, Finding)>,
}

impl Record {
    fn opening(&self) -> String {
        format!("{}/{}", self.game.opening.pile(), self.game.cards())
    }

    pub(super) fn winner(&self) -> &str {
        let by_forfeit = self.forfeit.as_ref().map(|forfeit| 1 - forfeit.seat.index());
        &self.game.names[by_forfeit.or(self.game.winner().map(Seat::index)).expect("the game has ended")]
    }

    pub(super) fn player_of(&self, index: usize) -> &str {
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

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { game, forfeit, .. } = self;
        let blunders = self.blunders().map(|(index, better)| {
            let (name, card) = (self.player_of(index), game.moves[index]);
            json!({ "move": index + 1, "name": name, "card": card, "winning_card": better })
        });
        let forfeit = forfeit.as_ref().map(|Forfeit { seat, verdict, why }| {
            json!({ "name": game.names[seat.index()], "verdict": verdict, "explanation": why })
        });
        json!({
            "opening": self.opening(), "seats": game.names, "moves": game.moves, "winner": self.winner(),
            "blunders": Value::from_iter(blunders),
            "undecided": Value::from_iter(self.undecided().map(|index| index + 1)), "forfeit": forfeit,
            "seconds": Value::from_iter(Seat::all(2).map(|seat| game.time_used(seat).as_millis() as f64 / 1000.0)),
        })
        .serialize(serializer)
    }
}
