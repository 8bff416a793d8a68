//! Atlas files on disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::csv;
use super::format::Format;
use super::grid::Grid;
use crate::atlas::cells::{Atlas, AtlasError};
use crate::cli::out_file::{Kind, OutFile};
use crate::cli::outcome::Failure;
use crate::game::InputError;

/// Each use reads the file, which says better than a first look could why it is no atlas.
const KIND: Kind = Kind { accept: |_, _| Ok(()), only_grows: false };

impl From<AtlasError> for Failure {
    fn from(error: AtlasError) -> Self {
        match error {
            AtlasError::Invalid(fault) => fault.into(),
            AtlasError::Conflict(..) => Self::wrong(error),
            AtlasError::TooMany(_) => Self::input(format!("{error} (see --max-cells)")),
        }
    }
}

/// Adds the cells of a file, or of standard input for `-`, to `atlas`. `action` is the verb for a failure.
pub(super) fn add(action: &str, path: &Path, atlas: &mut Atlas, cap: u64) -> Result<(), Failure> {
    let found = match path.to_str() {
        Some("-") => read(io::stdin(), atlas, cap),
        _ => File::open(path).map_err(Failure::input).and_then(|file| read(file, atlas, cap)),
    };
    let found = found.and_then(|found| found.ok_or_else(|| Failure::input("it is empty")));
    found.map(drop).map_err(|failure| about(action, path, failure))
}

/// What a file turned out to be.
struct Found {
    format: Format,
    bytes: Vec<u8>,
}

/// A byte order mark may choose UTF-16, which is what some shells make of redirected output.
fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// `None` if there was no text at all.
fn read(source: impl Read, atlas: &mut Atlas, cap: u64) -> Result<Option<Found>, Failure> {
    const FIRST_LINE: u64 = 4096;
    const LONGEST_CELL: u64 = 128;
    const PICTURE_FRAME: u64 = 1 << 20;
    let (mut source, mut bytes) = (source.take(FIRST_LINE), Vec::new());
    if source.read_to_end(&mut bytes).map_err(Failure::input)? == 0 {
        return Ok(None);
    }
    let format = Format::of(&decode(&bytes))?;
    source.set_limit(cap.saturating_mul(LONGEST_CELL).saturating_add(PICTURE_FRAME));
    source.read_to_end(&mut bytes).map_err(Failure::input)?;
    if source.limit() == 0 {
        return Err(AtlasError::TooMany(cap).into());
    }
    format.read(&decode(&bytes), atlas)?;
    Ok(Some(Found { format, bytes }))
}

fn about(action: &str, path: &Path, failure: Failure) -> Failure {
    Failure { status: failure.status, ..Failure::file(action, path, failure.message) }
}

/// The file of `--out`. It only ever gains cells, and is replaced whole, so a kill leaves it valid.
pub(super) struct Store {
    pub(super) out: OutFile,
    format: Format,
    cap: u64,
}

impl Store {
    /// Also gives the cells that the file has. `format` defaults to the file's own, and then to its name's.
    pub(super) fn open(
        path: &Path,
        format: Option<Format>,
        grid: Option<&Grid>,
        cap: u64,
    ) -> Result<(Self, Atlas), Failure> {
        let by_name = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Format::Svg,
            Some(extension) if extension == "atlas" => Format::Compact,
            _ => Format::Csv,
        };
        let mut store = Self { out: OutFile::claim(path, KIND)?, format: by_name, cap };
        let (found, atlas) = store.load()?;
        store.format = format.or(found.as_ref().map(|found| found.format)).unwrap_or(by_name);
        store.check_format(found.as_ref())?;
        let grids: Vec<Grid> = Grid::around(&atlas).into_iter().chain(grid.cloned()).collect();
        store.format.check_holds(&grids).map_err(|fault| store.refusal(fault.into()))?;
        Ok((store, atlas))
    }

    /// Saves work in progress, if the file can be written more than once.
    pub(super) fn checkpoint(&self, atlas: &Atlas) -> Result<(), Failure> {
        if self.out.is_stream { Ok(()) } else { self.save(atlas) }
    }

    /// Adds `atlas` to what the file holds now, which other processes may have added to.
    pub(super) fn save(&self, atlas: &Atlas) -> Result<(), Failure> {
        self.out.write(|| {
            let (found, mut all) = self.load()?;
            self.check_format(found.as_ref())?;
            let content = all.merge(atlas.cells()).and_then(|()| self.content(found, &all));
            content.map_err(|error| self.refusal(error.into()))
        })
    }

    /// A file with columns of the user's keeps them.
    fn content(&self, found: Option<Found>, all: &Atlas) -> Result<Vec<u8>, AtlasError> {
        let old =
            found.filter(|found| found.format == Format::Csv).map(|found| found.bytes).unwrap_or_default();
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&old);
        if !csv::is_annotated(&text) {
            return Ok(self.format.write(all)?.into());
        }
        if is_malformed {
            return Err(
                InputError::new("it is not valid UTF-8, so its other columns would be damaged").into()
            );
        }
        // Spreadsheets need the mark to read those columns as they were.
        let mark = if encoding_rs::Encoding::for_bom(&old).is_some() { "\u{feff}" } else { "" };
        Ok([mark.as_bytes(), &csv::extended(&text, all)?].concat())
    }

    fn load(&self) -> Result<(Option<Found>, Atlas), Failure> {
        let mut atlas = Atlas::new(self.cap);
        let found = self.out.existing()?.map_or(Ok(None), |file| read(file, &mut atlas, self.cap));
        let found = found.map_err(|failure| self.refusal(failure))?;
        if let Some(Found { format: Format::Svg, bytes }) = &found
            && !Format::Svg.write(&atlas)?.trim().lines().eq(decode(bytes).trim().lines())
        {
            return Err(self.refusal(Failure::input(
                "the picture has been edited, and would be drawn afresh. Give it to --merge, with another file for --out",
            )));
        }
        Ok((found, atlas))
    }

    fn check_format(&self, found: Option<&Found>) -> Result<(), Failure> {
        match found.map(|found| found.format) {
            Some(found) if found != self.format => Err(self.refusal(Failure::input(format!(
                "its format is {found}, not {}. To convert it, give it to --merge, with another file for --out",
                self.format
            )))),
            _ => Ok(()),
        }
    }

    fn refusal(&self, failure: Failure) -> Failure {
        about("add to", &self.out.path, failure)
    }
}
