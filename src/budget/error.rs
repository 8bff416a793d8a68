use crate::text::bytes;

/// Why a solver gave up. It never guesses.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The deadline passed.
    #[error("gave up at the time limit")]
    TimedOut,
    /// The memory that the job needs is over the budget, or the system refused it.
    #[error(
        "this needs {}{} of memory, and the budget is {}",
        if !.needed.is_finite() { "" } else if *.is_floor { "at least " } else { "about " },
        bytes(*.needed),
        bytes(*.budget as f64)
    )]
    #[non_exhaustive]
    OutOfMemory {
        /// The estimate, in bytes. It can be far beyond any integer type.
        needed: f64,
        /// The budget, in bytes.
        budget: u64,
        /// Whether `needed` is only as far as the count got, so that the true need may be far larger.
        is_floor: bool,
    },
    /// The [watcher](crate::Solver::with_watcher) called the work off.
    #[error("cancelled")]
    Cancelled,
    /// The retrograde engine was chosen, and has no table for the position's house rules.
    #[error("the retrograde engine takes house rules only for two players, and not pass-on: use the search")]
    Unsuited,
    /// A verified answer was asked for, and the proved checker accepted no certificate of the solver's.
    #[error("the proved checker does not confirm the answer, which is a bug in cardnim")]
    NotAccepted,
    /// The proved checker stopped with no verdict, at a limit that no budget lifts.
    #[error(
        "the proved checker gave no verdict, having run out of its own stack or memory, which is 4 GiB at most"
    )]
    CheckerStopped,
}
