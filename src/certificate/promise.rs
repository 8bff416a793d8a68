//! What a user was told that a certificate shows.

use super::{Claim, Verdict};
use crate::game::{Card, Names, Position, Seat, Team};
use crate::text::list;

pub(crate) struct Promise {
    pub(crate) start: Position,
    pub(crate) played: Vec<Card>,
    /// If a winner was promised: who, or nobody.
    pub(crate) winner: Option<Option<Seat>>,
}

impl Promise {
    /// How an established `claim` falls short of this, if it does. The `names` are of the promised game.
    pub(super) fn breach(&self, claim: &Claim, names: &Names) -> Option<String> {
        let game = |start: &Position, played: &[Card]| match played {
            [] => format!("`{start}`"),
            _ => format!("`{start}` after {}", list(played, "and")),
        };
        if (&claim.start, &claim.played) != (&self.start, &self.played) {
            let (found, promised) = (game(&claim.start, &claim.played), game(&self.start, &self.played));
            return Some(format!("it is about {found}, not {promised}"));
        }
        let winner = self.winner?;
        let is_shown = match (claim.verdict, winner) {
            (Verdict::Nobody, _) | (_, None) => (claim.verdict, winner) == (Verdict::Nobody, None),
            (_, Some(seat)) => claim.teams() == [Team::from(seat)],
        };
        (!is_shown)
            .then(|| format!("it does not show that {} can force a win alone", names.of_winner(winner)))
    }
}
