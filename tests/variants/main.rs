//! The related games: the solvers, the results of `docs/variants.md`, the command and the scenarios.

mod command;
#[path = "../common/mod.rs"]
pub mod common;
mod computed;
mod models;
mod periods;
mod published;
mod rules;
mod scenarios;
mod solvers;
mod support;
