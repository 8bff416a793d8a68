//! Whether a response is right, and if not, in which way it is wrong.

use derive_more::Display;

use super::Reply;
use crate::budget::SolveError;
use crate::game::{Card, Position};
use crate::solve::Solver;

/// The way in which a solver failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, Display)]
#[display("{}", self.name().replace('-', " "))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It claimed a win in a lost position, or a loss in a won one.
    WrongOutcome,
    /// The position is won, but not by the card that it chose.
    WinThrownAway,
    /// It chose a card that it does not hold, or may not play.
    IllegalMove,
    /// What it said is not in the protocol.
    UnreadableReply,
    /// It exited or panicked instead of replying.
    Crash,
    /// It did not reply in time.
    Timeout,
    /// A contest bot did something that the real server would refuse or lose.
    ServerWouldRefuse,
    /// An entrant of `grade` or `match` used too much memory.
    MemoryLimit,
    /// It ran too many processes or threads.
    ProcessLimit,
    /// It kept too much on disk.
    DiskLimit,
}

impl Verdict {
    /// The name in JSON, such as `win-thrown-away`.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongOutcome => "wrong-outcome",
            Self::WinThrownAway => "win-thrown-away",
            Self::IllegalMove => "illegal-move",
            Self::UnreadableReply => "unreadable-reply",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::ServerWouldRefuse => "server-would-refuse",
            Self::MemoryLimit => "memory-limit",
            Self::ProcessLimit => "process-limit",
            Self::DiskLimit => "disk-limit",
        }
    }
}

/// What came of one request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    Reply(Reply),
    /// Wrong whatever the position. `text` is what the solver said, and `why` is in sentences.
    Broken {
        verdict: Verdict,
        text: Option<String>,
        why: String,
    },
}

impl Response {
    /// A failure with nothing said.
    pub(crate) fn silent(verdict: Verdict, why: String) -> Self {
        Self::Broken { verdict, text: None, why }
    }

    pub(crate) fn text(&self) -> Option<String> {
        match self {
            Self::Reply(reply) => Some(reply.to_string()),
            Self::Broken { text, .. } => text.clone(),
        }
    }

    pub(crate) fn card(&self) -> Option<Card> {
        if let Self::Reply(reply) = self { reply.card() } else { None }
    }

    /// Whether the solver can be asked nothing more until it is started again.
    pub(crate) fn is_fatal(&self) -> bool {
        use Verdict::{Crash, DiskLimit, MemoryLimit, ProcessLimit, Timeout};
        matches!(self, Self::Broken { verdict: Crash | Timeout | MemoryLimit | ProcessLimit | DiskLimit, .. })
    }
}

/// `None` unless `number` is a whole number. One that is on no card, as in `win 0`, makes `text` an illegal move.
pub(crate) fn with_card(number: &str, reply: fn(Card) -> Reply, text: &str) -> Option<Response> {
    let digits = number.strip_prefix('-').unwrap_or(number);
    let illegal = || Response::Broken {
        verdict: Verdict::IllegalMove,
        text: Some(text.to_owned()),
        why: String::new(),
    };
    match number.parse() {
        Ok(card) => Some(Response::Reply(reply(card))),
        Err(_) => (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(illegal),
    }
}

/// `why` says what was expected.
pub(crate) fn unreadable(text: String, why: &str) -> Response {
    Response::Broken { verdict: Verdict::UnreadableReply, text: Some(text), why: why.to_owned() }
}

/// A response that is wrong.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) position: Position,
    pub(crate) response: Response,
    pub(crate) verdict: Verdict,
}

/// The fault in `response`, if it has one. The question is whether the mover can force a win alone.
pub(crate) fn grade(
    position: &Position,
    response: Response,
    solver: &mut Solver,
) -> Result<Option<Fault>, SolveError> {
    let verdict = verdict(position, &response, solver)?;
    Ok(verdict.map(|verdict| Fault { position: position.clone(), response, verdict }))
}

fn verdict(
    position: &Position,
    response: &Response,
    solver: &mut Solver,
) -> Result<Option<Verdict>, SolveError> {
    let reply = match response {
        Response::Reply(reply) => reply,
        Response::Broken { verdict, .. } => return Ok(Some(*verdict)),
    };
    let Ok(next) = reply.card().map(|card| position.play(card)).transpose() else {
        return Ok(Some(Verdict::IllegalMove));
    };
    let mover = position.mover().expect("no request is about a finished game");
    // A card that wins settles the position too, and is cheaper to check.
    if let Some(next) = &next
        && solver.can_force_win(next, mover)?
    {
        return Ok(None);
    }
    let wins = solver.can_force_win(position, mover)?;
    Ok(match reply.claims_win() {
        Some(claim) if claim != wins => Some(Verdict::WrongOutcome),
        _ => (wins && next.is_some()).then_some(Verdict::WinThrownAway),
    })
}
