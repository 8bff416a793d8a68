//! Certificates: a winning strategy in a file, which can be checked without a solver.
//!
//! `docs/certificate-format.md` defines the format. To trust the checker, read all but `prove`, `write` and `file`,
//! and the rules and laws in `game`. What those produce is checked, not trusted.

mod claim;
pub(crate) mod duel;
#[cfg(feature = "cli")]
pub(crate) mod file;
pub(crate) mod format;
mod packing;
pub(crate) mod prove;
mod read;
mod records;
pub(crate) mod verified;
pub(crate) mod verify;
mod write;

pub use claim::{Claim, Verdict};
pub use format::Version;
pub(crate) use prove::{Order, Stage};
pub use prove::{ProveError, prove};
pub use read::Rejection;
pub(crate) use verified::{Verification, Verified};
pub use verify::{verify, verify_within};
