//! Solves random early positions from the hardest part of the contest range on two threads, and prints the slow ones:
//! `cargo bench --bench midgames [-- SEED [POSITIONS [SECONDS]]]`.

pub mod common;

use std::time::{Duration, Instant};

use cardnim::{Solver, Technique};
use common::arguments;
use common::deals::midgame;
use fastrand::Rng;

fn main() {
    let [seed, count, most_seconds] = arguments([1, 400, 10]);
    let (mut rng, mut times) = (Rng::with_seed(seed), Vec::new());
    for position in (0..count).map(|_| midgame(&mut rng)) {
        let (mut solver, started) = (Solver::new().with_threads(2), Instant::now());
        let ask = |solver: &mut Solver| solver.can_force_win(&position, position.mover().unwrap());
        let wins = solver.within(Duration::from_secs(most_seconds), ask);
        let seconds = started.elapsed().as_secs_f64();
        let by = if solver.uses(Technique::Prover).paid > 0 { "prover" } else { "search" };
        match wins {
            Err(_) => println!("unknown: {position}"),
            Ok(wins) if seconds >= 1.0 => {
                println!("{seconds:5.1} s, {} by the {by}: {position}", if wins { "won" } else { "lost" })
            }
            Ok(_) => {}
        }
        times.push(if wins.is_ok() { seconds } else { f64::INFINITY });
    }
    times.sort_by(f64::total_cmp);
    println!("median {:.2} ms", 1e3 * times[times.len() / 2]);
    for limit in [1, 10, 30, 120].into_iter().filter(|&limit| limit < most_seconds).chain([most_seconds]) {
        println!(
            "{} of {count} unknown after {limit} s",
            times.iter().filter(|&&seconds| seconds > limit as f64).count()
        );
    }
}
