/// Text or numbers that do not describe a card, a hand or a position. The message gives the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    /// Says where the fault is.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}
