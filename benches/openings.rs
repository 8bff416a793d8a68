//! Races `cardnim solve` against another build of it, as whole processes on one thread:
//! `CARDNIM_OTHER=path cargo bench --bench openings [-- SEED [OPENINGS]]`.

pub mod common;

use std::process::Command;

use common::{arguments, geometric_mean, timed};
use fastrand::Rng;
use serde_json::Value;

/// An opening counts if the two builds take between these many seconds together.
const SECONDS: [f64; 2] = [0.04, 2.0];

/// The winner, or null after the longest time that counts.
fn solve(binary: &str, stones: u32, k: u32) -> Value {
    let question = format!("solve {stones} 1..{k} 1..{k} --threads 1 --json --timeout {}", SECONDS[1]);
    let output = Command::new(binary).args(question.split(' ')).output().expect("the binary runs");
    serde_json::from_slice::<Value>(&output.stdout).expect("it prints JSON")["winner"].take()
}

fn main() {
    let [seed, count] = arguments([1, 40]);
    let other = std::env::var("CARDNIM_OTHER").expect("CARDNIM_OTHER names the other build");
    let (mut rng, mut times) = (Rng::with_seed(seed), Vec::new());
    while times.len() < count as usize {
        let (stones, k) = (rng.u32(300..=480), rng.u32(20..=70));
        let [ours, theirs] =
            [env!("CARGO_BIN_EXE_cardnim"), &other].map(|binary| timed(|| solve(binary, stones, k)));
        assert!(ours.1 == theirs.1 || ours.1.is_null() || theirs.1.is_null(), "{stones}/{k}");
        if (SECONDS[0]..SECONDS[1]).contains(&(ours.0 + theirs.0)) {
            println!("{stones}/{k}: {:.3} s, and the other {:.3} s", ours.0, theirs.0);
            times.push([ours.0, theirs.0]);
        }
    }
    let mean = geometric_mean(&Vec::from_iter(times.iter().map(|[ours, theirs]| ours / theirs)));
    let [ours, theirs] = [0, 1].map(|build| times.iter().map(|pair| pair[build]).sum::<f64>());
    println!("{mean:.2} times the other's time as a geometric mean, and {:.2} in all", ours / theirs);
}
