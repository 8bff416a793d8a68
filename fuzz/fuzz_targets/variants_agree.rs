//! Both solvers judge any small related game alike, and a scenario about it reads back as it is written.
#![no_main]

#[path = "../../tests/variants/small_games.rs"]
mod small_games;

use small_games::{GAMES, cross_check};

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| cross_check(
    GAMES[usize::from(input.0) % GAMES.len()],
    input.1
));
