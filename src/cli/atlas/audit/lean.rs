//! Runs the Lean checker on one certificate.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;

use super::doubt::Doubt;
use crate::budget::Budget;
use crate::certificate::{Claim, Verdict};
use crate::cli::outcome::Failure;
use crate::cli::program::group::Group;
use crate::cli::program::process::POLL;
use crate::game::names::Names;
use crate::text::printable;

/// Far more than the longest claim.
const LONGEST_REPLY: u64 = 1 << 16;

/// It accepts only if the checker succeeds and prints this very claim, which is about an opening.
pub(super) fn check(checker: &Path, file: &[u8], claim: &Claim, budget: &Budget) -> Result<(), Doubt> {
    let (status, reply) =
        run(checker, file, budget).map_err(|error| Doubt::NoChecker(Failure::file("run", checker, error)))?;
    let names = Names::standard(claim.start.players());
    let after: String = claim.played.iter().map(|card| format!(" after {card}")).collect();
    let verdict = match claim.verdict {
        Verdict::Winner(seat) => format!("{} can force a win", names.of(seat)),
        _ => "nobody can force a win alone".to_owned(),
    };
    if status.success() && reply.ends_with(&format!("is verified: in {}{after}, {verdict}", claim.start)) {
        return Ok(());
    }
    budget.check()?;
    let said = if reply.is_empty() { "nothing".to_owned() } else { format!("`{}`", printable(&reply)) };
    Err(Doubt::Wrong(format!("is not accepted by the Lean checker, which says {said} ({status})")))
}

/// The checker is killed if the budget runs out, or we are.
fn run(checker: &Path, file: &[u8], budget: &Budget) -> io::Result<(ExitStatus, String)> {
    let mut saved = tempfile::Builder::new().prefix("cardnim-").suffix(".cert").tempfile()?;
    saved.write_all(file)?;
    let (_group, mut child) =
        Group::spawn(Command::new(checker).arg(saved.path()).stdin(Stdio::null()).stdout(Stdio::piped()))?;
    let (output, (sender, replies)) =
        (child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?, mpsc::channel());
    thread::spawn(move || sender.send(io::read_to_string(output.take(LONGEST_REPLY)).unwrap_or_default()));
    let reply = loop {
        match replies.recv_timeout(POLL) {
            Ok(reply) => break reply,
            Err(_) if budget.check().is_ok() => {}
            Err(_) => break child.kill().map(|()| String::new())?,
        }
    };
    let name = saved.path().to_string_lossy();
    Ok((child.wait()?, reply.trim().trim_start_matches(&*name).trim_start().to_owned()))
}
