//! What a check comes to. Every exit status, `ok` and JUnit case is read from this.

/// The result of a check, from best to worst. Several checks together have the worst of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// All that was asked for was checked, and holds.
    Passed,
    /// It was not shown: nothing is known to be wrong, but something was given up, cut short or left out.
    Unknown,
    /// Something is wrong, such as a claim or a judged solver.
    Failed,
    /// The question makes no sense, as when a line of play is illegal.
    Invalid,
}

impl Status {
    /// Of a check that found so many things `wrong`, and left so many `unchecked`.
    pub(crate) fn of(wrong: usize, unchecked: usize) -> Self {
        match (wrong, unchecked) {
            (0, 0) => Self::Passed,
            (0, _) => Self::Unknown,
            _ => Self::Failed,
        }
    }

    /// Of several checks together. No check at all shows nothing.
    pub(crate) fn of_all(each: impl IntoIterator<Item = Self>) -> Self {
        each.into_iter().max().unwrap_or(Self::Unknown)
    }

    /// Whether it is a pass.
    pub fn is_ok(self) -> bool {
        self == Self::Passed
    }

    /// The name that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Unknown => "unknown",
            Self::Failed => "failed",
            Self::Invalid => "invalid",
        }
    }
}
