//! Races `auto` against the search and the retrograde engine, on one thread, and counts the *cliffs*: questions on which
//! it takes over three times as long as the better of them, plus 0.1 s. `cargo bench --bench cliffs [-- SEED [DEALS]]`.

pub mod common;

use std::time::{Duration, Instant};

use cardnim::{Engine, Position, Seat, Solver};
use common::arguments;
use common::deals::position;
use fastrand::Rng;

/// The players, the cards of a hand, and the largest card.
const KINDS: [(usize, [u32; 2], u32); 5] =
    [(2, [12, 16], 63), (2, [12, 16], 16), (2, [12, 15], 5000), (3, [7, 9], 40), (3, [6, 8], 900)];

type Question = fn(&mut Solver, &Position) -> Option<String>;

const QUESTIONS: [(&str, Question); 3] = [
    ("winner", |solver, start| Some(format!("{:?}", solver.solve(start).ok()?.winner))),
    ("all moves", |solver, start| Some(format!("{:?}", solver.winning_moves(start, Seat::FIRST).ok()?))),
    ("table", |solver, start| {
        let top = u64::from(start.pile().get());
        Some(format!("{:?}", solver.table(start.hands(), Seat::FIRST, top.saturating_sub(200)..=top).ok()?))
    }),
];

/// The hands are equal in half of the deals.
fn deal((players, [fewest, most], largest): (usize, [u32; 2], u32), rng: &mut Rng) -> Position {
    let (cards, are_equal) = (rng.u32(fewest..=most), rng.bool());
    let mut hands =
        Vec::from_iter((0..players).map(|_| Vec::from_iter((0..cards).map(|_| rng.u32(1..=largest)))));
    if are_equal {
        hands = vec![hands[0].clone(); players];
    }
    position(hands.iter().flatten().sum::<u32>() * rng.u32(50..=98) / 100, &hands)
}

fn main() {
    let [seed, deals] = arguments([1, 40]);
    let mut rng = Rng::with_seed(seed);
    for (name, question) in QUESTIONS {
        let (mut cliffs, mut worst, mut totals) = (0, 0.0_f64, [0.0; 3]);
        for start in KINDS.iter().cycle().take(deals as usize).map(|&kind| deal(kind, &mut rng)) {
            let run = |engine, most_seconds| {
                let (mut solver, started) =
                    (Solver::new().with_engine(engine).with_threads(1), Instant::now());
                let answer =
                    solver.within(Duration::from_secs_f64(most_seconds), |solver| question(solver, &start));
                (started.elapsed().as_secs_f64(), answer)
            };
            let (table, expected) = run(Engine::Retrograde, 600.0);
            let [(search, _), (auto, found)] = [run(Engine::Search, table), run(Engine::Auto, 600.0)];
            assert!(found.is_some() && found == expected, "{start}");
            let share = auto / (3.0 * table.min(search) + 0.1);
            if share > 1.0 {
                println!("auto {auto:.2} s, search {search:.2} s, retrograde {table:.2} s: {start}");
            }
            (cliffs, worst) = (cliffs + u32::from(share > 1.0), worst.max(share));
            totals = [totals[0] + auto, totals[1] + table, totals[2] + table.min(search)];
        }
        let [auto, table, best] = totals;
        println!("{name}: {cliffs} of {deals} are cliffs, and the worst takes {worst:.2} of the bound");
        println!("  in all: auto {auto:.1} s, retrograde {table:.1} s, the better engine {best:.1} s");
    }
}
