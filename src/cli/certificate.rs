//! What the commands that prove and check share.

use serde_json::{Value, json};

use super::progress;
use crate::budget::Budget;
use crate::certificate::read::Unverified;
use crate::certificate::verify::Unchecked;
use crate::certificate::{Claim, Verdict, Version};
use crate::game::names::Names;
use crate::text::{bytes, counted};

pub(super) struct Verified<'a> {
    version: Version,
    claim: Claim,
    names: &'a Names,
    records: u64,
    size: usize,
}

impl<'a> Verified<'a> {
    pub(super) fn check(file: &[u8], names: &'a Names, budget: &Budget) -> Result<Self, Unverified> {
        let (unchecked, budget) = (Unchecked::open(file)?, budget.holding(file.len() as u64));
        let (version, claim) = (unchecked.version, unchecked.claim.clone());
        let records =
            progress::watching(budget, "checking", "steps", |budget| unchecked.check(names, &budget))?;
        Ok(Self { version, claim, names, records, size: file.len() })
    }

    /// The position and the verdict.
    pub(super) fn in_words(&self) -> String {
        self.claim.in_words(self.names)
    }

    pub(super) fn extent(&self) -> String {
        format!("{} in {}", counted(self.records, "position"), bytes(self.size as f64))
    }

    pub(super) fn json(&self) -> Value {
        let Self { version, claim, names, records, size } = self;
        let after: Vec<u32> = claim.played.iter().map(|card| card.get()).collect();
        let mut json = json!({"ok": true, "position": claim.start.to_string(), "after": after});
        match claim.verdict {
            Verdict::Winner(seat) => json["winner"] = names.raw(seat).into(),
            Verdict::Nobody => json["winner"] = Value::Null,
            Verdict::TeamWins(team) | Verdict::TeamLoses(team) => {
                json["team"] = team.seats().map(|seat| names.raw(seat)).collect();
                json["team_wins"] = (claim.verdict == Verdict::TeamWins(team)).into();
            }
        }
        (json["version"], json["positions"], json["bytes"]) =
            ((*version as u8).into(), (*records).into(), (*size).into());
        json
    }
}
