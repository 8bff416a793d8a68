//! The proof and the checks of one cell.

use std::path::Path;

use super::doubt::Doubt;
use super::lean;
use crate::atlas::cells::{Cell, Opening};
use crate::certificate::prove::{Job, Progress, proof_budget, proof_solver};
use crate::certificate::read::Unverified;
use crate::certificate::verify::Unchecked;
use crate::certificate::{Claim, ProveError, Verdict, Version};
use crate::cli::atlas::survey::Bench;
use crate::game::names::Names;
use crate::game::{Card, Seat};

/// Proves what is true after the cell's card, if it has one, and compares the checked claim with the cell.
pub(super) fn check(
    opening: Opening,
    cell: Cell,
    checker: Option<&Path>,
    bench: &mut Bench,
) -> Result<(), Doubt> {
    let start = opening.position();
    let (played, expected) = match cell {
        Cell::First(card) => (Card::new(card).ok(), Seat::new(0)),
        Cell::Later(seat) => (None, Seat::new(usize::from(seat) - 1)),
        Cell::Nobody | Cell::Unknown => (None, None),
    };
    let position = played.map_or(Ok(start.clone()), |card| start.play(card)).expect("a cell's card is held");
    let half = proof_budget(&bench.budget);
    let solver = bench.solver.get_or_insert_with(|| proof_solver(bench.engine, half.clone()));
    let half = half.within(bench.time);
    let (claim, file) = solver.within(bench.time, |solver| {
        let verdict = Verdict::find(&position, None, solver)?;
        let claim = Claim { start, played: Vec::from_iter(played), position, verdict };
        let job = Job { budget: &half, max_size: u64::MAX, progress: &Progress::default() };
        match job.write(Version::Duel, &claim, solver) {
            Ok(file) => Ok((claim, file)),
            Err(ProveError::GaveUp(limit)) => Err(Doubt::GaveUp(limit)),
            Err(bug) => Err(Doubt::Wrong(format!("has no proof: {bug}"))),
        }
    })?;
    let names = Names::standard(opening.players.into());
    let checked = Unchecked::open(&file).map_err(Unverified::from).and_then(|unchecked| {
        let read = unchecked.claim.clone();
        unchecked.check(&names, &half.holding(file.len() as u64)).map(|_| read)
    });
    match checked {
        Ok(read) if read == claim => {}
        Ok(_) => {
            return Err(Doubt::Wrong("has a certificate of another claim, which is a bug in cardnim".into()));
        }
        Err(Unverified::GaveUp(limit)) => return Err(limit.into()),
        Err(bug) => return Err(Doubt::Wrong(format!("has a certificate that is rejected at {bug}"))),
    }
    if let Some(checker) = checker {
        lean::check(checker, &file, &claim, &half)?;
    }
    let winner = if let Verdict::Winner(seat) = claim.verdict { Some(seat) } else { None };
    if winner == expected {
        return Ok(());
    }
    let who =
        |seat: Option<Seat>| seat.map_or("nobody".to_owned(), |seat| format!("player {}", seat.index() + 1));
    let (with, then) = played.map(|card| (format!(" with {card}"), "then ")).unwrap_or_default();
    Err(Doubt::Wrong(format!(
        "is wrong: the map says that {} wins{with}, but a checked certificate shows that {} {then}can force a win",
        who(expected),
        who(winner)
    )))
}
