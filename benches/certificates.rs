//! Times proving and checking against `solve`, as whole processes, on random openings:
//! `cargo bench --bench certificates [-- SEED [OPENINGS [THREADS [PLAYERS]]]]`. With two players it takes only those that
//! are slow to solve. Set `CARDNIM_VERIFY` to time Lake's build of the proved checker too.

pub mod common;

use std::ffi::OsStr;
use std::process::Command;
use std::time::Instant;

use cardnim::Solver;
use cardnim::certificate::report;
use common::{arguments, geometric_mean};
use fastrand::Rng;

/// An opening of two players counts if it takes `solve` at least this many seconds.
const LONG: f64 = 0.1;

const RATIOS: [&str; 6] = [
    "prove / solve",
    "verify / solve",
    "solve --verified / solve",
    "(prove + verify) / (20 solve + 1 s)",
    "solve --verified / (20 solve + 1 s)",
    "the proved checker as shipped / Lake's build",
];

/// The seconds that a command takes to succeed.
fn seconds(program: impl AsRef<OsStr>, words: &str, file: &[&OsStr]) -> f64 {
    let started = Instant::now();
    let output = Command::new(program).args(words.split_whitespace()).args(file).output().expect("it starts");
    assert!(output.status.success(), "{words}: {output:?}");
    started.elapsed().as_secs_f64()
}

fn seconds_as_shipped(file: &[u8]) -> f64 {
    let started = Instant::now();
    assert!(report(file, &Solver::new()).unwrap().starts_with(r#"{"accepted""#));
    started.elapsed().as_secs_f64()
}

fn main() {
    let [seed, count, threads, players] = arguments([1, 30, 1, 2]);
    let (most_stones, most_cards, least_time) = if players == 2 { (500, 200, LONG) } else { (300, 20, 0.0) };
    let (cardnim, lake) = (env!("CARGO_BIN_EXE_cardnim"), std::env::var_os("CARDNIM_VERIFY"));
    let (mut rng, mut ratios) = (Rng::with_seed(seed), RATIOS.map(|_| Vec::new()));
    while ratios[0].len() < count as usize {
        let (stones, k) = (rng.u32(1..=most_stones), rng.u32(1..=most_cards));
        let opening = format!("{stones}{}", format!(" 1..{k}").repeat(players as usize));
        let solving = format!("solve {opening} --threads {threads}");
        let solve = seconds(cardnim, &solving, &[]);
        if solve < least_time {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("opening.cert");
        let file = [path.as_os_str()];
        let prove = seconds(cardnim, &format!("prove {opening} --threads {threads} --out"), &file);
        let (verify, verified) =
            (seconds(cardnim, "verify", &file), seconds(cardnim, &(solving + " --verified"), &[]));
        let (bytes, aim) = (std::fs::read(&path).unwrap(), 20.0 * solve + 1.0);
        println!(
            "{opening}: {:5} KiB, solve {solve:5.2} s, prove {prove:5.2} s, verify {verify:5.2} s, verified {verified:5.2} s",
            bytes.len() >> 10
        );
        let builds = lake.as_ref().map(|checker| seconds_as_shipped(&bytes) / seconds(checker, "", &file));
        let found = [prove / solve, verify / solve, verified / solve, (prove + verify) / aim, verified / aim];
        ratios.iter_mut().zip(found.into_iter().chain(builds)).for_each(|(all, ratio)| all.push(ratio));
    }
    for (name, ratios) in RATIOS.iter().zip(ratios).filter(|(_, ratios)| !ratios.is_empty()) {
        let worst = ratios.iter().copied().fold(0.0, f64::max);
        println!("{name}: {:.2} in the geometric mean, and at most {worst:.2}", geometric_mean(&ratios));
    }
}
