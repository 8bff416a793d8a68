//! The search's lemmas as certificates. Only under unit tests does its prover start on positions this small.

use super::*;
use crate::certificate::verify;
use crate::solve::{Engine, Technique};

/// With neither line nor table, the main search seldom finishes before the prover.
fn proving() -> Solver {
    Solver::new()
        .with_engine(Engine::Search)
        .with_threads(1)
        .without(&[Technique::Line, Technique::Transpositions])
}

fn midgames() -> impl Iterator<Item = Position> {
    let deals = ["1,3..10 1,2,4..10", "1,2,4..11 1,2,4..11", "2,6,8,10,12,14,16,18 2,4,8,10,12,14,16,18"];
    deals
        .into_iter()
        .flat_map(|hands| (44..80).step_by(2).map(move |pile| format!("{pile} {hands}").parse().unwrap()))
}

#[test]
fn a_win_of_the_prover_is_written_in_version_4_and_both_checkers_accept_it() {
    let mut citing = 0;
    for start in midgames() {
        let (order, mut solver) = (Order::default(), proving());
        let (file, verified) = order.prove(&Puzzle::of(&start), &Solver::new(), Some(&mut solver)).unwrap();
        let winner = Solver::new().with_engine(Engine::Retrograde).winner(&start).unwrap().unwrap();
        assert_eq!(verified.claim.verdict, Verdict::Winner(winner), "{start}");
        #[cfg(feature = "verified")]
        assert!(
            crate::certificate::report(&file, &Solver::new()).unwrap().starts_with(r#"{"accepted""#),
            "{start}"
        );
        if file.starts_with(Version::Lemmas.first_line().as_bytes()) {
            let body = &file[Version::Duel.first_line().len()..];
            assert!(verify(&[Version::Duel.first_line().as_bytes(), body].concat()).is_err(), "{start}");
            citing += 1;
        }
    }
    assert!(citing >= 5, "{citing}");
}

#[test]
fn a_version_that_is_asked_for_is_the_one_written() {
    for (start, version) in midgames().zip([Version::Duel, Version::Lemmas].into_iter().cycle()) {
        let file = prove(version, &start, None, &mut proving()).unwrap();
        assert!(file.starts_with(version.first_line().as_bytes()), "{start}");
    }
}
