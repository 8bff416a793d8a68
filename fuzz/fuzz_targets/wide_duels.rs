//! On two hands of any kind, the search gives the retrograde engine's winning moves, on one thread or two. In a
//! fuzzing build the pile picks among all the paths that can hold the hands.
#![no_main]

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cardnim::{Card, Engine, Hand, Pile, Position, Seat, SolveError, Solver};

/// Counts of the positions whose search had a limit.
static COMPARED: AtomicU64 = AtomicU64::new(0);
static SKIPPED: AtomicU64 = AtomicU64::new(0);

libfuzzer_sys::fuzz_target!(|input: ([[u8; 10]; 2], u8, u32, bool, u8)| {
    let (cards, top, stones, is_cramped, shape) = input;
    // As they are, filling wider words, with a common factor, or large and without one.
    let (factor, jitter) = [(1, 1), (1, 1), (3, 3), (6, 1), (100_000, 251)][usize::from(shape) % 5];
    // A zero is no card, so hands can be short.
    let hands = cards.map(|cards| {
        let values = cards.map(|card| u32::from(card) % (u32::from(top) + 1));
        Hand::new(values.into_iter().flat_map(|value| Card::new(value * factor + value * value % jitter)))
            .unwrap()
    });
    let all_cards = hands.iter().map(Hand::sum).sum::<u64>() as u32;
    let position = Position::new(Pile::new(1 + stones % (all_cards + 1)).unwrap(), hands).unwrap();
    let solver = |engine| Solver::new().with_engine(engine).with_threads(1);
    // Next to no table, or a path that does not suit the cards, can take exponential time. Short hands cannot.
    let most_steps =
        if position.hands().iter().map(Hand::len).sum::<usize>() <= 10 { u64::MAX } else { 1 << 20 };
    let mut search = solver(Engine::Search)
        .with_threads(if shape < 192 { 1 } else { 2 })
        .with_memory(if is_cramped { 1 } else { 1 << 26 })
        .with_watcher(move |steps| if steps < most_steps { Continue(()) } else { Break(()) });
    let found = search.winning_moves(&position, Seat::FIRST);
    if found == Err(SolveError::Cancelled) {
        let skipped = SKIPPED.fetch_add(1, Relaxed);
        assert!(skipped < 100 + 10 * COMPARED.load(Relaxed), "nearly every long search is given up");
    } else {
        assert_eq!(found, solver(Engine::Retrograde).winning_moves(&position, Seat::FIRST), "{position}");
        COMPARED.fetch_add(u64::from(most_steps < u64::MAX), Relaxed);
    }
});
