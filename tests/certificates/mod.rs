//! Certificates: the commands, the checkers, and the format.

mod anatomy;
mod argued;
mod commands;
mod damage;
mod duel_damage;
mod duels;
mod generated;
mod lean;
mod stored;
mod teams;
mod verified;

use std::path::Path;
use std::process::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_cardnim");

/// The exit status, and standard output followed by standard error.
fn cardnim(folder: &Path, words: &str) -> (i32, String) {
    let output = Command::new(BINARY).args(words.split_whitespace()).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}
