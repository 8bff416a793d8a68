use crate::game::Card;

/// An engine's reply to "can this team force a win?".
#[derive(Clone, Debug)]
pub(super) struct Verdict {
    pub(super) team_wins: bool,
    /// The moves that the engine found to win for the mover's side, ascending.
    pub(super) winning_moves: Vec<Card>,
    /// Whether it looked at every move.
    pub(super) has_every_move: bool,
}

impl Verdict {
    pub(super) fn without_moves(team_wins: bool) -> Self {
        Self { team_wins, winning_moves: Vec::new(), has_every_move: false }
    }
}
