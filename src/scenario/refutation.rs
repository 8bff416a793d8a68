//! The play that shows a claim about Card Nim to be wrong.

use super::claim::{Claim, Fact, Truth};
use crate::budget::SolveError;
use crate::game::{Card, PileSet, Position};
use crate::strategy::{Refutation, narration};
use crate::text::counted;

/// How many wrong moves or piles of each kind are played out.
const EXAMPLES: usize = 2;

/// A `fact`, and the `truth` of the `position` that the cards `played` lead to.
pub(super) struct Case<'a> {
    pub(super) claim: &'a Claim,
    pub(super) fact: &'a Fact,
    pub(super) truth: &'a Truth,
    pub(super) start: Position,
    pub(super) played: Vec<Card>,
    pub(super) position: Position,
    /// The start with another pile, if the scenario has that one.
    pub(super) start_with: &'a dyn Fn(u32) -> Option<Position>,
}

impl Case<'_> {
    pub(super) fn argue(&self, refutation: &mut Refutation<'_>) -> Result<(), SolveError> {
        let Self { claim, fact, position, .. } = self;
        if !fact.needs_solver() || !self.played.is_empty() {
            let setting = narration::setting(&self.start, &self.played, refutation.names);
            refutation.lines.extend(setting.lines().map(str::to_owned));
        } else {
            refutation.lines.extend(position.rules().sentences());
        }
        match (&fact.expected[0], self.truth) {
            _ if !fact.needs_solver() => Ok(()),
            (Truth::Cards(claimed), Truth::Cards(actual)) => self.moves(claimed, actual, refutation),
            (Truth::Piles(claimed), Truth::Piles(actual)) => self.piles(claimed, actual, refutation),
            _ if position.is_over() => {
                refutation.lines.push(narration::winner(position, position.winner(), refutation.names));
                Ok(())
            }
            (Truth::Player(claimed), Truth::Player(actual)) => {
                refutation.play_out("", position, None, actual.or(*claimed).into_iter().collect())
            }
            _ => refutation.play_out("", position, None, claim.team_at(position)),
        }
    }

    fn moves(
        &self,
        claimed: &[Card],
        actual: &[Card],
        refutation: &mut Refutation<'_>,
    ) -> Result<(), SolveError> {
        let (position, team) = (&self.position, self.claim.team_at(&self.position));
        for (listed, other, verdict) in
            [(claimed, actual, "does not win"), (actual, claimed, "wins, and is not listed")]
        {
            for &card in listed.iter().filter(|card| !other.contains(card)).take(EXAMPLES) {
                match position.play(card) {
                    Ok(_) => {
                        refutation.play_out(&format!("{card} {verdict}. "), position, Some(card), team)?
                    }
                    Err(illegal) => refutation.lines.push(format!("{card} is no move: {illegal}.")),
                }
            }
        }
        Ok(())
    }

    fn piles(
        &self,
        claimed: &PileSet,
        actual: &PileSet,
        refutation: &mut Refutation<'_>,
    ) -> Result<(), SolveError> {
        for (listed, other, verdict) in
            [(claimed, actual, "is no win"), (actual, claimed, "is a win, and is not listed")]
        {
            for stones in listed.difference(other).runs().flatten().take(EXAMPLES) {
                let lead = format!("A pile of {} {verdict}. ", counted(stones, "stone"));
                match (self.start_with)(stones as u32) {
                    Some(start) => refutation.play_out(&lead, &start, None, self.claim.team_or_first())?,
                    None => refutation
                        .lines
                        .push(format!("{stones} is listed, but is not in the range of `stones`.")),
                }
            }
        }
        Ok(())
    }
}
