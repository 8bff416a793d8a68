//! Atlas files on disk, and the lists of accepted cells that a check of a map keeps.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::cells::{Atlas, AtlasError, Cell};
use super::csv;
use super::format::Format;
use super::grid::Grid;
use crate::files::{self, Kind, OutFile};
use crate::job::Refusal;
use crate::text::quoted;

/// A list of accepted cells is this and the names of the checkers on a line, and then a compact atlas. That line
/// keeps a map that was only solved, or only checked in Rust, from passing for one that was checked.
const ACCEPTED_BY: &str = "cardnim accepted by ";
pub(super) const CHECKERS: &str = "the Rust and Lean checkers";
/// A list may also name this one alone. Its cells count for nothing, but it keeps them, and keeps that name until one
/// run has had them all accepted again.
const ONE_CHECKER: &str = "the Rust checker";

/// Adds the cells of a file, or of standard input for `-`, to `atlas`. `action` is the verb for a failure.
pub(super) fn add(action: &str, path: &Path, atlas: &mut Atlas) -> Result<(), Refusal> {
    let found = files::open(path).map_err(Refusal::input).and_then(|file| read(file, atlas));
    let found = found.and_then(|found| found.ok_or_else(|| Refusal::input("it is empty")));
    found.map(drop).map_err(|refusal| refusal.about(action, path))
}

/// What a file turned out to be.
struct Found {
    format: Format,
    bytes: Vec<u8>,
    is_of_one_checker: bool,
}

/// `None` if there was no text at all. A byte order mark may choose UTF-16, which is what some shells make of
/// redirected output.
fn read(source: impl Read, atlas: &mut Atlas) -> Result<Option<Found>, Refusal> {
    const FIRST_LINE: u64 = 4096;
    const LONGEST_CELL: u64 = 128;
    const PICTURE_FRAME: u64 = 1 << 20;
    let (mut source, mut bytes) = (source.take(FIRST_LINE), Vec::new());
    if source.read_to_end(&mut bytes).map_err(Refusal::input)? == 0 {
        return Ok(None);
    }
    let format = Format::of(&UTF_8.decode(&bytes).0)?;
    source.set_limit(atlas.cap.saturating_mul(LONGEST_CELL).saturating_add(PICTURE_FRAME));
    source.read_to_end(&mut bytes).map_err(Refusal::input)?;
    if source.limit() == 0 {
        return Err(AtlasError::TooMany(atlas.cap).into());
    }
    format.read(&UTF_8.decode(&bytes).0, atlas)?;
    Ok(Some(Found { format, bytes, is_of_one_checker: false }))
}

/// A file to resume from. It only ever gains cells, and is replaced whole, so a kill leaves it valid.
pub(super) struct Store {
    pub(super) out: OutFile,
    format: Format,
    /// Of accepted cells.
    is_a_list: bool,
    cap: u64,
}

