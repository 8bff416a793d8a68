//! A row for each opening. Reading also takes what a spreadsheet makes of the file.

use std::fmt;

use csv::{ReaderBuilder, StringRecord, Terminator, WriterBuilder};

use crate::atlas::cells::{Atlas, AtlasError, Cell, Opening, Winner};
use crate::game::InputError;
use crate::game::notation::whole_number;
use crate::text::{counted, quoted};

pub(crate) const HEADER: &str = "players,stones,cards,winner,move\n";

/// Prints as a line of the file.
pub(crate) struct Row(pub(crate) Opening, pub(crate) Cell);

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Opening { players, stones, cards }, cell) = self;
        write!(f, "{players},{stones},{cards},{},", cell.winner())?;
        match cell {
            Cell::First(card) => writeln!(f, "{card}"),
            _ => writeln!(f),
        }
    }
}

pub(super) fn write(atlas: &Atlas) -> String {
    let mut text = HEADER.to_owned();
    text.extend(atlas.cells().map(|(opening, cell)| Row(opening, cell).to_string()));
    text
}

/// Where a file has our five columns, which it may have in any order and among others.
#[derive(Clone, Copy, PartialEq)]
struct Columns {
    places: [usize; 5],
    count: usize,
}

const OURS: Columns = Columns { places: [0, 1, 2, 3, 4], count: 5 };

impl Columns {
    fn of(header: &StringRecord) -> Option<Self> {
        let places: Option<Vec<usize>> = names().map(|name| place(header, name)).collect();
        Some(Self { places: places?.try_into().ok()?, count: header.len() })
    }

    /// `None` if our columns are blank.
    fn row(&self, record: &StringRecord) -> Result<Option<Row>, InputError> {
        let fields = self.places.map(|place| record.get(place).map(bare));
        if record.iter().all(|field| bare(field).is_empty())
            || fields.iter().all(|&field| field == Some("")) && record.len() <= self.count
        {
            return Ok(None);
        }
        if fields.contains(&None) || record.len() > self.count {
            let (text, found) = (Vec::from_iter(record).join(","), counted(record.len(), "field"));
            return Err(InputError::new(format!(
                "{} has {found}, where a row has {}",
                quoted(&text),
                self.count
            )));
        }
        row(fields.map(Option::unwrap_or_default)).map(Some)
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    HEADER.trim_end().split(',')
}

fn place(header: &StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|field| bare(field).eq_ignore_ascii_case(name))
}

fn bare(field: &str) -> &str {
    field.trim().trim_matches('"')
}

/// The one of a comma, a semicolon and a tab that the first line of `text` has most of.
fn separator(text: &str) -> u8 {
    let line = text.trim_start_matches(['\r', '\n']).lines().next().unwrap_or_default();
    b"\t;,"
        .iter()
        .copied()
        .max_by_key(|&mark| line.bytes().filter(|&byte| byte == mark).count())
        .unwrap_or(b',')
}

/// Each record, after its offset. Files that were joined end to end may differ in their separators.
fn records(text: &str) -> impl Iterator<Item = (usize, StringRecord)> {
    let open = |from: usize| {
        let mark = separator(text[from..].trim_start());
        (
            from,
            mark,
            ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(mark)
                .from_reader(&text.as_bytes()[from..]),
        )
    };
    let (mut from, mut mark, mut reader) = open(0);
    std::iter::from_fn(move || {
        loop {
            let offset = from + reader.position().byte() as usize;
            let mut record = StringRecord::with_capacity(32, 8);
            reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
            if record.len() > 1 || offset == from || separator(&text[offset..]) == mark {
                return Some((text.len() - text[offset..].trim_start_matches(['\r', '\n']).len(), record));
            }
            (from, mark, reader) = open(offset);
        }
    })
}

/// Those of our columns that `line` does not name.
pub(super) fn missing_columns(line: &str) -> Vec<&'static str> {
    let header = records(line).next().map(|(_, record)| record).unwrap_or_default();
    names().filter(|name| place(&header, name).is_none()).collect()
}

