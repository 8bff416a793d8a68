//! The file of a tournament's games, from which it resumes. After its first line it has a line of JSON for each.

use std::collections::{HashMap, VecDeque};
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::record::{Record, short};
use crate::files::{Kind, OutFile, check_start};
use crate::game::{Card, Position};
use crate::job::Refusal;
use crate::text::{json, place};

const HEADING: &str = "cardnim match 1";
const KIND: Kind = Kind {
    accept: |path, file| {
        check_start(path, file, "a file of games", |start| {
            start.lines().next().map(str::trim_end) == Some(HEADING)
        })
    },
    only_grows: true,
};

#[derive(Serialize, Deserialize)]
struct Line<Game> {
    /// The entrants' digests, the time rules and any house rules. A game counts only while they are the same.
    terms: String,
    game: Game,
}

#[derive(Default)]
pub(super) struct Journal {
    out: Option<OutFile>,
    /// By opening, seats and terms.
    played: HashMap<(String, [String; 2], String), VecDeque<Record>>,
}

impl Journal {
    pub(super) fn open(path: &Path) -> Result<Self, Refusal> {
        let (out, mut bytes, mut journal) = (OutFile::claim(path, KIND)?, Vec::new(), Self::default());
        let read = out.existing()?.map(|mut file| file.read_to_end(&mut bytes)).transpose();
        read.map_err(|error| Refusal::file("read", path, error))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        for (index, line) in text.lines().enumerate().skip(1) {
            let refusal = |cause: &str| Refusal::input(format!("{}: {cause}", place(path, Some(index + 1))));
            match serde_json::from_str::<Line<Record>>(line) {
                Ok(Line { terms, game }) if is_possible(&game) => {
                    journal
                        .played
                        .entry((game.opening.clone(), game.seats.clone(), terms))
                        .or_default()
                        .push_back(game);
                }
                // A line that a kill cut short. Its game is played again.
                Err(error) if error.is_eof() => {}
                _ => {
                    return Err(refusal(
                        "this is no game that cardnim wrote. Remove the line to have it played again",
                    ));
                }
            }
        }
        match bytes.last() {
            None => out.add(&format!("{HEADING}\n"))?,
            Some(b'\n') => {}
            Some(_) => out.add("\n")?,
        }
        Ok(Self { out: Some(out), ..journal })
    }

    /// The game, if it has been played.
    pub(super) fn take(&mut self, opening: &Position, seats: [&str; 2], terms: &str) -> Option<Record> {
        self.played.get_mut(&(short(opening), seats.map(str::to_owned), terms.to_owned()))?.pop_front()
    }

    pub(super) fn add(&self, game: &Record, terms: String) -> Result<(), Refusal> {
        self.out.as_ref().map_or(Ok(()), |out| out.add(&(json(&Line { terms, game }) + "\n")))
    }
}

/// Whether its moves are legal, and lead to its winner.
fn is_possible(game: &Record) -> bool {
    let play = |position: Position, &card: &u32| position.play(Card::new(card).ok()?).ok();
    let opening = game.opening.parse().and_then(|opening: Position| opening.under(game.rules));
    let end = opening.ok().and_then(|opening| game.moves.iter().try_fold(opening, play));
    end.is_some_and(|end| match &game.forfeit {
        Some(forfeit) => game.seats.contains(&game.winner) && forfeit.name != game.winner,
        None => end.winner().and_then(|seat| game.seats.get(seat.index())) == Some(&game.winner),
    })
}
