//! At the limits there is an answer or a refusal, never a guess or a crash.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use cardnim::variant::Rules;
use cardnim::{Engine, Hand, Position, Scenario, Seat, SolveError, Solver};

use crate::library::generators::{position_of, solver};

#[test]
fn a_game_of_8000_moves_overflows_no_stack() {
    let solve = |engine: Engine, stones: u32| {
        let last_seat = Seat::new(7).unwrap();
        solver(engine).can_force_win(&position_of(stones, &[[1; 1000]; 8]), last_seat).unwrap()
    };
    let worker = std::thread::Builder::new().stack_size(256 << 10).spawn(move || {
        Engine::ALL.iter().all(|&engine| solve(engine, 8000) && !solve(engine, 7999) && solve(engine, 9000))
    });
    assert!(worker.unwrap().join().unwrap());
}

#[test]
fn every_engine_gives_up_at_its_deadline() {
    let position: Position = "101 1..12 2..14".parse().unwrap();
    for &engine in Engine::ALL {
        let answer = solver(engine).within(Duration::ZERO, |solver| solver.solve(&position));
        assert_eq!(answer, Err(SolveError::TimedOut), "{engine}");
    }
}

fn estimate(hands: &str, budget: u64) -> Option<f64> {
    let hands: Vec<Hand> = hands.split(' ').map(|hand| hand.parse().unwrap()).collect();
    match Solver::new().with_engine(Engine::Retrograde).with_threads(1).with_memory(budget).table(
        &hands,
        Seat::FIRST,
        1..=u64::MAX,
    ) {
        Err(SolveError::OutOfMemory { needed, budget: stated, .. }) if stated == budget => Some(needed),
        Err(other) => panic!("{other}"),
        Ok(_) => None,
    }
}

#[test]
fn the_retrograde_engine_declines_with_its_estimate() {
    // Two layers of 12,870 by 12,870 and 12,870 by 11,440 states, with a byte for a strip of 8 piles.
    let layers = 12_870.0 * (12_870.0 + 11_440.0);
    assert!((layers..layers * 1.05).contains(&estimate("1..16 1..16", 1 << 20).unwrap()));
    // Two blocks of 252 by 252 by 252 and by 210 states, of a byte each. For each of the two pairs that
    // can be left to play on, a block of 252 by 252 states of four words.
    let blocks = 252.0 * 252.0 * (252.0 + 210.0 + 2.0 * 32.0);
    assert!((blocks..blocks * 1.02).contains(&estimate("1..10 1..10 1..10", 1 << 20).unwrap()));
    assert!(estimate(&["1..100"; 8].join(" "), 1 << 40).unwrap() > 1e100);
}

/// A watcher that calls the work off after this many looks, wherever they fall.
fn impatient(engine: Engine, looks: u64) -> Solver {
    let seen = AtomicU64::new(0);
    solver(engine).with_watcher(move |_| {
        if seen.fetch_add(1, Ordering::Relaxed) == looks { Break(()) } else { Continue(()) }
    })
}

#[test]
fn every_question_about_a_huge_position_can_be_cancelled() {
    let duel: Position = "5000 1..200 1..200".parse().unwrap();
    let crowd: Position = "9000 101..140 101..140 101..140".parse().unwrap();
    let rules = Rules::new("subtraction", &[("take", "1..999,9000000")]).unwrap();
    let text = "name: a\nstones: 5000\nplayers: [{cards: 1..200}, {cards: 1..200}]\nexpect: {winner: Bob}
---\nname: b\ngame: random-player\nstones: 5000\nexpect: {chance: 1/2}";
    for looks in [0, 1, 7, 60] {
        for (engine, position) in
            [Engine::Reference, Engine::Search].into_iter().flat_map(|e| [(e, &duel), (e, &crowd)])
        {
            let errors = [
                impatient(engine, looks).solve(position).err(),
                impatient(engine, looks).winning_moves(position, Seat::FIRST).err(),
                impatient(engine, looks).explain(position).err(),
            ];
            assert_eq!(errors, [Some(SolveError::Cancelled); 3], "{engine} on {position}");
        }
        let hands = ["1..14".parse().unwrap(), "1..13".parse().unwrap()];
        assert_eq!(
            impatient(Engine::Auto, looks).table(&hands, Seat::FIRST, 1..=999),
            Err(SolveError::Cancelled)
        );
        let proof = cardnim::certificate::prove(
            cardnim::certificate::Version::Records,
            &"300 1..30 1..30".parse().unwrap(),
            None,
            &mut impatient(Engine::Search, looks),
        );
        assert_eq!(proof.unwrap_err().to_string(), "cancelled");
        for engine in [Engine::Auto, Engine::Reference] {
            assert_eq!(
                rules.values("10000000", &impatient(engine, looks)).unwrap_err(),
                SolveError::Cancelled.into()
            );
            for scenario in Scenario::parse(text).unwrap() {
                assert_eq!(scenario.check_with(&impatient(engine, looks)).to_string(), "unknown: cancelled");
            }
        }
    }
}

#[test]
fn a_refutation_that_is_cut_short_keeps_its_verdict() {
    let text = "{name: n, stones: 1000000000, players: [{cards: 1..1000}, {cards: 1..1000}], expect: {winner: Alice}}";
    let report = Scenario::parse(text).unwrap()[0].check_with(&impatient(Engine::Search, 12));
    let text = report.to_string();
    assert!(
        text.starts_with("failed") && text.contains("Alice plays") && text.ends_with("stopped: cancelled."),
        "{text}"
    );
}

#[test]
fn auto_takes_another_engine_when_the_table_does_not_fit() {
    let position: Position = "10 1..5 1..5".parse().unwrap();
    let answer = Solver::new().with_memory(1000).solve(&position).unwrap();
    assert_eq!(answer.winner, Some(Seat::FIRST));
    assert!(![Engine::Retrograde, Engine::Auto].contains(&answer.engine));
}
