//! Writes certificates with the solver's advice, and has each one checked.

mod duel;
mod job;
mod leaf;
mod progress;
mod recorded;
mod records;
mod teams;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use job::Job;
pub use job::ProveError;
use progress::Progress;
pub(crate) use progress::Stage;

use super::duel::start::Start;
use super::format::Version;
use super::read::Unverified;
use super::verified::Verified;
use super::{Claim, Verdict, write};
use crate::budget::{Budget, SolveError};
use crate::game::{Position, Team};
use crate::solve::{Lemmas, Solver};
use crate::strategy::Puzzle;

/// A certificate of who can force a win at the `start` of a game, or of whether `team` can. It is in `version`, or
/// in version 3 if that cannot make the claim.
///
/// # Errors
/// If the solver gives up, or contradicts itself.
pub fn prove(
    version: Version,
    start: &Position,
    team: Option<Team>,
    solver: &mut Solver,
) -> Result<Vec<u8>, ProveError> {
    let (order, limits) = (Order { version: Some(version), ..Order::default() }, solver.with_share(1));
    Ok(order.prove(&Puzzle { team, ..Puzzle::of(start) }, &limits, Some(solver))?.0)
}

/// What kind of certificate is wanted.
#[derive(Default)]
pub(crate) struct Order {
    /// By default 3. For two players it is whichever of 1 and 2 gives the smaller file, or 4 if lemmas are of use.
    pub(crate) version: Option<Version>,
    pub(crate) max_size: Option<u64>,
    /// For others to watch.
    pub(crate) progress: Progress,
}

/// The solver for proofs within `limits`. It may fill whatever it is given, so it gets half of the memory, and a
/// proof the other half.
pub(crate) fn adviser(limits: &Solver) -> Solver {
    limits.with_share(2).with_engine(limits.engine().as_adviser())
}

impl Order {
    /// Solves `puzzle`, writes a certificate of what is true, and checks that. A caller with many puzzles lends the
    /// [`adviser`] that it has `kept`.
    pub(crate) fn prove(
        &self,
        puzzle: &Puzzle,
        limits: &Solver,
        kept: Option<&mut Solver>,
    ) -> Result<(Vec<u8>, Verified), ProveError> {
        if !puzzle.start.rules().is_plain() {
            return Err(ProveError::HouseRules);
        }
        let (half, mut own) = (limits.with_share(2), None);
        let (claim, file) =
            self.write(puzzle, half.budget(), kept.unwrap_or_else(|| own.insert(adviser(limits))))?;
        self.progress.enter(Stage::Checking(file.len()));
        // A solver of our own goes now, and leaves its memory to the check.
        let budget = if own.take().is_some() { limits.budget() } else { half.budget() };
        match Verified::check(&file, &puzzle.names, budget) {
            Ok(verified) if verified.claim == claim => Ok((file, verified)),
            Ok(_) => Err(ProveError::Rejected("it is of another claim".to_owned())),
            Err(Unverified::GaveUp(limit)) => Err(limit.into()),
            Err(Unverified::Rejected(rejection)) => Err(ProveError::Rejected(rejection.to_string())),
        }
    }

    /// The same with no check. The proof has `budget`, and the solver has its own memory.
    pub(super) fn write(
        &self,
        Puzzle { start, played, position, team, .. }: &Puzzle,
        budget: &Budget,
        solver: &mut Solver,
    ) -> Result<(Claim, Vec<u8>), ProveError> {
        solver.until(budget.deadline, |solver| {
            let verdict = Verdict::find(position, *team, solver)?;
            let claim =
                Claim { start: start.clone(), played: played.clone(), position: position.clone(), verdict };
            self.progress.enter(Stage::Writing);
            let job = Job { budget, max_size: self.max_size.unwrap_or(u64::MAX), progress: &self.progress };
            let file = match self.version {
                Some(version) => job.write(version, &claim, solver),
                None => job.write_smallest(&claim, solver),
            };
            file.map(|file| (claim, file))
        })
    }
}

impl Verdict {
    pub(super) fn find(
        position: &Position,
        team: Option<Team>,
        solver: &mut Solver,
    ) -> Result<Self, SolveError> {
        // A file cannot name a seat that the game does not have.
        let seated =
            |team: Team| team.seats().filter(|seat| seat.index() < position.players()).collect::<Team>();
        Ok(match team.map(seated) {
            Some(team) if solver.can_force_win(position, team)? => Self::TeamWins(team),
            Some(team) => Self::TeamLoses(team),
            None => solver.winner(position)?.map_or(Self::Nobody, Self::Winner),
        })
    }
}

impl Job<'_> {
    /// The certificate of a true claim, in `version` if that can make it, and otherwise in version 3.
    fn write(self, version: Version, claim: &Claim, solver: &mut Solver) -> Result<Vec<u8>, ProveError> {
        self.write_citing(solver.lemmas().filter(|_| version == Version::Lemmas), version, claim, solver)
    }

    /// A file of version 2 becomes one of version 4 if it comes to cite any of `lemmas`.
    fn write_citing(
        self,
        lemmas: Option<Arc<Lemmas>>,
        version: Version,
        claim: &Claim,
        solver: &mut Solver,
    ) -> Result<Vec<u8>, ProveError> {
        let start = match (version, &claim.teams()[..]) {
            (Version::Duel | Version::Lemmas, &[team]) => Start::of(&claim.position, team),
            _ => None,
        };
        let file = match start {
            Some(start) => {
                duel::write(write::header(version, claim), &start, self, lemmas.as_deref(), solver)?
            }
            None if version == Version::Records => {
                records::write(write::header(version, claim), claim, self, solver)?
            }
            None => teams::write(write::header(Version::Teams, claim), claim, self, solver)?,
        };
        self.check_size(&file, 0).map(|()| file)
    }

    /// For two players, the certificate in whichever of versions 1 and 2 is smaller.
    fn write_smallest(self, claim: &Claim, solver: &mut Solver) -> Result<Vec<u8>, ProveError> {
        /// Version 1 spells out each position, so it can win only where a law ends the proof almost at once.
        const WORTH_COMPARING: usize = 4096;
        let file = self.write_citing(solver.lemmas(), Version::Duel, claim, solver)?;
        if file.len() > WORTH_COMPARING || !file.starts_with(Version::Duel.first_line().as_bytes()) {
            return Ok(file);
        }
        let rival = Job { max_size: file.len() as u64, progress: &Progress::default(), ..self };
        Ok(rival.write(Version::Records, claim, solver).unwrap_or(file))
    }
}
