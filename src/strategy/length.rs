//! How long a forced win takes.

use std::collections::HashMap;

use crate::game::{Position, Seat};

/// Whether `player` can force a win alone within `turns` of their own, whatever the defence. It tries every line, so
/// it is for small positions.
pub(crate) fn wins_within(position: &Position, player: Seat, turns: u32) -> bool {
    search(position, player, turns, &mut HashMap::new())
}

fn search(position: &Position, player: Seat, turns: u32, known: &mut HashMap<Position, bool>) -> bool {
    let Some(mover) = position.mover() else { return position.winner() == Some(player) };
    if position.out().contains(player) || (mover == player && turns == 0) {
        return false;
    }
    // The player's hand tells how many turns are left.
    if let Some(&wins) = known.get(position) {
        return wins;
    }
    let mut outcomes = position
        .successors()
        .rev()
        .map(|(_, next)| search(&next, player, turns - u32::from(mover == player), known));
    let wins = if mover == player { outcomes.any(|wins| wins) } else { outcomes.all(|wins| wins) };
    known.insert(position.clone(), wins);
    wins
}
