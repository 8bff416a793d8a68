//! Maps of openings: solving a grid of them, their three formats, resuming, and checking a map.

#[cfg(feature = "cli")]
pub(crate) mod audit;
mod cells;
pub(crate) mod compact;
#[cfg(feature = "cli")]
mod csv;
#[cfg(feature = "cli")]
pub(crate) mod format;
mod grid;
#[cfg(feature = "cli")]
pub(crate) mod mapping;
#[cfg(feature = "cli")]
mod store;
#[cfg(feature = "cli")]
pub(crate) mod survey;
#[cfg(feature = "cli")]
mod svg;

pub(crate) use cells::{Atlas, Cell, Opening};
pub(crate) use grid::{Grid, Shard};
