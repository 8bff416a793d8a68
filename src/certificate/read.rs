//! Bytes to claims and reasons. Every number is checked against its limits before it is used.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::format::{Argument, Move, Reason, SIGNATURE, Version, Way};
use super::{Claim, Verdict};
use crate::budget::SolveError;
use crate::game::{
    Card, Hand, InputError, MAX_CARDS, MAX_PLAYERS, MAX_VALUE, Mirror, Pile, Position, Seat, Team,
};

const MOST_CARDS: u32 = MAX_CARDS as u32;
/// The move that overdraws the largest pile.
const LARGEST_MOVE: u32 = MAX_VALUE + 1;

/// Why a certificate was not accepted, and where in the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("byte {offset}: {cause}")]
pub struct Rejection {
    /// Counted from 0.
    pub(crate) offset: usize,
    pub(crate) cause: String,
    /// The file may be sound, but is in a format that only a later release can read.
    pub(crate) is_from_later_release: bool,
}

impl Rejection {
    pub(super) fn at(offset: usize, cause: impl Display) -> Self {
        Self { offset, cause: cause.to_string(), is_from_later_release: false }
    }
}

pub(super) fn misapplied(law: &str) -> String {
    format!("it cites {law}, which does not show a win here")
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) enum Unverified {
    Rejected(#[from] Rejection),
    GaveUp(#[from] SolveError),
}

pub(super) struct Reader<'a> {
    file: &'a [u8],
    offset: usize,
    version: Version,
}

impl<'a> Reader<'a> {
    /// Reads the first line.
    pub(super) fn open(file: &'a [u8]) -> Result<(Version, Self), Rejection> {
        let digits = file.strip_prefix(SIGNATURE.as_bytes()).unwrap_or_default();
        let version = match digits.first() {
            Some(b'2') => Version::Duel,
            Some(b'3') => Version::Teams,
            Some(b'4') => Version::Lemmas,
            _ => Version::Records,
        };
        let mut reader = Self { file, offset: 0, version };
        for (offset, expected) in version.first_line().bytes().enumerate() {
            if reader.byte()? != expected {
                let is_from_later_release =
                    matches!(digits, [b'5'..=b'9', b'\n', ..] | [b'1'..=b'9', b'0'..=b'9', ..]);
                let cause = match is_from_later_release {
                    true => "this release reads versions 1 to 4 of the format, not a later one".to_owned(),
                    false => {
                        format!("a certificate starts with the line `{SIGNATURE}N`, where N is from 1 to 4")
                    }
                };
                return Err(Rejection { offset, cause, is_from_later_release });
            }
        }
        Ok((version, reader))
    }

    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    /// What has been read since `offset`.
    pub(super) fn since(&self, offset: usize) -> &'a [u8] {
        &self.file[offset..self.offset]
    }

    pub(super) fn byte(&mut self) -> Result<u8, Rejection> {
        let byte =
            self.file.get(self.offset).ok_or_else(|| Rejection::at(self.offset, "the file is cut off"))?;
        self.offset += 1;
        Ok(*byte)
    }

    pub(super) fn end(&self) -> Result<(), Rejection> {
        match self.offset == self.file.len() {
            true => Ok(()),
            false => Err(Rejection::at(self.offset, "the file goes on after the last strategy")),
        }
    }

    /// Seven bits a byte, lowest first, in as few bytes as will do. The top bit says that more follow.
    fn number(&mut self, what: &str, limits: RangeInclusive<u32>) -> Result<u32, Rejection> {
        let (offset, mut value) = (self.offset, 0);
        for place in 0..5 {
            let byte = self.byte()?;
            value |= u64::from(byte % 128) << (7 * place);
            if byte == 0 && place > 0 {
                break;
            }
            if byte < 128 {
                return u32::try_from(value).ok().filter(|value| limits.contains(value)).ok_or_else(|| {
                    let (least, most) = limits.into_inner();
                    Rejection::at(offset, format!("{what} is {value}, not from {least} to {most}"))
                });
            }
        }
        Err(Rejection::at(offset, format!("{what} is written with too many bytes")))
    }

    /// The limits of [`Self::number`] already rule out what the constructors in `game` refuse.
    fn valid<T>(&self, built: Result<T, InputError>) -> Result<T, Rejection> {
        built.map_err(|fault| Rejection::at(self.offset, fault))
    }

    fn card(&mut self) -> Result<Card, Rejection> {
        let value = self.number("a card", 1..=MAX_VALUE)?;
        self.valid(Card::new(value))
    }

    /// A count, and that many cards in ascending order.
    pub(super) fn cards(&mut self) -> Result<Vec<u32>, Rejection> {
        let mut cards = Vec::new();
        for _ in 0..self.number("the size of a hand", 0..=MOST_CARDS)? {
            cards.push(self.number("a card", cards.last().copied().unwrap_or(1)..=MAX_VALUE)?);
        }
        Ok(cards)
    }

    fn hand(&mut self) -> Result<Hand, Rejection> {
        let cards = self.cards()?;
        self.valid(Hand::new(cards.into_iter().flat_map(Card::new)))
    }

    fn team(&mut self, players: u32) -> Result<Team, Rejection> {
        let members = self.number("the team", 0..=(1 << players) - 1)?;
        Ok(Seat::all(MAX_PLAYERS).filter(|seat| members >> seat.index() & 1 == 1).collect())
    }

    pub(super) fn claim(&mut self) -> Result<Claim, Rejection> {
        let stones = self.number("the pile", 1..=MAX_VALUE)?;
        let players = self.number("the number of players", 2..=MAX_PLAYERS as u32)?;
        let hands = (0..players).map(|_| self.hand()).collect::<Result<Vec<Hand>, _>>()?;
        let start = self.valid(Pile::new(stones).and_then(|pile| Position::new(pile, hands)))?;
        let (mut position, mut played) = (start.clone(), Vec::new());
        for _ in 0..self.number("the number of cards played", 0..=players * MOST_CARDS)? {
            let (offset, card) = (self.offset, self.card()?);
            let illegal = |fault| Rejection::at(offset, format!("{card} cannot be played: {fault}"));
            position = position.play(card).map_err(illegal)?;
            played.push(card);
        }
        let verdict = match self.number("the kind of verdict", 0..=3)? {
            0 => {
                let seat = self.number("the winner's seat", 0..=players - 1)?;
                Verdict::Winner(Seat::new(seat as usize).expect("there are at most 8 players"))
            }
            1 => Verdict::Nobody,
            2 => Verdict::TeamWins(self.team(players)?),
            _ => Verdict::TeamLoses(self.team(players)?),
        };
        Ok(Claim { start, played, position, verdict })
    }

    /// The pile that starts a record, or `None` at the 0 that ends a strategy.
    pub(super) fn pile(&mut self) -> Result<Option<Pile>, Rejection> {
        Ok(Pile::new(self.number("a pile", 0..=MAX_VALUE)?).ok())
    }

    pub(super) fn reason(&mut self) -> Result<Reason, Rejection> {
        Ok(match self.number("the kind of reason", 0..=5)? {
            0 => Reason::Move(self.number("a move", 1..=LARGEST_MOVE)?),
            1 => {
                let count = self.number("the number of replies", 0..=MOST_CARDS)?;
                let replies = (0..count).map(|_| self.number("a reply", 0..=LARGEST_MOVE));
                Reason::Answers(replies.collect::<Result<_, _>>()?)
            }
            2 => Reason::Exhaustion,
            kind => Reason::Mirror(Mirror::ALL[kind as usize - 3], self.total()?),
        })
    }

    fn total(&mut self) -> Result<u32, Rejection> {
        self.number("a total", 1..=2 * MAX_VALUE)
    }

    pub(super) fn argument(&mut self) -> Result<Argument, Rejection> {
        let last = if self.version == Version::Lemmas { 8 } else { 7 };
        Ok(match self.number("the kind of argument", 0..=last)? {
            0 => Argument::Search,
            1 => Argument::Answers,
            2 => Argument::Exhaustion,
            6 => Argument::Line,
            7 => Argument::Earlier,
            8 => Argument::GiveBack,
            kind => Argument::Mirror(Mirror::ALL[kind as usize - 3], self.total()?),
        })
    }

    /// It is `None` if the spot has had a proof already.
    pub(super) fn way(&mut self, is_member: bool) -> Result<Option<Way>, Rejection> {
        Ok(match is_member {
            true => {
                Some(self.number("a move", 0..=LARGEST_MOVE)?).filter(|&number| number > 0).map(Way::Move)
            }
            false => self
                .number("the kind of reason", 0..=4)?
                .checked_sub(1)
                .map(|kind| Way::REASONS[kind as usize]),
        })
    }

    pub(super) fn duel_move(&mut self) -> Result<Option<Move>, Rejection> {
        let number = self.number("a move", 0..=2 * MAX_VALUE)?;
        Ok((number > 0).then(|| Move { card: number.div_ceil(2), is_argued: number % 2 == 0 }))
    }
}
