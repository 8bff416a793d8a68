//! What the commands that prove and check share.

use serde_json::{Value, json};

use super::progress;
use crate::budget::Budget;
use crate::certificate::read::Unverified;
use crate::certificate::verify::Unchecked;
use crate::certificate::{Claim, Verdict, Version};
use crate::game::names::Names;
use crate::solve::{Engine, Solver};
use crate::strategy::narration;
use crate::text::{bytes, counted};

/// The solver may fill whatever it is given, so it gets half of the memory, and the proof the other half.
pub(super) fn proof_budget(whole: &Budget) -> Budget {
    whole.holding(whole.memory() / 2)
}

/// The search engine keeps what it learns, which suits the millions of related questions in a proof.
pub(super) fn proof_solver(engine: Engine, half: Budget) -> Solver {
    Solver::with_budget(if engine == Engine::Auto { Engine::Search } else { engine }, half)
}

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
        let Self { claim, names, .. } = self;
        let verdict = match claim.verdict {
            Verdict::Winner(seat) => narration::winner(&claim.position, Some(seat), names),
            Verdict::Nobody => narration::winner(&claim.position, None, names),
            Verdict::TeamWins(team) => narration::team_result(&claim.position, team, true, names),
            Verdict::TeamLoses(team) => narration::team_result(&claim.position, team, false, names),
        };
        format!("{}\n{verdict}", narration::setting(&claim.start, &claim.played, names))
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
