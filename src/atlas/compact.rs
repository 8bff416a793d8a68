//! A line for each run of piles with one hand.
//!
//! ```text
//! cardnim atlas 1
//! 2 3 1: 1..3 B*2 1 3 B*3 3 B
//! │ │ │  │    │   └ the first player wins 6 stones with a 1
//! │ │ │  │    └ the second player wins the next two piles
//! │ │ │  └ the first player wins three piles, with 1, 2 and 3 in turn
//! └ players, cards, and the stones of the first cell
//! ```

use super::cells::{Atlas, AtlasError, Cell, Opening, adjacent};
use crate::game::notation::{self, whole_number};
use crate::game::{InputError, VALUES};
use crate::text::quoted;

pub(crate) const SIGNATURE: &str = "cardnim atlas ";
const VERSION: u64 = 1;

pub(crate) fn write(atlas: &Atlas) -> String {
    let mut text = format!("{SIGNATURE}{VERSION}\n");
    for line in atlas.by_rows().chunk_by(|left, right| adjacent(left.0, right.0)) {
        let Opening { players, stones, cards } = line[0].0;
        let cells: Vec<Cell> = line.iter().map(|&(_, cell)| cell).collect();
        text += &format!("{players} {cards} {stones}: {}\n", items(&cells).join(" "));
    }
    text
}

fn items(mut cells: &[Cell]) -> Vec<String> {
    let mut items = Vec::new();
    while let Some(&first) = cells.first() {
        let symbol = match first {
            Cell::First(card) => card.to_string(),
            Cell::Later(seat) => char::from(b'A' + seat - 1).to_string(),
            Cell::Nobody => "-".to_owned(),
            Cell::Unknown => "?".to_owned(),
        };
        let run =
            |continues: fn(&Cell, &Cell) -> bool| cells.chunk_by(continues).next().map_or(1, <[_]>::len);
        let rising =
            run(|left, right| matches!((left, right), (Cell::First(a), Cell::First(b)) if a + 1 == *b));
        let (item, length) = match (cells[rising - 1], run(Cell::eq)) {
            (Cell::First(last), _) if rising > 1 => (format!("{symbol}..{last}"), rising),
            (_, 1) => (symbol, 1),
            (_, equal) => (format!("{symbol}*{equal}"), equal),
        };
        items.push(item);
        cells = &cells[length..];
    }
    items
}

/// `first_line` is the number in its file of the line on which `text` starts.
pub(crate) fn read(text: &str, first_line: usize, atlas: &mut Atlas) -> Result<(), AtlasError> {
    let mut lines = (first_line..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    check_version(lines.next().map_or("", |(_, line)| line))?;
    lines.try_for_each(|(number, line)| match read_line(line, atlas) {
        Err(AtlasError::Invalid(fault)) => Err(fault.within(format_args!("line {number}")).into()),
        other => other,
    })
}

fn check_version(line: &str) -> Result<(), InputError> {
    match line.trim().strip_prefix(SIGNATURE).map(whole_number) {
        Some(Ok(VERSION)) => Ok(()),
        Some(Ok(later @ VERSION..)) => Err(InputError::new(format!(
            "it is in version {later} of the format, which needs a newer cardnim"
        ))),
        _ => Err(InputError::new(format!("its cells must start with the line `{SIGNATURE}{VERSION}`"))),
    }
}

fn read_line(line: &str, atlas: &mut Atlas) -> Result<(), AtlasError> {
    if line.starts_with(SIGNATURE) {
        return Ok(check_version(line)?);
    }
    let (start, items) = line.split_once(':').unwrap_or_default();
    let [players, cards, stones] = start.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(InputError::new("a line must start with `PLAYERS CARDS STONES:`").into());
    };
    let (players, cards, mut stones) = (whole_number(players)?, whole_number(cards)?, whole_number(stones)?);
    for item in items.split_whitespace() {
        let unreadable = || InputError::new(format!("{} is not a move, a seat, `-` or `?`", quoted(item)));
        for cell in cells_of(item).ok_or_else(unreadable)? {
            let opening = Opening::new(players, stones, cards)?;
            cell.check(opening)?;
            atlas.add(opening, cell)?;
            stones += 1;
        }
    }
    Ok(())
}

/// Lazy, so that a huge run meets the cap before it takes memory.
fn cells_of(item: &str) -> Option<Box<dyn Iterator<Item = Cell>>> {
    if item.contains("..") {
        return Some(Box::new(notation::range(item, VALUES, "a card").ok()?.map(Cell::First)));
    }
    let (symbol, times) = item.split_once('*').unwrap_or((item, "1"));
    let cell = match symbol.as_bytes() {
        b"-" => Cell::Nobody,
        b"?" => Cell::Unknown,
        [letter @ b'B'..=b'H'] => Cell::Later(letter - b'A' + 1),
        _ => Cell::First(symbol.parse().ok()?),
    };
    Some(Box::new(std::iter::repeat_n(cell, times.parse().ok()?)))
}
