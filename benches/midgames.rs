//! Solves random early positions from the hardest part of the contest range, and prints how slow the slowest are
//! and what a second thread gains: `cargo bench --bench midgames [-- SEED [POSITIONS [SECONDS]]]`.

pub mod common;

use std::time::{Duration, Instant};

use cardnim::{Position, Solver};
use common::deals::midgame;
use common::{arguments, geometric_mean};
use fastrand::Rng;

/// Threads are compared on the searches that take two at least this many seconds.
const LONG: f64 = 0.5;

/// The seconds taken, and whether the mover wins if that is known by then.
fn solve(position: &Position, threads: usize, most_seconds: u64) -> (f64, Option<bool>) {
    let (mut solver, started) = (Solver::new().with_threads(threads), Instant::now());
    let ask = |solver: &mut Solver| solver.can_force_win(position, position.mover().unwrap());
    let wins = solver.within(Duration::from_secs(most_seconds), ask).ok();
    (started.elapsed().as_secs_f64(), wins)
}

fn main() {
    let [seed, count, most_seconds] = arguments([1, 300, 10]);
    let mut rng = Rng::with_seed(seed);
    let (mut times, mut gains, mut unknown) = (Vec::new(), Vec::new(), 0);
    for position in (0..count).map(|_| midgame(&mut rng)) {
        let (seconds, wins) = solve(&position, 2, most_seconds);
        times.push(seconds);
        if wins.is_none() {
            println!("unknown: {position}");
            unknown += 1;
        } else if seconds >= LONG {
            let (alone, same) = solve(&position, 1, 100 * most_seconds);
            assert_eq!(same, wins, "{position}");
            println!("{alone:5.1} s on one thread, {seconds:4.1} s on two: {position}");
            gains.push(alone / seconds);
        }
    }
    times.sort_by(f64::total_cmp);
    let gain = geometric_mean(&gains);
    println!("{unknown} of {count} unknown; median {:.2} ms", 1e3 * times[times.len() / 2]);
    println!("a second thread gains {gain:.2}x on {} long searches", gains.len());
}
