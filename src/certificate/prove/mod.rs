//! Writes certificates, with the solver's advice.

mod duel;
mod job;
mod leaf;
mod progress;
mod recorded;
mod records;

pub(crate) use job::Job;
pub use job::ProveError;
pub(crate) use progress::Progress;

use super::duel::start::Start;
use super::format::Version;
use super::{Claim, Verdict, write};
use crate::budget::{Budget, SolveError};
use crate::game::{Position, Team};
use crate::solve::{Engine, Solver};

/// A certificate in version 1 of who can force a win at the `start` of a game, or of whether `team` can.
///
/// # Errors
/// If the solver gives up, or contradicts itself.
pub fn prove(start: &Position, team: Option<Team>, solver: &mut Solver) -> Result<Vec<u8>, ProveError> {
    prove_in(Version::Records, start, team, solver)
}

/// The same in `version`, or in version 1 if that cannot make the claim.
///
/// # Errors
/// If the solver gives up, or contradicts itself.
pub fn prove_in(
    version: Version,
    start: &Position,
    team: Option<Team>,
    solver: &mut Solver,
) -> Result<Vec<u8>, ProveError> {
    let verdict = Verdict::find(start, team, solver)?;
    let claim = Claim { start: start.clone(), played: Vec::new(), position: start.clone(), verdict };
    let (budget, progress) = (&solver.budget().clone(), &Progress::default());
    Job { budget, max_size: u64::MAX, progress }.write(version, &claim, solver)
}

/// The solver may fill whatever it is given, so it gets half of the memory, and the proof the other half.
pub(crate) fn proof_budget(whole: &Budget) -> Budget {
    whole.holding(whole.memory() / 2)
}

/// The search engine keeps what it learns, which suits the millions of related questions in a proof.
pub(crate) fn proof_solver(engine: Engine, half: Budget) -> Solver {
    Solver::with_budget(if engine == Engine::Auto { Engine::Search } else { engine }, half)
}

impl Verdict {
    pub(crate) fn find(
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
    /// The certificate of a true claim, in `version` if that can make it, and otherwise in version 1.
    pub(crate) fn write(
        self,
        version: Version,
        claim: &Claim,
        solver: &mut Solver,
    ) -> Result<Vec<u8>, ProveError> {
        let start = match (version, &claim.teams()[..]) {
            (Version::Duel, &[team]) => Start::of(&claim.position, team),
            _ => None,
        };
        let file = match start {
            Some(start) => duel::write(write::header(Version::Duel, claim), &start, self, solver)?,
            None => records::write(write::header(Version::Records, claim), claim, self, solver)?,
        };
        self.check_size(&file, 0).map(|()| file)
    }

    /// The certificate in whichever version is smaller.
    pub(crate) fn write_smallest(self, claim: &Claim, solver: &mut Solver) -> Result<Vec<u8>, ProveError> {
        /// Version 1 spells out each position, so it can win only where a law ends the proof almost at once.
        const WORTH_COMPARING: usize = 4096;
        let file = self.write(Version::Duel, claim, solver)?;
        if file.len() > WORTH_COMPARING || !file.starts_with(Version::Duel.first_line().as_bytes()) {
            return Ok(file);
        }
        let rival = Job { max_size: file.len() as u64, progress: &Progress::default(), ..self };
        Ok(rival.write(Version::Records, claim, solver).unwrap_or(file))
    }
}
