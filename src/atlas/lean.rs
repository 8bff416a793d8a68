//! Runs the Lean checker on one certificate.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::survey::Doubt;
use crate::budget::Budget;
use crate::certificate::{Claim, Verdict};
use crate::game::Names;
use crate::job::Refusal;
use crate::process::{Process, SETTLING};
use crate::text::printable;

/// Far more than the longest claim takes.
const MOST_LINES: usize = 16;

/// It accepts only if the checker succeeds and prints this very claim, which is about an opening.
pub(super) fn check(checker: &Path, file: &[u8], claim: &Claim, budget: &Budget) -> Result<(), Doubt> {
    let fatal = |error: io::Error| Doubt::Fatal(Refusal::input(error));
    let mut saved = tempfile::Builder::new().prefix("cardnim-").suffix(".cert").tempfile().map_err(fatal)?;
    saved.write_all(file).map_err(fatal)?;
    let mut command = Command::new(checker);
    let mut process = Process::start(command.arg(saved.path()).stdin(Stdio::null()).stdout(Stdio::piped()))
        .map_err(fatal)?;
    let output =
        Vec::from_iter(std::iter::from_fn(|| process.line_within(budget)).take(MOST_LINES).flatten());
    budget.check().map_err(Doubt::GaveUp)?;
    let (output, status) = (String::from_utf8_lossy(&output), process.exit_within(10 * SETTLING));
    let reply = output.trim().trim_start_matches(&*saved.path().to_string_lossy()).trim_start();

    let after: String = claim.played.iter().map(|card| format!(" after {card}")).collect();
    let verdict = match claim.verdict {
        Verdict::Winner(seat) => {
            format!("{} can force a win", Names::standard(claim.start.players()).of(seat))
        }
        _ => "nobody can force a win alone".to_owned(),
    };
    let expected = format!("is verified: in {}{after}, {verdict}", claim.start);
    if status.is_some_and(|status| status.success()) && reply.ends_with(&expected) {
        return Ok(());
    }
    let said = if reply.is_empty() { "nothing".to_owned() } else { format!("`{}`", printable(reply)) };
    let status = status.map_or("it did not exit".to_owned(), |status| status.to_string());
    Err(Doubt::Wrong(format!(
        "is not accepted by the Lean checker, which says {said} ({status}){}",
        process.last_words()
    )))
}
