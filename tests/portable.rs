//! The library solves, explains and checks with no clock, threads or files. `.ci/platforms` runs this as
//! WebAssembly too, where there is no test harness.

use std::ops::ControlFlow::{Break, Continue};

use cardnim::{Engine, Position, Scenario, Seat, SolveError, Solver, Status, certificate};

fn main() {
    let article: Position = "10 1..5 1..5".parse().unwrap();
    for engine in [Engine::Reference, Engine::Retrograde, Engine::Search] {
        let mut solver = Solver::new().with_engine(engine).with_threads(4);
        assert_eq!(solver.winning_moves(&article, Seat::FIRST).unwrap(), ["4".parse().unwrap()]);
    }
    // Large enough for helper threads and mapped pages, where there are any.
    let large: Position = "90 1..12 1..12".parse().unwrap();
    let [by_table, by_search] = [Engine::Retrograde, Engine::Search].map(|engine| {
        Solver::new().with_engine(engine).with_threads(4).winning_moves(&large, Seat::FIRST).unwrap()
    });
    assert_eq!(by_table, by_search);

    assert!(Solver::new().explain(&article).unwrap().contains("The key move: Alice plays 4, leaving 6."));

    let status = |text: &str| Scenario::parse(text).unwrap()[0].check().status();
    let claim =
        "{name: a, stones: 10, players: [{name: A, cards: 1..5}, {name: B, cards: 1..5}], expect: {winner: ";
    assert_eq!(status(&format!("{claim}A}}}}")), Status::Passed);
    assert_eq!(status(&format!("{claim}B}}}}")), Status::Failed);
    assert_eq!(status(include_str!("../fixtures/variants/yama-nim.yaml")), Status::Passed);
    assert!(certificate::verify(include_bytes!("certificates/stored/article.v1.cert")).is_ok());
    assert!(certificate::verify(include_bytes!("certificates/stored/line.v2.cert")).is_ok());
    assert!(certificate::verify(include_bytes!("certificates/stored/wide.v2.cert")).is_ok());

    let mut watched =
        Solver::new().with_watcher(|steps| if steps < 50_000 { Continue(()) } else { Break(()) });
    assert_eq!(watched.solve(&"500 1..40 1..40".parse().unwrap()), Err(SolveError::Cancelled));
}
