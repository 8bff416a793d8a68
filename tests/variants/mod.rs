//! The related games: the solvers, their results, the command and the scenarios.

mod command;
mod computed;
mod cross_check;
mod formats;
mod independent;
mod models;
mod new_results;
mod periods;
mod pictures;
mod published;
mod rules;
mod scenarios;
mod small_games;
mod solvers;
mod support;
