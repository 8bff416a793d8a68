//! What the benchmarks share. Each uses its own part of this, and so declares it `pub`.
#![allow(clippy::missing_panics_doc, reason = "a panic is how a benchmark fails")]

pub mod deals;

use std::time::Instant;

/// The best time of three in seconds, and the answer.
pub fn timed<T>(solve: impl Fn() -> T) -> (f64, T) {
    let runs = (0..3).map(|_| {
        let started = Instant::now();
        let answer = solve();
        (started.elapsed().as_secs_f64(), answer)
    });
    runs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// The numbers on the command line, with a default for each that is left out.
pub fn arguments<const N: usize>(defaults: [u64; N]) -> [u64; N] {
    let mut given = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    defaults.map(|default| given.next().map_or(default, |word| word.parse().expect("arguments are numbers")))
}

/// The mean that suits ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
