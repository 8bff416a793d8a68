//! The computed results of `docs/results.md`.

mod heaps;
mod piles;
mod structures;
