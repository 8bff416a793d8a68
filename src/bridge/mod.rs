//! What the Python package and the page ask of the library: a function for each question, from JSON to JSON. Seats
//! count from 0. Both are built with the library, so none of this is a released interface.
//!
//! Each question fails with a [`Refusal`], on bad input or at a limit.
#![allow(clippy::missing_errors_doc)]

mod board;
mod certificates;
mod judging;
mod request;
mod scenarios;
mod solutions;
mod tables;

pub use board::{board, choose};
pub use certificates::{prove, verify};
pub use judging::{Function, Returned, judge};
pub use request::{Question, Refusal, Reply, solver, within};
pub use scenarios::{check_document, check_files, documents, scenario};
pub use solutions::{explain, solve, step, winning_moves};
pub use tables::{openings, table, variant};

pub use crate::budget::lend_clock;
pub use crate::certificate::verify::usual_time as time_to_verify;
