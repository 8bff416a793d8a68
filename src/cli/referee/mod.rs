//! Whole games: a program against the judge's defences, or against another program.

mod bot;
pub(super) mod bout;
pub(super) mod contender;
pub(super) mod player;
pub(super) mod schedule;
pub(super) mod trial;
