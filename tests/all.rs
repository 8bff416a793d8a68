//! The integration tests are one program, so that they compile once, and those that wait overlap with those that work.
#![cfg(feature = "cli")]

mod atlas;
mod certificates;
mod cli;
mod common;
mod judge;
mod library;
mod model;
mod variants;
