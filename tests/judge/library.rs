//! Judging a closure, which is also the quickest way to test shrinking.

use std::collections::HashMap;

use cardnim::judge::{Failure, Judge, Reply, Report, Suite, Verdict};
use cardnim::{Card, Hand, Position, Seat, Solver, Status};

use crate::judge::assert_says;

fn right(position: &Position) -> Reply {
    Solver::new().winning_move(position, Seat::FIRST).unwrap().into()
}

/// Right, except where `is_wrong`.
fn wrong_where(is_wrong: impl Fn(&Position) -> bool) -> impl FnMut(&Position) -> Reply {
    move |position| match (right(position), is_wrong(position)) {
        (reply, false) => reply,
        (Reply::Loss, true) => Reply::Win,
        (_, true) => Reply::Loss,
    }
}

fn of(suite: Suite) -> Judge {
    Judge::new().with_suites([suite])
}

fn at(position: &str) -> Judge {
    Judge::new().with_suites([]).with_position(position.parse().unwrap())
}

#[track_caller]
fn only(report: &Report) -> &Failure {
    assert!(!report.is_ok() && report.failures().count() == 1, "{report}");
    report.failures().next().unwrap()
}

fn highest(position: &Position) -> u32 {
    position.hands().iter().flat_map(Hand::cards).map(|card| card.get()).max().unwrap()
}

#[test]
fn a_failure_shrinks_within_its_kind() {
    let big_pile = |position: &Position| position.pile().get() >= 32;
    let shrunk = |judge: Judge| only(&judge.run(wrong_where(big_pile))).position().to_string();
    // The cards of a contest outlast the pile: two hands of 1..5 make only 30.
    assert_eq!(shrunk(of(Suite::Openings)), "32 1..6 1..6");
    assert_eq!(shrunk(at("100 1..25 1..25")), "32 1..6 1..6");
    assert_eq!(shrunk(of(Suite::Any)), "32 1 -");
    assert_eq!(shrunk(of(Suite::Multiplayer)), "32 1 - -");
    let midgame: Position = shrunk(of(Suite::Midgames)).parse().unwrap();
    // Shrinking never raises a card, so it may need three of them to cover the pile.
    assert!(midgame.hands().iter().map(Hand::len).sum::<usize>() <= 3, "{midgame}");
    assert_eq!((midgame.pile().get(), midgame.hands().iter().map(Hand::sum).sum()), (32, 32));
}

#[test]
fn a_card_past_a_machine_word_is_found_and_shrunk_to_the_edge() {
    let report = of(Suite::Any).run(wrong_where(|position| highest(position) >= 64));
    let position = only(&report).position();
    assert_eq!(highest(position), 64);
    assert!(position.hands().iter().map(Hand::len).sum::<usize>() <= 2, "{position}");
}

#[test]
fn huge_numbers_shrink_too() {
    let report = at("900000000 5,5,400000000 7,1000000000").run(wrong_where(|one| one.pile().get() > 1000));
    assert_eq!(only(&report).position().to_string(), "1001 1 -");
}

#[test]
fn shrinking_keeps_the_verdict() {
    let report = at("20 1..6 1..6").run(|position| match position.pile().get() {
        ..10 => Reply::Move(Card::new(999).unwrap()),
        _ => wrong_where(|_| true)(position),
    });
    let failure = only(&report);
    assert_eq!(
        (failure.verdict(), failure.position().to_string()),
        (Verdict::WrongOutcome, "10 1..3 1..3".into())
    );
    assert_says(failure, "Shrunk from 20 1..6 1..6.");
}

#[test]
fn a_panic_is_a_crash() {
    let report = Judge::new().run(|position| {
        assert!(position.pile().get() < 7, "the table is too small");
        right(position)
    });
    let failure = only(&report);
    assert_eq!((failure.verdict(), failure.reply(), failure.suite()), (Verdict::Crash, None, "openings"));
    assert_eq!(failure.position().to_string(), "7 1..3 1..3");
    assert_says(&report, "the table is too small");
}

/// Its key holds only five bits of the pile.
fn short_keys() -> impl FnMut(&Position) -> Reply {
    let mut cache = HashMap::new();
    move |position| {
        let key = (position.pile().get() % 32, position.hands().to_vec());
        *cache
            .entry(key)
            .or_insert_with(|| if right(position) == Reply::Loss { Reply::Loss } else { Reply::Win })
    }
}

#[test]
fn a_long_history_is_cut_to_the_request_that_matters() {
    let report = of(Suite::Openings).run_fresh(short_keys);
    assert!(report.judged() > 50);
    let failure = only(&report);
    let [earlier] = failure.earlier_requests() else { panic!("{report}") };
    assert_eq!(earlier.hands(), failure.position().hands());
    assert_eq!(earlier.pile().get() + 32, failure.position().pile().get());
}

#[test]
fn a_closure_that_cannot_be_restarted_is_not_said_to_fail_afresh() {
    let report = of(Suite::Openings).run(short_keys());
    assert_says(only(&report), "use `Judge::run_fresh`");
}

#[test]
fn a_suite_stops_at_its_first_failure_unless_told_to_go_on() {
    let solver = || wrong_where(|position| position.to_string().starts_with("12 "));
    assert_eq!(
        Judge::new().run(solver()).failures().map(Failure::suite).collect::<Vec<_>>(),
        ["openings", "midgames"]
    );
    let report = of(Suite::Openings).keep_going().run(solver());
    assert!(report.failures().count() >= 7, "{report}");
    assert_eq!(report.judged(), of(Suite::Openings).run(right).judged());
}

#[test]
fn a_report_holds_fails_or_shows_nothing() {
    let reports = [at("10/5").run(right), at("10/5").run(|_| Reply::Loss), at("1 - -").run(right)];
    let expected = [(Status::Passed, true), (Status::Failed, false), (Status::Unknown, false)];
    assert_eq!(reports.map(|report| (report.status(), report.is_ok())), expected);
}

#[test]
#[should_panic(expected = "wrong outcome at 1 1 1")]
fn a_wrong_solver_fails_the_test_with_the_report() {
    Judge::new().run(|_| Reply::Loss).assert_ok();
}

#[test]
#[should_panic(expected = "Nothing was judged")]
fn judging_nothing_fails_the_test() {
    at("1 - -").run(right).assert_ok();
}
