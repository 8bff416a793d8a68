//! Maps of openings, and the compact format in which the published one is kept.

pub(crate) mod cells;
pub(crate) mod compact;
