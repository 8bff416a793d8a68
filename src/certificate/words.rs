//! A claim as a person reads it.

use super::{Claim, Verdict};
use crate::game::names::Names;
use crate::strategy::narration;

impl Claim {
    /// The position and the verdict.
    pub(crate) fn in_words(&self, names: &Names) -> String {
        let verdict = match self.verdict {
            Verdict::Winner(seat) => narration::winner(&self.position, Some(seat), names),
            Verdict::Nobody => narration::winner(&self.position, None, names),
            Verdict::TeamWins(team) => narration::team_result(&self.position, team, true, names),
            Verdict::TeamLoses(team) => narration::team_result(&self.position, team, false, names),
        };
        format!("{}\n{verdict}", narration::setting(&self.start, &self.played, names))
    }
}
