//! What the judge found, as JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::failure::Repeat;
use super::tally::Tally;
use super::verdict::Response;
use super::{Failure, Report, Verdict};
use crate::game::Position;

pub(crate) fn report(report: &Report) -> Value {
    let not_run: Vec<&str> = report.abandoned.iter().map(String::as_str).chain(report.not_chosen()).collect();
    json!({
        "ok": report.is_ok(),
        "status": report.status().name(),
        "judged": report.judged(),
        "complete": report.tallies.iter().all(Tally::is_complete),
        "warnings": warnings(report),
        "failures": report.failures().map(failure).collect::<Vec<_>>(),
        "suites": report.tallies.iter().map(suite).collect::<Vec<_>>(),
        "not_run": not_run,
    })
}

/// What a bot did that the real server would refuse, each once.
pub(crate) fn warnings(report: &Report) -> BTreeSet<&str> {
    let lapses = report.failures().filter_map(|failure| match &failure.fault.response {
        Response::Broken { verdict: Verdict::ServerWouldRefuse, why, .. } => Some(why.lines()),
        _ => None,
    });
    lapses.flatten().collect()
}

pub(crate) fn suite(tally: &Tally) -> Value {
    json!({
        "name": tally.name,
        "status": tally.label(),
        "total": tally.total,
        "passed": tally.passed(),
        "ended_early": tally.ended_early,
        "failed": tally.failures.len(),
        "unknown": tally.unsettled.len(),
        "left_out": tally.left_out,
    })
}

pub(crate) fn failure(failure: &Failure) -> Value {
    let spelled = |position: &Position| format!("{position:#}");
    let game = failure.game.as_ref().map(|game| {
        let moves: Vec<u32> = game.moves.iter().map(|card| card.get()).collect();
        json!({ "opening": spelled(&game.opening), "seat": game.seat.index() + 1, "moves": moves })
    });
    json!({
        "suite": failure.suite(),
        "verdict": failure.verdict().name(),
        "position": spelled(failure.position()),
        "reply": failure.reply(),
        "earlier_requests": failure.earlier.iter().map(spelled).collect::<Vec<_>>(),
        "found_at": spelled(&failure.found_at),
        "confirmed": failure.repeat == Repeat::Repeated,
        "minimal": failure.is_minimal,
        "game": game,
        "explanation": failure.is_explained().then_some(&failure.explanation),
    })
}
