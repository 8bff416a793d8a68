//! Where one thread is in a shared search, and whose task it works on there.

use super::state::Key;
use crate::solve::search::cache::Entry;

/// What a leader is attempting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    /// To refute every move by the line.
    Line,
    /// To refute them one by one.
    Moves,
    /// To decide the move with this card.
    Move(u32),
}

impl Task {
    pub(super) fn entry(self) -> Entry {
        Entry::Busy(match self {
            Self::Line => 0,
            Self::Moves => u32::MAX,
            Self::Move(card) => card,
        })
    }

    pub(super) fn from_entry(entry: Entry) -> Option<Self> {
        match entry {
            Entry::Busy(0) => Some(Self::Line),
            Entry::Busy(u32::MAX) => Some(Self::Moves),
            Entry::Busy(card) => Some(Self::Move(card)),
            _ => None,
        }
    }
}

/// The deep positions that one thread is inside.
#[derive(Default)]
pub(super) struct Trail<const N: usize, const P: usize> {
    /// Outermost first, each with the leader's task if this thread only helps there.
    pub(super) positions: Vec<(Key<N, P>, Option<Task>)>,
    /// The place of the first one where this thread's work has become needless.
    pub(super) outdated: Option<usize>,
    pub(super) next_review: u64,
}

impl<const N: usize, const P: usize> Trail<N, P> {
    pub(super) fn is_outdated(&self) -> bool {
        self.outdated.is_some()
    }

    /// Whether another thread leads at the innermost position.
    pub(super) fn is_helping(&self) -> bool {
        self.positions.last().is_some_and(|(_, helped)| helped.is_some())
    }

    /// Leaves the innermost position, and says whether it is the outdated one.
    pub(super) fn leave(&mut self) -> bool {
        self.positions.pop();
        self.outdated.take_if(|place| *place == self.positions.len()).is_some()
    }
}
