//! Maps of openings, in which every player holds the cards 1 to k. `docs/atlas.md` describes the files.

use std::collections::BTreeMap;

use derive_more::Display;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::game::{Card, Hand, InputError, MAX_CARDS, Pile, Position, Seat};
use crate::job::Refusal;
use crate::solve::Answer;

/// The start of a game in which each player holds 1 to `cards`. Fewer stones sort first, and are cheaper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[display("{}", self.position())]
pub(crate) struct Opening {
    pub(crate) players: u8,
    pub(crate) stones: u32,
    pub(crate) cards: u32,
}

impl Opening {
    pub(crate) fn new(players: u64, stones: u64, cards: u64) -> Result<Self, InputError> {
        Position::check_player_count(players.try_into().unwrap_or(usize::MAX))?;
        let stones = Pile::new(stones.try_into().unwrap_or(u32::MAX))?.get();
        if !(1..=MAX_CARDS as u64).contains(&cards) {
            return Err(InputError::new("the cards of a hand must be from 1 to the limit of 1,000"));
        }
        Ok(Self { players: players as u8, stones, cards: cards as u32 })
    }

    pub(crate) fn position(self) -> Position {
        let hand = Hand::new((1..=self.cards).flat_map(Card::new));
        hand.and_then(|hand| Position::new(Pile::new(self.stones)?, vec![hand; self.players.into()]))
            .expect("an opening is within the limits")
    }
}

/// What is known of an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    /// The first player can force a win, with this card.
    First(u32),
    /// The player in this seat, counted from 1, can. It is never the first.
    Later(u8),
    Nobody,
    /// The solver gave up.
    Unknown,
}

/// A cell without its move, which may differ between two right answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[display(rename_all = "lowercase")]
pub(crate) enum Winner {
    Seat(u8),
    Nobody,
    Unknown,
}

impl Cell {
    pub(crate) fn winner(self) -> Winner {
        match self {
            Self::First(_) => Winner::Seat(1),
            Self::Later(seat) => Winner::Seat(seat),
            Self::Nobody => Winner::Nobody,
            Self::Unknown => Winner::Unknown,
        }
    }

    /// Refuses a cell from a file that cannot be true of `opening`, whatever the play.
    pub(crate) fn check(self, opening: Opening) -> Result<(), InputError> {
        let fault = match self {
            Self::First(card) if !(1..=opening.cards.min(opening.stones)).contains(&card) => {
                "the move is not a card that fits"
            }
            Self::Later(seat) if !(2..=opening.players).contains(&seat) => "the winner is not a seat",
            Self::Nobody if opening.players == 2 => "one of two players can always force a win",
            _ => return Ok(()),
        };
        Err(InputError::new(fault).within(format_args!("`{opening}`")))
    }
}

impl From<Answer> for Cell {
    fn from(answer: Answer) -> Self {
        match answer.winner {
            Some(Seat::FIRST) => {
                Self::First(answer.winning_move.expect("a mover who wins has a winning move").get())
            }
            Some(seat) => Self::Later(seat.index() as u8 + 1),
            None => Self::Nobody,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum AtlasError {
    #[error("{0}")]
    Invalid(#[from] InputError),
    #[error("two answers for `{0}` disagree: the winner is {1} in one, and {2} in the other")]
    Conflict(Opening, Winner, Winner),
    #[error("there are more openings than the cap of {0}")]
    TooMany(u64),
}

impl From<AtlasError> for Refusal {
    fn from(error: AtlasError) -> Self {
        match error {
            AtlasError::Invalid(fault) => fault.into(),
            AtlasError::Conflict(..) => Self::wrong(error),
            AtlasError::TooMany(_) => Self::input(format!("{error} (see --max-cells)")),
        }
    }
}

/// Any set of openings, each with its cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Atlas {
    pub(crate) cells: BTreeMap<Opening, Cell>,
    pub(crate) cap: u64,
}

impl Atlas {
    /// An empty atlas that will hold at most `cap` openings.
    pub(crate) fn new(cap: u64) -> Self {
        Self { cells: BTreeMap::new(), cap }
    }

    pub(crate) fn get(&self, opening: Opening) -> Option<Cell> {
        self.cells.get(&opening).copied()
    }

    pub(crate) fn cells(&self) -> impl ExactSizeIterator<Item = (Opening, Cell)> + '_ {
        self.cells.iter().map(|(&opening, &cell)| (opening, cell))
    }

    /// Records `cell`. An answer replaces `Unknown`, and is itself never replaced.
    pub(crate) fn add(&mut self, opening: Opening, cell: Cell) -> Result<(), AtlasError> {
        match self.get(opening) {
            None if self.cells.len() as u64 >= self.cap => Err(AtlasError::TooMany(self.cap)),
            None | Some(Cell::Unknown) => {
                self.cells.insert(opening, cell);
                Ok(())
            }
            Some(known) if cell == Cell::Unknown || cell.winner() == known.winner() => Ok(()),
            Some(known) => Err(AtlasError::Conflict(opening, known.winner(), cell.winner())),
        }
    }

    pub(crate) fn merge(
        &mut self,
        mut cells: impl Iterator<Item = (Opening, Cell)>,
    ) -> Result<(), AtlasError> {
        cells.try_for_each(|(opening, cell)| self.add(opening, cell))
    }

    /// The cells by players, then cards, then stones: along each row of the map.
    pub(crate) fn by_rows(&self) -> Vec<(Opening, Cell)> {
        let mut cells: Vec<_> = self.cells().collect();
        cells.sort_by_key(|(opening, _)| (opening.players, opening.cards));
        cells
    }
}

/// A row for each opening, as in CSV.
impl Serialize for Atlas {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells().map(|(Opening { players, stones, cards }, cell)| {
            let winner = if let Winner::Seat(seat) = cell.winner() {
                json!(seat)
            } else {
                json!(cell.winner().to_string())
            };
            let card = if let Cell::First(card) = cell { Some(card) } else { None };
            json!({ "players": players, "stones": stones, "cards": cards, "winner": winner, "move": card })
        }))
    }
}

/// Whether `right` is `left` with one more stone.
pub(super) fn adjacent(left: Opening, right: Opening) -> bool {
    right == Opening { stones: left.stones + 1, ..left }
}
