//! Certificates on disk.

use std::io::Read;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use super::format::SIGNATURE;
use super::verify::Unchecked;
use super::{Verdict, Version};
use crate::budget::{Budget, SolveError};
use crate::files::{self, Kind, OutFile, check_start};
use crate::job::Refusal;
use crate::strategy::Puzzle;
use crate::text::quoted;

const KIND: Kind = Kind {
    accept: |path, file| check_start(path, file, "a certificate", |start| start.starts_with(SIGNATURE)),
    only_grows: false,
};

/// Fails now if the certificate of `puzzle` could not be [saved](save) at `path`.
pub(crate) fn claim(path: &Path, puzzle: &Puzzle) -> Result<OutFile, Refusal> {
    if files::is_standard_input(path) {
        return Err(Refusal::file("write", path, "a certificate is binary, so name a file"));
    }
    let out = OutFile::claim(path, KIND)?;
    check_replaceable(&out, puzzle).map(|()| out)
}

pub(crate) fn save(out: &OutFile, puzzle: &Puzzle, certificate: &[u8]) -> Result<(), Refusal> {
    out.write(|| check_replaceable(out, puzzle).map(|()| certificate))
}

/// Refuses a certificate that answers another question than `puzzle`, since it may have taken hours.
fn check_replaceable(out: &OutFile, puzzle: &Puzzle) -> Result<(), Refusal> {
    const LONGEST_CLAIM: u64 = 1 << 20;
    let (Some(file), mut start) = (out.existing()?, Vec::new()) else { return Ok(()) };
    file.take(LONGEST_CLAIM)
        .read_to_end(&mut start)
        .map_err(|error| Refusal::file("read", &out.path, error))?;
    let cause = match Unchecked::open(&start) {
        Ok(Unchecked { claim, .. }) => {
            let team = match claim.verdict {
                Verdict::TeamWins(team) | Verdict::TeamLoses(team) => Some(team),
                Verdict::Winner(_) | Verdict::Nobody => None,
            };
            if (&claim.start, &claim.played, team) == (&puzzle.start, &puzzle.played, puzzle.team) {
                return Ok(());
            }
            format!(
                "it proves another claim, about {} (see `cardnim verify`)",
                quoted(&claim.start.to_string())
            )
        }
        Err(rejection) if rejection.offset < Version::Records.first_line().len() => rejection.cause,
        // Its version is known and its claim is damaged, so it proves nothing.
        Err(_) => return Ok(()),
    };
    Err(Refusal::file(
        "write",
        &out.path,
        format!("{cause}, so it is left as it is. Remove it, or name another file"),
    ))
}

/// On a thread of its own, since a pipe may stall for ever.
pub(crate) fn read_within(path: &Path, budget: &Budget, time: Duration) -> Result<Vec<u8>, Refusal> {
    let ((sender, result), owned, budget) = (mpsc::channel(), path.to_owned(), budget.clone());
    let reader = thread::Builder::new().spawn(move || sender.send(read(&owned, &budget)));
    reader.map_err(|error| Refusal::gave_up(format!("cannot start a thread: {error}")))?;
    result.recv_timeout(time).unwrap_or_else(|_| Err(SolveError::TimedOut.into()))
}

/// The whole file, unless its first bytes already rule it out.
fn read(path: &Path, budget: &Budget) -> Result<Vec<u8>, Refusal> {
    const FIRST_LOOK: u64 = 64;
    let unreadable = |error| Refusal::file("read", path, error);
    let (mut source, mut file) = (files::open(path).map_err(unreadable)?, Vec::new());
    source.by_ref().take(FIRST_LOOK).read_to_end(&mut file).map_err(unreadable)?;
    if Unchecked::open(&file).is_err_and(|rejection| rejection.offset < file.len()) {
        return Ok(file);
    }
    budget.check_growth(fs::metadata(path).map_or(0, |file| file.len()) as f64)?;
    source.take(budget.memory()).read_to_end(&mut file).map_err(unreadable)?;
    budget.check_growth(file.len() as f64)?;
    Ok(file)
}
