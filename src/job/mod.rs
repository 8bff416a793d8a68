//! What every job shares with the door that asked for it, which is the command line, Python or the page.

mod refusal;

pub use refusal::Refusal;

use crate::budget::SolveError;

/// How a door writes the name of a setting, for the messages that name one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// `--max-cells`
    Flags,
    /// `max_cells`
    Keywords,
    /// The user can set no limit.
    #[default]
    Unnamed,
}

impl Spelling {
    pub(crate) fn of(self, setting: &str) -> String {
        if self == Self::Flags { format!("--{setting}") } else { setting.replace('-', "_") }
    }

    /// The limit that was reached, and the setting that lifts it.
    pub(crate) fn remedy(self, limit: SolveError) -> String {
        Refusal::from(limit).told(self)
    }
}

/// Whoever waits for a long job.
pub(crate) trait Listener {
    fn progress(&self, _doing: &str, _done: usize, _total: usize) {}

    /// A part of the result as text, which is ready ahead of the rest.
    fn tell(&self, _text: &str) -> Result<(), Refusal> {
        Ok(())
    }

    /// Fails once nobody reads what is told.
    fn check_is_heard(&self) -> Result<(), Refusal> {
        Ok(())
    }
}

/// Nobody.
impl Listener for () {}
