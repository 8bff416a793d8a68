//! Certificates: a winning strategy in a file, which can be checked without a solver.
//!
//! `docs/certificates.md` defines the format. To trust the checker, read `claim`, `format`, `packing`, `read`
//! and `verify`, and the rules and laws in `game`. What `prove` and `write` produce is checked, not trusted.

mod claim;
pub(crate) mod format;
mod packing;
pub(crate) mod prove;
mod read;
pub(crate) mod verify;
mod write;

pub use claim::{Claim, Verdict};
pub use prove::{ProveError, prove};
pub use read::Rejection;
pub use verify::verify;
