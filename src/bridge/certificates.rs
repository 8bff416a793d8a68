//! Proving and verifying. A certificate is bytes, so it travels beside the JSON.

use serde_json::json;

use super::request::{Refusal, Reply, bad_input, cards, puzzle, seats};
use crate::certificate::prove::{Job, Progress, proof_budget, proof_solver};
use crate::certificate::read::Unverified;
use crate::certificate::verify::Unchecked;
use crate::certificate::{Claim, ProveError, Verdict};
use crate::game::names::Names;
use crate::solve::Solver;
use crate::strategy::puzzle::Puzzle;

/// The smallest certificate of a game, checked, within the limits of `solver`.
pub fn prove(request: &str, solver: &Solver) -> Result<Vec<u8>, Refusal> {
    let Puzzle { start, played, position, team, .. } = puzzle(request)?;
    let half = proof_budget(solver.budget());
    let mut adviser = proof_solver(solver.engine(), half.clone());
    let verdict = Verdict::find(&position, team, &mut adviser)?;
    let job = Job { budget: &half, max_size: u64::MAX, progress: &Progress::default() };
    let written = job.write_smallest(&Claim { start, played, position, verdict }, &mut adviser);
    drop(adviser);
    let file = written.map_err(|error| match error {
        ProveError::GaveUp(limit) => limit.into(),
        bug => Refusal::Bug(bug.to_string()),
    })?;
    match verify(&file, solver) {
        Ok(_) => Ok(file),
        Err(Refusal::GaveUp(limit)) => Err(limit.into()),
        Err(bug) => Err(Refusal::Bug(format!(
            "the certificate fails its own check, which is a bug in cardnim: {bug}"
        ))),
    }
}

/// The claim that `file` establishes. Of `solver` it takes only the limits.
pub fn verify(file: &[u8], solver: &Solver) -> Reply {
    let unchecked = Unchecked::open(file).map_err(|rejection| refusal(rejection.into()))?;
    let (version, claim) = (unchecked.version, unchecked.claim.clone());
    let names = Names::standard(claim.start.players());
    unchecked.check(&names, &solver.budget().holding(file.len() as u64)).map_err(refusal)?;
    let (winner, team, team_wins) = match claim.verdict {
        Verdict::Winner(seat) => (Some(seat.index()), None, None),
        Verdict::Nobody => (None, None, None),
        Verdict::TeamWins(team) => (None, Some(seats(team)), Some(true)),
        Verdict::TeamLoses(team) => (None, Some(seats(team)), Some(false)),
    };
    Ok(json!({
        "position": claim.start.to_string(),
        "after": cards(&claim.played),
        "winner": winner,
        "team": team,
        "team_wins": team_wins,
        "version": version as u8,
        "text": claim.in_words(&names),
    }))
}

fn refusal(error: Unverified) -> Refusal {
    match error {
        Unverified::GaveUp(limit) => limit.into(),
        Unverified::Rejected(rejection) if rejection.is_from_later_release => bad_input(rejection.cause),
        Unverified::Rejected(rejection) => {
            Refusal::Rejected(format!("the certificate is rejected at {rejection}"))
        }
    }
}
