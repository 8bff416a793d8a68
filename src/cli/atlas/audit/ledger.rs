//! The list of accepted cells that `--out` keeps: a line that names the checkers, and then a compact atlas.
//!
//! That line keeps a map that was only solved, or only checked in Rust, from passing for one that was checked.

use std::io;
use std::path::Path;

use crate::atlas::cells::Atlas;
use crate::cli::atlas::format::Format;
use crate::cli::out_file::{Kind, OutFile, check_start};
use crate::cli::outcome::Failure;
use crate::text::quoted;

const SIGNATURE: &str = "cardnim accepted by ";
pub(super) const RUST: &str = "the Rust checker";
pub(super) const BOTH: &str = "the Rust and Lean checkers";

const KIND: Kind = Kind {
    accept: |path, file| {
        check_start(path, file, "a list of accepted cells", |start| start.starts_with(SIGNATURE))
    },
    only_grows: false,
};

pub(super) struct Ledger {
    out: OutFile,
    checkers: &'static str,
    cap: u64,
}

impl Ledger {
    pub(super) fn open(path: &Path, checkers: &'static str, cap: u64) -> Result<Self, Failure> {
        Ok(Self { out: OutFile::claim(path, KIND)?, checkers, cap })
    }

    pub(super) fn load(&self) -> Result<Atlas, Failure> {
        let mut accepted = Atlas::new(self.cap);
        let Some(file) = self.out.existing()? else { return Ok(accepted) };
        let text = io::read_to_string(file).map_err(|error| self.refusal(error))?;
        let (first_line, cells) = text.split_once('\n').unwrap_or((&text, ""));
        if first_line.trim_end().strip_prefix(SIGNATURE) != Some(self.checkers) {
            let cause = format!("it starts {}, and this run uses {}", quoted(first_line), self.checkers);
            return Err(self.refusal(cause));
        }
        Format::Compact
            .read(cells, &mut accepted)
            .map_err(|error| self.refusal(format!("after its first line, {error}")))?;
        Ok(accepted)
    }

    /// Saves work in progress, if the file can be written more than once.
    pub(super) fn checkpoint(&self, accepted: &Atlas) -> Result<(), Failure> {
        if self.out.is_stream { Ok(()) } else { self.save(accepted) }
    }

    /// Adds to what the file holds now, which other processes may have added to. A newly checked card replaces the old.
    pub(super) fn save(&self, accepted: &Atlas) -> Result<(), Failure> {
        self.out.write(|| {
            let mut all = accepted.clone();
            all.merge(self.load()?.cells())?;
            Ok(format!("{SIGNATURE}{}\n{}", self.checkers, Format::Compact.write(&all)?))
        })
    }

    fn refusal(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::file("add to", &self.out.path, cause)
    }
}
