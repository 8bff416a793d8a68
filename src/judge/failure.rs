//! One thing that a solver got wrong, and how it reads.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::verdict::{Fault, Verdict};
use crate::game::{Card, Hand, Position, Seat};
use crate::text::{counted, printable, quoted};

/// A position that a solver got wrong. It prints with an explanation.
#[derive(Clone, Debug)]
pub struct Failure {
    suite: String,
    pub(crate) fault: Fault,
    /// The position before it was shrunk.
    pub(crate) found_at: Position,
    pub(crate) earlier: Vec<Position>,
    pub(crate) repeat: Repeat,
    /// Whether the search for a smaller failure ran to its end.
    pub(crate) is_minimal: bool,
    /// Empty if the failure is only listed.
    pub(crate) explanation: String,
    pub(crate) game: Option<Played>,
}

/// What happened when the failure was tried again from a fresh start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Untried,
    Repeated,
    /// It failed again, but there was no way to make it forget. This says how to give one.
    RepeatedWarm(&'static str),
    NotRepeated,
}

/// How a contest game reached the position.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(crate) opening: Position,
    pub(crate) seat: Seat,
    pub(crate) moves: Vec<Card>,
}

impl Failure {
    pub(crate) fn new(suite: &str, fault: Fault) -> Self {
        Self {
            suite: suite.to_owned(),
            found_at: fault.position.clone(),
            fault,
            earlier: Vec::new(),
            repeat: Repeat::Untried,
            is_minimal: false,
            explanation: String::new(),
            game: None,
        }
    }

    /// The name of the suite, or `position` for one that was added.
    pub fn suite(&self) -> &str {
        &self.suite
    }

    /// The way in which the solver failed.
    pub fn verdict(&self) -> Verdict {
        self.fault.verdict
    }

    /// The smallest position found that fails in this way, with the mover first.
    pub fn position(&self) -> &Position {
        &self.fault.position
    }

    /// What the solver said, as the line protocol spells it. There is none after a crash or a timeout.
    pub fn reply(&self) -> Option<String> {
        self.fault.response.text()
    }

    /// The requests that must come first for the failure to show, as with a stale cache. Usually none.
    pub fn earlier_requests(&self) -> &[Position] {
        &self.earlier
    }

    /// Whether it was shrunk and explained, as the first of each verdict in a suite is.
    pub(crate) fn is_explained(&self) -> bool {
        !self.explanation.is_empty()
    }

    /// "win thrown away at 10 1..5 1..5".
    pub(crate) fn headline(&self) -> String {
        format!("{} at {}", self.verdict(), self.position())
    }

    fn write_exchange(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 20;
        if let Some(Played { opening, seat, moves }) = &self.game {
            let moves: Vec<String> = moves.iter().map(Card::to_string).collect();
            let after =
                if moves.is_empty() { String::new() } else { format!(" --after {}", moves.join(",")) };
            writeln!(f, "  game     {opening}{after}, with the bot in seat {}", seat.index() + 1)?;
        }
        for request in self.earlier.iter().take(MOST_SHOWN) {
            writeln!(f, "  earlier  {request:#}")?;
        }
        if self.earlier.len() > MOST_SHOWN {
            writeln!(f, "  earlier  ({} more)", self.earlier.len() - MOST_SHOWN)?;
        }
        if self.game.is_none() {
            writeln!(f, "  request  {:#}", self.position())?;
        }
        match self.reply() {
            Some(reply) if self.verdict() == Verdict::UnreadableReply => {
                writeln!(f, "  reply    {}", quoted(&reply))
            }
            Some(reply) => writeln!(f, "  reply    {}", printable(&reply)),
            None => Ok(()),
        }
    }

    /// How far the failure can be trusted to repeat, and to be the smallest.
    fn provenance(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.earlier.is_empty() {
            let earlier = counted(self.earlier.len(), "earlier request");
            lines.push(format!("This shows only after {earlier}: asked alone, the position passes."));
            lines.push(String::from(match self.verdict() {
                Verdict::Crash | Verdict::Timeout => "One process must answer many requests.",
                _ => "Look for a stale cache, or a second line printed for one request.",
            }));
        }
        if self.found_at != *self.position() {
            lines.push(format!("Shrunk from {}.", self.found_at));
        }
        let repeat = match self.repeat {
            Repeat::Untried => return lines,
            Repeat::Repeated => "It failed again from a fresh start.",
            Repeat::RepeatedWarm(remedy) => {
                &format!("It failed again. If the solver keeps a cache, {remedy}.")
            }
            Repeat::NotRepeated => "It did not fail again: chance or timing plays a part.",
        };
        lines.push(repeat.to_owned());
        if self.game.is_none() && self.repeat != Repeat::NotRepeated {
            lines.push(String::from(match self.is_minimal {
                true => "Nothing smaller that was tried fails in this way.",
                false => "Shrinking stopped at its limit, so something smaller may fail too.",
            }));
        }
        lines
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", printable(&self.suite), self.headline())?;
        self.write_exchange(f)?;
        for paragraph in [&self.explanation, &self.provenance().join("\n")] {
            if !paragraph.is_empty() {
                writeln!(f)?;
                paragraph.lines().try_for_each(|line| writeln!(f, "  {line}"))?;
            }
        }
        Ok(())
    }
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (position, spelled) = (self.position(), |position: &Position| format!("{position:#}"));
        let game = self.game.as_ref().map(|Played { opening, seat, moves }| {
            json!({ "opening": spelled(opening), "seat": seat.index() + 1, "moves": moves })
        });
        let mut json = json!({
            "suite": self.suite, "verdict": self.verdict(), "position": spelled(position), "reply": self.reply(),
            "earlier_requests": Vec::from_iter(self.earlier.iter().map(spelled)), "found_at": spelled(&self.found_at),
            "confirmed": self.repeat == Repeat::Repeated, "minimal": self.is_minimal, "game": game,
            "explanation": self.is_explained().then_some(&self.explanation), "stones": position.pile(),
            "hands": Vec::from_iter(position.hands().iter().map(Hand::cards)), "text": self.to_string(),
        });
        position.rules().name_in(&mut json);
        json.serialize(serializer)
    }
}
