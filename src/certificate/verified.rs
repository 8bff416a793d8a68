//! What the checker has established, in words and as JSON.

use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::read::{Rejection, Unverified};
use super::verify::{Unchecked, check};
use super::{Claim, Verdict, Version};
use crate::budget::Budget;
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

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Verification {
    Accepted(Verified),
    Rejected(Rejection),
}

/// Checks `file`, which came from `source`. Its claim says how many players there are to `name`.
pub(crate) fn verification(
    (file, source): (&[u8], &Path),
    name: impl FnOnce(usize) -> Result<Names, Refusal>,
    budget: &Budget,
) -> Result<Verification, Refusal> {
    let checked = match Unchecked::open(file) {
        Ok(header) => Verified::check(file, &name(header.claim.start.players())?, budget),
        Err(rejection) if rejection.is_from_later_release => {
            return Err(Refusal::file("read", source, rejection.cause));
        }
        Err(rejection) => Err(rejection.into()),
    };
    match checked {
        Ok(verified) => Ok(Verification::Accepted(verified)),
        Err(Unverified::Rejected(rejection)) => Ok(Verification::Rejected(rejection)),
        Err(Unverified::GaveUp(limit)) => Err(limit.into()),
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

impl Serialize for Rejection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"ok": false, "offset": self.offset, "error": self.to_string()}).serialize(serializer)
    }
}
