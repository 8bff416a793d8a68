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
        format!("{limit}{}", self.see(limit))
    }

    pub(super) fn see(self, limit: SolveError) -> String {
        match limit {
            _ if self == Self::Unnamed => String::new(),
            SolveError::TimedOut => format!(" (see {})", self.of("timeout")),
            SolveError::OutOfMemory { .. } => format!(" (see {})", self.of("memory")),
            SolveError::Cancelled
            | SolveError::NotAccepted
            | SolveError::CheckerStopped
            | SolveError::Unsuited => String::new(),
        }
    }
}
