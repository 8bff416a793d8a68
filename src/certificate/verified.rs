//! What the checkers have established, in words and as JSON.

use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::notary::confirm;
use super::read::{Rejection, Unverified};
use super::verify::{Unchecked, check};
use super::{Claim, Promise, Verdict, Version};
use crate::budget::{Budget, SolveError};
use crate::game::Names;
use crate::job::Refusal;
use crate::strategy::narration;
use crate::text::{bytes, counted};

pub(crate) struct Verified {
    version: Version,
    pub(crate) claim: Claim,
    names: Names,
    positions: u64,
    bytes: usize,
}

pub(crate) enum Verification {
    /// By both checkers.
    Accepted(Verified),
    /// So too, but it is not what was promised, for this reason.
    Other(Verified, String),
    Rejected(Rejection),
}

/// Checks `file`, which came from `source`. Its claim says how many players there are to `name`.
///
/// The Rust checker goes first, since it is the quicker and says more of a fault. Only the proved one can accept.
pub(crate) fn verification(
    (file, source): (&[u8], &Path),
    name: impl FnOnce(usize) -> Result<Names, Refusal>,
    promise: Option<&Promise>,
    budget: &Budget,
) -> Result<Verification, Refusal> {
    let checked = match Unchecked::open(file) {
        Ok(header) => Verified::check(file, &name(header.claim.start.players())?, budget),
        Err(rejection) if rejection.is_from_later_release => {
            return Err(Refusal::file("read", source, rejection.cause));
        }
        Err(rejection) => Err(rejection.into()),
    };
    let found = match checked {
        Ok(found) => found,
        Err(Unverified::Rejected(rejection)) => return Ok(Verification::Rejected(rejection)),
        Err(Unverified::GaveUp(limit)) => return Err(limit.into()),
    };
    let unconfirmed =
        |limit: SolveError| Refusal::from(limit).within("only the Rust checker has accepted it");
    confirm(file, &found.claim, budget).map_err(unconfirmed)?;
    Ok(match promise.and_then(|promise| promise.breach(&found.claim, &found.names)) {
        Some(breach) => Verification::Other(found, breach),
        None => Verification::Accepted(found),
    })
}

impl Verification {
    /// For the file that is called `name`.
    pub(crate) fn in_words(&self, name: &str) -> String {
        match self {
            Self::Accepted(found) => {
                format!("{}\nVerified: the proved checker accepted {}.", found.in_words(), found.extent())
            }
            Self::Other(found, breach) => {
                format!("{}\n{name} is not what was expected: {breach}.", found.in_words())
            }
            Self::Rejected(why) => format!("{name} is rejected at {why}"),
        }
    }
}

impl Verified {
    pub(super) fn check(file: &[u8], names: &Names, budget: &Budget) -> Result<Self, Unverified> {
        let (version, claim, positions) = check(file, names, &budget.holding(file.len() as u64))?;
        Ok(Self { version, claim, names: names.clone(), positions, bytes: file.len() })
    }

    /// The position and the verdict.
    pub(crate) fn in_words(&self) -> String {
        let Self { claim: Claim { start, played, position, verdict }, names, .. } = self;
        let verdict = match *verdict {
            Verdict::Winner(seat) => narration::winner(position, Some(seat), names),
            Verdict::Nobody => narration::winner(position, None, names),
            Verdict::TeamWins(team) => narration::team_result(position, team, true, names),
            Verdict::TeamLoses(team) => narration::team_result(position, team, false, names),
        };
        format!("{}\n{verdict}", narration::setting(start, played, names))
    }

    pub(crate) fn extent(&self) -> String {
        format!("{} in {}", counted(self.positions, "position"), bytes(self.bytes as f64))
    }
}

impl Serialize for Verified {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { version, claim, names, positions, bytes } = self;
        let mut json = json!({"ok": true, "position": claim.start.to_string(), "after": claim.played});
        match claim.verdict {
            Verdict::Winner(seat) => json["winner"] = names.raw(seat).into(),
            Verdict::Nobody => json["winner"] = ().into(),
            Verdict::TeamWins(team) | Verdict::TeamLoses(team) => {
                json["team"] = team.seats().map(|seat| names.raw(seat)).collect();
                json["team_wins"] = (claim.verdict == Verdict::TeamWins(team)).into();
            }
        }
        (json["version"], json["positions"], json["bytes"]) =
            (json!(*version as u8), json!(positions), json!(bytes));
        json.serialize(serializer)
    }
}

impl Serialize for Verification {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_accepted = matches!(self, Self::Accepted(_));
        let mut json = match self {
            Self::Accepted(found) | Self::Other(found, _) => json!(found),
            Self::Rejected(why) => json!({"ok": false, "offset": why.offset, "error": why.to_string()}),
        };
        (json["ok"], json["verified"]) = (is_accepted.into(), is_accepted.into());
        if let Self::Other(_, breach) = self {
            json["error"] = breach.as_str().into();
        }
        json.serialize(serializer)
    }
}
