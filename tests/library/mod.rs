//! The library: the rules, the engines against each other and against theory, and the scenario format.

mod claims;
mod effort;
mod engines;
mod generators;
mod house_rules;
mod limits;
mod round_trips;
mod rules;
mod scenario_files;
mod search;
mod spellings;
mod theory;
