//! The Rust checker: it reads the claim, and checks each strategy that the claim needs.

use std::time::Duration;

use super::duel::start::Start;
use super::duel::verify::Check;
use super::format::{ONLY_DUELS, Version};
use super::read::{Reader, Rejection, Unverified};
use super::{Claim, records, teams};
use crate::budget::Budget;
use crate::game::{MAX_PLAYERS, Names};

/// The claim that `file` establishes.
///
/// # Errors
/// If it is not a certificate, or any step of it fails.
///
/// # Panics
/// If the system refuses the memory. It has no other limit.
pub fn verify(file: &[u8]) -> Result<Claim, Rejection> {
    verify_within(file, u64::MAX).expect("the system gives the memory")
}

/// The same, or `None` if the file asks for more than about `steps` of search.
pub fn verify_within(file: &[u8], steps: u64) -> Option<Result<Claim, Rejection>> {
    let budget = Budget { memory: Some(u64::MAX), steps: Some(steps), ..Budget::default() };
    match check(file, &Names::standard(MAX_PLAYERS), &budget) {
        Ok((_, claim, _)) => Some(Ok(claim)),
        Err(Unverified::Rejected(rejection)) => Some(Err(rejection)),
        Err(Unverified::GaveUp(_)) => None,
    }
}

/// How long a file of so many `bytes` may take, unless the user says otherwise. A small file can ask for any amount
/// of search. Those that `prove` writes take a few seconds for each MiB, and far more if their cards are large.
pub fn usual_time(bytes: usize) -> Duration {
    Duration::from_secs(60 + ((bytes as u64 * 100) >> 20))
}

/// A certificate whose header has been read.
pub(crate) struct Unchecked<'a> {
    pub(crate) version: Version,
    pub(crate) claim: Claim,
    file: Reader<'a>,
}

impl<'a> Unchecked<'a> {
    pub(crate) fn open(file: &'a [u8]) -> Result<Self, Rejection> {
        let (version, mut file) = Reader::open(file)?;
        Ok(Self { version, claim: file.claim()?, file })
    }
}

/// Checks every strategy, and counts the positions for which they give a move or a reason.
pub(super) fn check(
    file: &[u8],
    names: &Names,
    budget: &Budget,
) -> Result<(Version, Claim, u64), Unverified> {
    let (Unchecked { version, claim, mut file }, mut positions) = (Unchecked::open(file)?, 0);
    budget.check()?;
    for team in claim.teams() {
        positions += match (version, Start::of(&claim.position, team)) {
            (Version::Records, _) => records::check(&claim, team, &mut file, positions, names, budget)?,
            (Version::Teams, _) => teams::verify::check(&claim.position, team, &mut file, names, budget)?,
            (Version::Duel | Version::Lemmas, Some(start)) => {
                start.run(Check { start: &start, file: &mut file, names, budget })?
            }
            (Version::Duel | Version::Lemmas, None) => {
                return Err(Rejection::at(file.offset(), ONLY_DUELS).into());
            }
        };
    }
    file.end()?;
    Ok((version, claim, positions))
}
