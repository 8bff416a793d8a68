//! Times `prove` and both checkers against `solve`, as whole processes, on random openings that are slow to solve:
//! `cargo bench --bench certificates [-- SEED [OPENINGS [THREADS]]]`. Set `CARDNIM_VERIFY` to time the Lean checker.

pub mod common;

use std::ffi::OsStr;
use std::process::Command;
use std::time::Instant;

use common::{arguments, geometric_mean};
use fastrand::Rng;

/// An opening counts if it takes `solve` at least this many seconds.
const LONG: f64 = 0.1;

/// The seconds that a command takes to succeed.
fn seconds(program: impl AsRef<OsStr>, words: &str, file: &[&OsStr]) -> f64 {
    let started = Instant::now();
    let output = Command::new(program).args(words.split_whitespace()).args(file).output().expect("it starts");
    assert!(output.status.success(), "{words}: {output:?}");
    started.elapsed().as_secs_f64()
}

fn main() {
    let [seed, count, threads] = arguments([1, 30, 1]);
    let mut rng = Rng::with_seed(seed);
    let (cardnim, lean) = (env!("CARGO_BIN_EXE_cardnim"), std::env::var_os("CARDNIM_VERIFY"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("opening.cert");
    let file = [path.as_os_str()];
    let mut ratios = [("prove", Vec::new()), ("verify", Vec::new()), ("Lean", Vec::new())];
    while ratios[0].1.len() < count as usize {
        let (stones, k) = (rng.u32(1..=500), rng.u32(1..=200));
        let opening = format!("{stones} 1..{k} 1..{k}");
        let solve = seconds(cardnim, &format!("solve {opening} --threads {threads}"), &[]);
        if solve < LONG {
            continue;
        }
        let prove = seconds(cardnim, &format!("prove {opening} --threads {threads} --out"), &file);
        let times = [prove, seconds(cardnim, "verify", &file)];
        print!("{opening}: {:5} KiB, solve {solve:5.2} s", path.metadata().unwrap().len() >> 10);
        let in_lean = lean.as_ref().map(|checker| seconds(checker, "", &file));
        for ((name, ratios), time) in ratios.iter_mut().zip(times.into_iter().chain(in_lean)) {
            print!(", {name} {time:5.2} s");
            ratios.push(time / solve);
        }
        println!();
    }
    for (name, ratios) in ratios.iter().filter(|(_, ratios)| !ratios.is_empty()) {
        let mean = geometric_mean(ratios);
        let worst = ratios.iter().copied().fold(0.0, f64::max);
        println!(
            "{name} takes {mean:.2} times as long as solve in the geometric mean, and at most {worst:.1}"
        );
    }
}
