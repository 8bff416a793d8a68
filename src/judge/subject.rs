use std::io;

use super::verdict::Response;
use crate::budget::Budget;
use crate::game::Position;

/// The solver that is being judged.
pub(crate) trait Subject {
    /// Starts it, or starts it again with nothing remembered.
    fn restart(&mut self) -> io::Result<()>;

    /// If a restart does not really make it forget, what its author can do about that.
    fn how_to_forget(&self) -> Option<&'static str> {
        None
    }

    /// Only after a restart, and not after a fatal response. If it can be stopped, it times out when `budget` ends.
    fn ask(&mut self, request: &Position, budget: &Budget) -> Response;
}
