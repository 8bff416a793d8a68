//! The commands, run as a user would.

mod article;
mod budgets;
mod check;
mod claims;
mod docs;
mod explain;
mod house_rules;
mod new;
mod out_files;
mod schema;
mod solve;
mod table;
mod update;
mod worksheet;

/// Each command line with what it prints.
fn transcripts(lines: &[&str]) -> String {
    lines
        .iter()
        .map(|line| format!("$ cardnim {line}\n{}\n", crate::common::cardnim(line).transcript()))
        .collect()
}
