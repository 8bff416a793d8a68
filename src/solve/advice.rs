//! A long run of small questions about one two-player game, as a proof asks them.

use crate::budget::SolveError;

/// Has the mover a winning card? The hands are parts of those that the game started with.
pub(crate) struct Question<'a> {
    pub(crate) pile: u32,
    /// The mover's and the opponent's, ascending.
    pub(crate) hands: [&'a [u32]; 2],
    /// Whether the mover is the one who moved second at the start.
    pub(crate) is_second: bool,
    /// Whether their largest card is known to lose.
    pub(crate) is_top_lost: bool,
}

pub(crate) type Adviser<'a, Stop = SolveError> = dyn FnMut(&Question<'_>) -> Result<Option<u32>, Stop> + 'a;

/// Whoever asks the questions. It is called once.
pub(crate) type Client<'a, Stop = SolveError> = dyn FnMut(&mut Adviser<'_, Stop>) + 'a;
