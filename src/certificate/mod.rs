//! Certificates: a winning strategy in a file, which can be checked without a solver.
//!
//! `docs/certificate-format.md` defines the format. A verified answer trusts only `notary` and `proved`.
//! What `prove` writes is checked, not trusted, and `verify` is a second checker, which is tested and not proved.

pub(crate) mod answers;
mod claim;
pub(crate) mod duel;
#[cfg(feature = "cli")]
pub(crate) mod file;
pub(crate) mod format;
pub(crate) mod notary;
mod packing;
mod promise;
pub(crate) mod prove;
pub(crate) mod proved;
mod read;
mod records;
mod teams;
pub(crate) mod verified;
pub(crate) mod verify;
mod write;

pub use claim::{Claim, Verdict};
pub use format::Version;
pub(crate) use promise::Promise;
pub(crate) use prove::{Order, Stage};
pub use prove::{ProveError, prove};
#[cfg(feature = "verified")]
pub use proved::report;
pub use read::Rejection;
pub(crate) use verified::{Verification, Verified};
pub use verify::{verify, verify_within};
