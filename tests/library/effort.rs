//! The steps that the search takes on each kind of hand. A shortcut that stops working changes no answer, so only
//! these counts can notice. On one thread they do not depend on the machine's speed.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cardnim::{Engine, Position, Seat, Solver, Technique};

/// Asks whether each seat wins at ten piles `apart`, and fails if that takes half as much again as `thousands`
/// of steps. It also fails at half as many, so that the figures stay close enough to be of use.
fn takes(thousands: u64, hands: &str, first_pile: u32, apart: usize) {
    let (most, mut taken) = (1500 * thousands, 0);
    for pile in (first_pile..).step_by(apart).take(10) {
        let position: Position = format!("{pile} {hands}").parse().unwrap();
        let seen = Arc::new(AtomicU64::new(0));
        let (watched, left) = (Arc::clone(&seen), most.saturating_sub(taken));
        let mut solver = Solver::new().with_engine(Engine::Search).with_threads(1).with_memory(1 << 30);
        solver = solver.with_watcher(move |steps| {
            watched.store(steps, Relaxed);
            if steps <= left { Continue(()) } else { Break(()) }
        });
        for seat in (0..position.hands().len()).flat_map(Seat::new) {
            assert!(
                solver.can_force_win(&position, seat).is_ok(),
                "{hands}: over {most} steps by pile {pile}"
            );
        }
        taken += seen.load(Relaxed);
    }
    assert!(taken >= 500 * thousands, "{hands}: only {taken} steps");
}

#[test]
fn two_with_whole_hands() {
    takes(1560, "1..25 1..25", 200, 3);
    takes(350, "1..45 1..45", 240, 5);
}

#[test]
fn two_with_low_gaps() {
    takes(950, "1,3..20 1,2,4..20", 80, 4);
    takes(390, "1..4,6..24 1..5,7..24", 90, 5);
}

#[test]
fn two_with_repeats() {
    takes(450, "1..28,20 1..28,6", 210, 3);
    takes(840, "1..13,1..13,1..13,1..13 1..13,1..13,1..13,1..13", 60, 2);
}

#[test]
fn two_with_spread_cards() {
    let mine = "16,28,43,56,60,70,72,78,109,115,121,149,152,171,179,182,184,193,194,197,198,220,252,272,278";
    let theirs = "1,17,19,21,33,50,93,96,101,104,111,154,166,179,186,203,219,220,222,239,241,247,251,265,294";
    takes(78, &format!("{mine} {theirs}"), 2000, 70);
}

#[test]
fn two_with_a_winner_who_needs_most_of_their_cards() {
    let mine = "3541,6272,7270,9068,9301,12053,14195,14800,15261,17590,18245,21019,25732";
    let theirs = "2643,3084,3479,4325,4933,11787,12853,13176,14404,14865,15481,18055,18072";
    takes(1160, &format!("{mine} {theirs}"), 110_000, 9000);
}

#[test]
fn two_with_outsize_cards() {
    takes(990, "1,3..10,12,14,15,17,18,19 1,3,5..10,12,14,15,17,19,41,75", 115, 8);
}

#[test]
fn three_with_whole_hands() {
    takes(730, "1..14 1..14 1..14", 120, 17);
}

#[test]
fn three_with_dealt_hands() {
    takes(53, "1,2,2,4..9,11,12,12 1,3,3..7,7,9..12 2..5,5,6,8..10,10..12", 100, 13);
    takes(
        115,
        "4,9,15,18,22,23,31,35,38,44,47 2,7,12,14,19,26,33,37,40,41,50 5,8,11,13,21,28,30,36,42,45,49",
        300,
        50,
    );
}

#[test]
fn three_with_large_cards() {
    takes(4470, "401..409 302..310 505..513", 5000, 500);
}

#[test]
#[ignore = "trains the prover's network, which is slow in a debug build"]
fn the_prover_takes_a_hard_midgame_at_length() {
    let position: Position = "405 1..12,14..31,33..50 1..9,11..23,25..50".parse().unwrap();
    let solver = Solver::new().with_engine(Engine::Search).with_threads(1).with_memory(1 << 30);
    let mut solver = solver.with_watcher(|steps| if steps < 100_000_000 { Continue(()) } else { Break(()) });
    assert_eq!(solver.can_force_win(&position, Seat::FIRST), Ok(true));
    assert_eq!(solver.uses(Technique::Prover).paid, 1);
}
