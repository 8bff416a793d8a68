//! The published results of `docs/results.md`.

mod heaps;
mod piles;
mod structures;
