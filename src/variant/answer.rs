//! The kinds of value that a listed game can have, and one type for the values of them all.

use std::sync::Arc;

use dashu_ratio::RBig;
use derive_more::Display;

use super::{Chance, fraction};
use crate::game::{InputError, MAX_PLAYERS, MAX_VALUE, NOBODY, Seat, notation};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Grundy,
    /// Whether the first of two players wins.
    Wins,
    /// The seat that wins against all the others, among three or more.
    Seat,
    /// Who wins when each of two players starts.
    Outcome,
    /// The first player's chance of winning.
    Chance,
    /// The first player's final lead.
    Score,
}

/// Who wins: Left or Right whoever starts, the next player to move, or the previous one.
pub(crate) const OUTCOMES: [(char, &str); 4] =
    [('L', "Left wins"), ('R', "Right wins"), ('N', "the starter wins"), ('P', "the starter loses")];

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Display)]
pub enum Answer {
    Count(u32),
    Truth(bool),
    #[display("{}", _0.map_or(NOBODY.to_owned(), |seat| (seat.index() + 1).to_string()))]
    Seat(Option<Seat>),
    /// One of [`OUTCOMES`].
    Outcome(char),
    Chance(Chance),
    Approximation(f64),
    Score(Arc<RBig>),
    /// Their labels, in the order of [`Answer::moves`]. A thin pointer keeps every answer to two words.
    #[display("{}", _0.join(", "))]
    Moves(Arc<Vec<String>>),
}

impl Kind {
    /// Each with its name in the schema.
    pub(crate) const ALL: [(Self, &str); 6] = [
        (Self::Grundy, "grundy"),
        (Self::Wins, "boolean"),
        (Self::Seat, "seat"),
        (Self::Outcome, "outcome"),
        (Self::Chance, "chance"),
        (Self::Score, "score"),
    ];

    /// What to call a column of such values.
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Grundy => "Grundy value",
            Self::Wins => "winner",
            Self::Seat => "winning seat",
            Self::Outcome => "outcome",
            Self::Chance => "Alice's chance",
            Self::Score => "Alice's lead",
        }
    }

    /// What to call the moves that get such a value.
    pub(crate) fn moves_heading(self) -> &'static str {
        if matches!(self, Self::Chance | Self::Score) { "best moves" } else { "winning moves" }
    }

    /// Reads a value as [`Answer`] prints it.
    pub(crate) fn read(self, text: &str) -> Result<Answer, InputError> {
        let expected = |what: &str| InputError::new(format!("expected {what}, not {}", quoted(text)));
        match (self, text) {
            (Self::Grundy, _) => notation::number(text, 0..=MAX_VALUE, "a Grundy value").map(Answer::Count),
            (Self::Wins, "true" | "True" | "TRUE") => Ok(Answer::Truth(true)),
            (Self::Wins, "false" | "False" | "FALSE") => Ok(Answer::Truth(false)),
            (Self::Wins, _) => Err(expected("true or false")),
            (Self::Seat, NOBODY) => Ok(Answer::Seat(None)),
            (Self::Seat, _) => notation::number(text, 1..=MAX_PLAYERS as u32, "a seat")
                .map(|seat| Answer::Seat(Seat::new(seat as usize - 1))),
            (Self::Outcome, _) => {
                let named = OUTCOMES
                    .iter()
                    .find(|(letter, _)| text.trim().to_ascii_uppercase().parse() == Ok(*letter));
                named.map(|&(letter, _)| Answer::Outcome(letter)).ok_or_else(|| expected("L, R, N or P"))
            }
            (Self::Chance, _) => text.parse().map(Answer::Chance),
            (Self::Score, _) => fraction::signed(text, "a score").map(|lead| Answer::Score(Arc::new(lead))),
        }
    }
}

impl Answer {
    /// A set of moves. Short labels come first, so that amounts ascend.
    pub(crate) fn moves(mut labels: Vec<String>) -> Self {
        labels.sort_by(|left, right| (left.len(), left).cmp(&(right.len(), right)));
        labels.dedup();
        labels.shrink_to_fit();
        Self::Moves(labels.into())
    }

    pub(crate) fn fraction(&self) -> Option<&RBig> {
        match self {
            Self::Chance(chance) => Some(chance.fraction()),
            Self::Score(lead) => Some(lead),
            _ => None,
        }
    }

    /// How high a value lies on its scale.
    pub(crate) fn level(&self) -> f64 {
        match self {
            Self::Truth(wins) => f64::from(u8::from(*wins)),
            Self::Count(value) => (*value).into(),
            Self::Seat(seat) => seat.map_or(0.0, |seat| seat.index() as f64 + 1.0),
            Self::Outcome(letter) => {
                OUTCOMES.iter().rev().take_while(|(other, _)| other != letter).count() as f64
            }
            Self::Chance(chance) => chance.to_f64(),
            Self::Approximation(chance) => *chance,
            Self::Score(lead) => lead.to_f64().value(),
            Self::Moves(_) => unreachable!("moves are no value"),
        }
    }

    /// What it holds on the heap, other than a chance, which is shared with a solver's table.
    pub(super) fn heap_bytes(&self) -> usize {
        /// What an allocator adds to a small request.
        const OVERHEAD: usize = 24;
        match self {
            Self::Score(_) => size_of::<RBig>() + OVERHEAD,
            Self::Moves(labels) => {
                let own = |text: usize| size_of::<String>() + text + OVERHEAD;
                labels.iter().map(|label| own(label.capacity())).fold(own(OVERHEAD), usize::saturating_add)
            }
            _ => 0,
        }
    }
}

impl serde::Serialize for Answer {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Count(count) => count.serialize(serializer),
            Self::Truth(truth) => truth.serialize(serializer),
            Self::Seat(Some(seat)) => (seat.index() + 1).serialize(serializer),
            Self::Approximation(chance) => chance.serialize(serializer),
            Self::Moves(labels) => labels[..].serialize(serializer),
            _ => serializer.collect_str(self),
        }
    }
}
