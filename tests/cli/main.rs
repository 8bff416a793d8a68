//! The commands, run as a user would.

#[path = "../common/mod.rs"]
pub mod common;

mod article;
mod budgets;
mod check;
mod claims;
mod docs;
mod explain;
mod new;
mod out_files;
mod schema;
mod solve;
mod table;
mod update;
mod worksheet;

/// Each command line with what it prints.
fn transcripts(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("$ cardnim {line}\n{}\n", common::cardnim(line).transcript())).collect()
}
