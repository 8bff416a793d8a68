//! What every job shares with the door that asked for it, which is the command line, Python or the page.

mod refusal;
mod spelling;

pub use refusal::Refusal;
pub use spelling::Spelling;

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