impl Store {
    /// Also gives the cells that the file has. `format` defaults to the file's own, and then to its name's.
    pub(super) fn of_map(
        path: &Path,
        format: Option<Format>,
        grid: Option<&Grid>,
        cap: u64,
    ) -> Result<(Self, Atlas), Refusal> {
        let by_name = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Format::Svg,
            Some(extension) if extension == "atlas" => Format::Compact,
            _ => Format::Csv,
        };
        let mut store =
            Self { out: OutFile::claim(path, Kind::ANY)?, format: by_name, is_a_list: false, cap };
        let (found, atlas) = store.load()?;
        store.format = format.or(found.as_ref().map(|found| found.format)).unwrap_or(by_name);
        store.check_format(found.as_ref())?;
        let grids: Vec<Grid> = Grid::around(&atlas).into_iter().chain(grid.cloned()).collect();
        store.format.check_holds(&grids).map_err(|fault| store.refusal(fault.into()))?;
        Ok((store, atlas))
    }

    pub(super) fn of_accepted(path: &Path, cap: u64) -> Result<(Self, Atlas), Refusal> {
        let store =
            Self { out: OutFile::claim(path, Kind::ANY)?, format: Format::Compact, is_a_list: true, cap };
        let (found, accepted) = store.load()?;
        Ok((
            store,
            if found.is_some_and(|found| found.is_of_one_checker) { Atlas::new(cap) } else { accepted },
        ))
    }

    /// Adds `atlas` to what the file holds now, which other processes may have added to. Work in progress is
    /// saved only to a file that can be written more than once.
    pub(super) fn save(&self, atlas: &Atlas, is_finished: bool) -> Result<(), Refusal> {
        if self.out.is_stream && !is_finished {
            return Ok(());
        }
        self.out.write(|| {
            let (found, mut all) = self.load()?;
            self.check_format(found.as_ref())?;
            let is_a_list = self.is_a_list;
            let cells = || atlas.cells().filter(|cell| !is_a_list || cell.1 != Cell::Unknown);
            all.merge(cells()).map_err(|error| self.refusal(error.into()))?;
            // A newly checked card replaces the old.
            all.cells.extend(cells().filter(|_| is_a_list));
            let is_of_one_checker =
                found.as_ref().is_some_and(|found| found.is_of_one_checker) && !all.cells().eq(cells());
            let checkers = if is_of_one_checker { ONE_CHECKER } else { CHECKERS };
            let first_line = if is_a_list { format!("{ACCEPTED_BY}{checkers}\n") } else { String::new() };
            let content = self.content(found, &all).map_err(|refusal| self.refusal(refusal))?;
            Ok([first_line.into(), content].concat())
        })
    }

    /// A file with columns of the user's keeps them.
    fn content(&self, found: Option<Found>, all: &Atlas) -> Result<Vec<u8>, Refusal> {
        let old =
            found.filter(|found| found.format == Format::Csv).map(|found| found.bytes).unwrap_or_default();
        let (text, _, is_malformed) = UTF_8.decode(&old);
        if !csv::is_annotated(&text) {
            return Ok(self.format.write(all)?.into());
        }
        if is_malformed {
            return Err(Refusal::input("it is not valid UTF-8, so its other columns would be damaged"));
        }
        // Spreadsheets need the mark to read those columns as they were.
        let mark = if Encoding::for_bom(&old).is_some() { "\u{feff}" } else { "" };
        Ok([mark.as_bytes(), &csv::extended(&text, all)?].concat())
    }

    fn load(&self) -> Result<(Option<Found>, Atlas), Refusal> {
        let mut atlas = Atlas::new(self.cap);
        let found = match (self.out.existing()?, self.is_a_list) {
            (None, _) => Ok(None),
            (Some(file), false) => read(file, &mut atlas),
            (Some(file), true) => read_accepted(BufReader::new(file), &mut atlas),
        };
        let found = found.map_err(|refusal| self.refusal(refusal))?;
        if let Some(Found { format: Format::Svg, bytes, .. }) = &found
            && !Format::Svg.write(&atlas)?.trim().lines().eq(UTF_8.decode(bytes).0.trim().lines())
        {
            return Err(self.refusal(Refusal::input(
                "the picture has been edited, and would be drawn afresh. Give it to --merge, with another file for --out",
            )));
        }
        Ok((found, atlas))
    }

    fn check_format(&self, found: Option<&Found>) -> Result<(), Refusal> {
        match found.map(|found| found.format) {
            Some(found) if found != self.format => Err(self.refusal(Refusal::input(format!(
                "its format is {found}, not {}. To convert it, give it to --merge, with another file for --out",
                self.format
            )))),
            _ => Ok(()),
        }
    }

    fn refusal(&self, refusal: Refusal) -> Refusal {
        refusal.about("add to", &self.out.path)
    }
}

fn read_accepted(mut file: impl BufRead, atlas: &mut Atlas) -> Result<Option<Found>, Refusal> {
    let mut line = Vec::new();
    file.by_ref().take(4096).read_until(b'\n', &mut line).map_err(Refusal::input)?;
    let line = UTF_8.decode(&line).0;
    match line.trim_end().strip_prefix(ACCEPTED_BY) {
        Some(own @ (CHECKERS | ONE_CHECKER)) => {
            let found = read(file, atlas).map_err(|refusal| refusal.within("after its first line"))?;
            Ok(found.map(|found| Found { is_of_one_checker: own == ONE_CHECKER, ..found }))
        }
        Some(_) => Err(Refusal::input(format!(
            "it starts {}, and this run uses {CHECKERS}",
            quoted(line.trim_end())
        ))),
        None => Err(Refusal::input("it is not a list of accepted cells, so it is left as it is")),
    }
}
