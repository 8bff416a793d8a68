//! The search engine at contest sizes, with the thresholds that users get.

use std::time::Duration;

use cardnim::{Card, Engine, Position, Seat, SolveError, Solver};

use crate::library::generators::{position_of, solver};

fn opening(stones: u32, k: u32) -> Position {
    position_of(stones, &[(); 2].map(|()| Vec::from_iter(1..=k)))
}

#[test]
fn the_mirror_families_are_solved_for_every_contest_hand() {
    let mut solver = solver(Engine::Search);
    // Only a law can settle these in any time at all. The deadline turns a hang into a failure.
    let mut wins_at = |stones, k| {
        solver
            .within(Duration::from_secs(300), |solver| solver.can_force_win(&opening(stones, k), Seat::FIRST))
    };
    for k in 4..=200 {
        for rounds in [1, 2, 3, k / 2, k - 1] {
            let (plain, offset) = (rounds * (k + 1), rounds * (k + 2));
            for (stones, wins) in [(plain, false), (offset, false), (plain + k, true), (offset + 1, true)] {
                assert_eq!(wins_at(stones, k), Ok(wins), "{stones}/{k}");
            }
        }
    }
}

#[test]
fn memory_and_threads_do_not_change_who_wins() {
    let mut roomy = solver(Engine::Search);
    let mut others = [(1, 1), (1, 100_000), (4, 32 << 20)]
        .map(|(threads, memory)| solver(Engine::Search).with_threads(threads).with_memory(memory));
    let mut wins = 0;
    for (stones, k) in (150..=230).step_by(4).flat_map(|stones| [17, 22, 31, 66].map(|k| (stones, k))) {
        let position = opening(stones, k);
        let moves = roomy.winning_moves(&position, Seat::FIRST).unwrap();
        for other in &mut others {
            let card: Option<Card> = other.winning_move(&position, Seat::FIRST).unwrap();
            assert!(card.map_or(moves.is_empty(), |card| moves.contains(&card)), "{position}: {card:?}");
        }
        wins += usize::from(!moves.is_empty());
    }
    assert!((10..70).contains(&wins), "{wins} of 84 are wins");
}

#[test]
fn a_search_that_gave_up_leaves_nothing_false_behind() {
    let (position, mut interrupted) = (opening(264, 25), Solver::new().with_threads(2));
    let mut attempts = (0..).map(|attempt| {
        interrupted.within(Duration::from_micros(200 * attempt), |solver| {
            solver.winning_moves(&position, Seat::FIRST)
        })
    });
    assert_eq!(attempts.next(), Some(Err(SolveError::TimedOut)));
    let moves = attempts.find_map(Result::ok).unwrap();
    assert_eq!(Ok(moves), solver(Engine::Search).winning_moves(&position, Seat::FIRST));
}
