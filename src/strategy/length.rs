//! How long a forced win takes.

use std::collections::HashMap;

use crate::budget::{Budget, Meter, SolveError};
use crate::game::{Position, Seat};

/// Whether `player` can force a win alone within `turns` of their own, whatever the defence. It tries every line, so
/// it is for small positions.
pub(crate) fn wins_within(
    position: &Position,
    player: Seat,
    turns: u32,
    budget: &Budget,
) -> Result<bool, SolveError> {
    Search { player, known: HashMap::new(), meter: Meter::new(budget.clone()) }.wins(position, turns)
}

/// About what a small position takes in a set or a map.
pub(crate) const BYTES_A_POSITION: usize = 400;

struct Search {
    player: Seat,
    /// With the turns that are left.
    known: HashMap<(Position, u32), bool>,
    meter: Meter,
}

impl Search {
    fn wins(&mut self, position: &Position, turns: u32) -> Result<bool, SolveError> {
        let Some(mover) = position.mover() else { return Ok(position.winner() == Some(self.player)) };
        let is_own = mover == self.player;
        if position.out().contains(self.player) || (is_own && turns == 0) {
            return Ok(false);
        }
        let key = (position.clone(), turns);
        if let Some(&wins) = self.known.get(&key) {
            return Ok(wins);
        }
        self.meter.spend(1)?;
        self.meter.budget.check_scratch((self.known.len() * BYTES_A_POSITION) as f64)?;
        // The player needs one move that wins, and the others one that does not.
        let mut outcomes =
            position.successors().rev().map(|(_, next)| self.wins(&next, turns - u32::from(is_own)));
        let wins = outcomes.find(|wins| *wins != Ok(!is_own)).unwrap_or(Ok(!is_own))?;
        drop(outcomes);
        self.known.insert(key, wins);
        Ok(wins)
    }
}
