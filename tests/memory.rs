//! Estimates and budgets against what is really allocated. The count is of the whole process, so
//! this file has one test.

use cardnim::variant::{Error, Rules};
use cardnim::{Engine, Hand, Position, Seat, SolveError, Solver};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// For the estimate's own counts, and the schedule.
const FIXED_BYTES: f64 = 100e3;

#[test]
fn memory_is_what_it_is_said_to_be() {
    the_estimate_is_above_the_peak_and_not_far_above();
    jobs_that_grow_stop_within_their_budget();
}

fn peak_of<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    (job(), (HEAP.peak_usage() - before) as f64)
}

fn jobs_that_grow_stop_within_their_budget() {
    for budget in [3 << 20, 4 << 20, 6 << 20] {
        let solver = || Solver::new().with_threads(1).with_memory(budget);
        let (crowded, searched) = ((budget / 18).to_string(), (budget / 22).to_string());
        for (rules, position, slack) in [
            // A hash table, and a long line of play.
            (Rules::new("zeckendorf", &[]), "900", 0.0),
            (Rules::new("subtraction-transfer", &[("moves", "1:0")]), "300000,0", 0.0),
            // The values fit until their table joins them. That fills the budget, so the fixed costs show.
            (Rules::new("subtraction", &[("take", "1,999999")]), &crowded, FIXED_BYTES),
            // The values and their table fit, but not with the search for a period.
            (Rules::new("subtraction", &[("take", &format!("1,{searched}"))]), &searched, 0.0),
        ] {
            let (rules, most) = (rules.unwrap(), budget as f64 + slack);
            let (values, peak) = peak_of(|| rules.values(position, &solver()));
            assert!(matches!(values, Err(Error::GaveUp(SolveError::OutOfMemory { .. }))), "{rules:?}");
            assert!((most / 4.0..most).contains(&peak), "{rules:?}: {peak} of {budget}");
        }

        let long_game: Position = format!("1000000000{}", " 1..1000".repeat(8)).parse().unwrap();
        for engine in [Engine::Reference, Engine::Retrograde, Engine::Search] {
            let (text, peak) = peak_of(|| solver().with_engine(engine).explain(&long_game));
            assert!(
                matches!(text, Err(SolveError::OutOfMemory { .. })) && peak < budget as f64,
                "{engine}: {peak}"
            );
        }
    }
}

fn the_estimate_is_above_the_peak_and_not_far_above() {
    // Buffers of 2 MiB are mapped, and would go uncounted, so the two-player games stay below that.
    let games = [
        ("1..10 1..10", 110, 2.0),
        ("1..18 1,2", 500, 3.0),
        ("1..60 1..60", 16, 3.0),
        ("1..7 1..7 1..7", 84, 1.5),
        ("1..5 1..5 1..5 1..5 1..5", 75, 1.5),
        ("11..16 21..26 31..36", 500, 1.5),
        ("1000..1006 2000..2006", 30_000, 10.0),
        ("900,1700,4100,9999 1,30,700,5000 64,128,256,70000", 99_999, 60.0),
        ("1..8 1..8", 72, 2.0),
        ("1..4 2..5 1,1,3", 29, 3.0),
    ];
    for (game, top, most_ratio) in games {
        let hands: Vec<Hand> = game.split(' ').map(|hand| hand.parse().unwrap()).collect();
        let table = |budget| {
            Solver::new().with_engine(Engine::Retrograde).with_threads(1).with_memory(budget).table(
                &hands,
                Seat::FIRST,
                1..=top,
            )
        };
        let Err(SolveError::OutOfMemory { needed, .. }) = table(1) else { panic!("{game} fits in a byte") };
        let (_, peak) = peak_of(|| table(needed.ceil() as u64).unwrap());
        assert!(
            peak <= needed + FIXED_BYTES && needed <= peak * most_ratio,
            "{game}: {needed} estimated, {peak} used"
        );
        // More room brings wider strips.
        for budget in [1.5, 2.0, 3.0, 5.0, 9.0].map(|times| times * needed) {
            let (_, peak) = peak_of(|| table(budget as u64).unwrap());
            assert!(peak <= budget + FIXED_BYTES, "{game}: {peak} of {budget}");
        }
    }
}