/// Hands `each` every record with the columns in force, and with its row unless it is a header or blank.
fn walk(
    text: &str,
    mut each: impl FnMut(StringRecord, Columns, Option<Row>) -> Result<(), AtlasError>,
) -> Result<(), AtlasError> {
    let mut columns = OURS;
    for (offset, record) in records(text) {
        let row = columns.row(&record).or_else(|fault| {
            // Files joined end to end have a header each.
            columns = Columns::of(&record).ok_or_else(|| {
                fault.within(format_args!("line {}", text[..offset].matches('\n').count() + 1))
            })?;
            Ok::<_, InputError>(None)
        })?;
        each(record, columns, row)?;
    }
    Ok(())
}

pub(super) fn read(text: &str, atlas: &mut Atlas) -> Result<(), AtlasError> {
    walk(text, |_, _, row| row.map_or(Ok(()), |Row(opening, cell)| atlas.add(opening, cell)))
}

/// Whether `text`, which [`read`] accepts, has columns of the user's own.
pub(super) fn is_annotated(text: &str) -> bool {
    records(text).any(|(_, record)| record.len() > OURS.count && record.iter().any(|field| !field.is_empty()))
}

/// Every row of `text` with all its columns, brought up to date, and then the rows that it lacks.
pub(super) fn extended(text: &str, atlas: &Atlas) -> Result<Vec<u8>, AtlasError> {
    let end = if text.contains("\r\n") { Terminator::CRLF } else { Terminator::Any(b'\n') };
    let mut writer = WriterBuilder::new()
        .flexible(true)
        .delimiter(separator(text.trim_start()))
        .terminator(end)
        .from_writer(Vec::new());
    let mut put = |record: &StringRecord, columns: Columns, row: Option<Row>| {
        let (mut fields, ours) = (Vec::from_iter(record), row.map(|row| row.to_string()));
        ours.iter()
            .flat_map(|ours| ours.trim_end().split(','))
            .zip(columns.places)
            .for_each(|(field, place)| fields[place] = field);
        writer.write_record(fields).expect("memory takes any record");
    };
    let (mut last, mut kept) = (OURS, Atlas::new(u64::MAX));
    walk(text, |record, columns, row| {
        last = columns;
        let answered = row
            .as_ref()
            .filter(|row| row.1 == Cell::Unknown)
            .and_then(|row| Some(Row(row.0, atlas.get(row.0)?)));
        put(&record, columns, answered);
        row.map_or(Ok(()), |Row(opening, cell)| kept.add(opening, cell))
    })?;
    for (opening, cell) in atlas.cells().filter(|&(opening, _)| kept.get(opening).is_none()) {
        put(&vec![""; last.count].into(), last, Some(Row(opening, cell)));
    }
    Ok(writer.into_inner().expect("memory takes any record"))
}

fn row(fields: [&str; 5]) -> Result<Row, InputError> {
    // Data frames write a column with blanks, as the moves are, in the form `4.0`.
    let [players, stones, cards, winner, card] = fields.map(|text| text.strip_suffix(".0").unwrap_or(text));
    let number = |text: &str, column| whole_number(text).map_err(|fault| fault.within(column));
    let opening =
        Opening::new(number(players, "players")?, number(stones, "stones")?, number(cards, "cards")?)?;
    let cell = match winner {
        "1" => Cell::First(number(card, "move")?.try_into().unwrap_or(u32::MAX)),
        "nobody" => Cell::Nobody,
        "unknown" => Cell::Unknown,
        seat => Cell::Later(seat.parse().map_err(|_| {
            InputError::new(format!("the winner {} is not a seat, `nobody` or `unknown`", quoted(seat)))
        })?),
    };
    cell.check(opening)?;
    if cell.winner() != Winner::Seat(1) && !card.is_empty() {
        return Err(InputError::new("there is a move, but the winner is not 1"));
    }
    Ok(Row(opening, cell))
}
