//! The search against the other engines.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Search, Technique};
use crate::budget::Budget;
use crate::game::{Card, Hand, Pile, Position, Seat, Team};
use crate::solve::{Engine, Solver};

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2022),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn search() -> Solver {
    Solver::new().with_engine(Engine::Search)
}

pub(super) fn hand(cards: impl IntoIterator<Item = u32>) -> Hand {
    Hand::new(cards.into_iter().map(|card| Card::new(card).unwrap())).unwrap()
}

fn position(stones: u64, hands: &[Hand]) -> Position {
    Position::new(Pile::new(stones as u32).unwrap(), hands.to_vec()).unwrap()
}

/// Compares every pile with the retrograde engine's table, and each winning move with that engine's verdict after it.
fn agrees_on_every_pile(mut solver: Solver, hands: &[Hand], team: Team) {
    let all_cards: u64 = hands.iter().map(Hand::sum).sum();
    let table = Solver::new().with_engine(Engine::Retrograde).table(hands, team, 1..=all_cards).unwrap();
    for stones in 1..=all_cards + 1 {
        let start = position(stones, hands);
        let wins = if stones > all_cards {
            table.beyond()
        } else {
            table.winning_piles().any(|run| run.contains(&stones))
        };
        assert_eq!(solver.can_force_win(&start, team), Ok(wins), "{start} {team:?}");
        let card = solver.winning_move(&start, team).unwrap();
        assert_eq!(
            card.is_some(),
            start.mover().is_some_and(|mover| team.contains(mover) == wins),
            "{start}"
        );
        if let Some(card) = card {
            let next = start.play(card).unwrap();
            let retrograde = Solver::new().with_engine(Engine::Retrograde).can_force_win(&next, team);
            assert_eq!(retrograde, Ok(wins), "{start} by {card}");
        }
    }
}

fn two_sets(top: u32, cards: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = [Hand; 2]> {
    prop::array::uniform2(prop::sample::subsequence(Vec::from_iter(1..=top), cards).prop_map(hand))
}

#[test]
fn openings_agree_with_the_tables() {
    for k in 1..=11 {
        agrees_on_every_pile(search(), &[hand(1..=k), hand(1..=k)], Seat::FIRST.into());
    }
}

/// Rare shapes, such as a hand left with only outsize cards, take many deals to meet.
#[test]
fn many_short_hands_of_mixed_sizes_agree_with_minimax() {
    let mut random = fastrand::Rng::with_seed(1);
    let known: Position = "185 2,3,4,13,82 2,6,10,64".parse().unwrap();
    let deals = std::iter::repeat_with(|| {
        let small = random.choice([2, 3, 5, 9, 14, 40]).unwrap();
        let (large, chance) = (small * random.choice([3, 6, 10, 1000]).unwrap(), random.f32() / 2.0);
        let hands = [random.usize(1..=6), random.usize(1..=6)].map(|len| {
            let card = |_| match random.f32() < chance {
                true => random.u32(large / 2..=large),
                false => random.u32(1..=small),
            };
            hand((0..len).map(card))
        });
        position(random.u64(1..=hands.iter().map(Hand::sum).sum()), &hands)
    });
    let mut solvers = [search().with_threads(1), Solver::new().with_engine(Engine::Reference)];
    for start in [known].into_iter().chain(deals.take(20_000)) {
        let [found, expected] = solvers.each_mut().map(|solver| solver.winning_moves(&start, Seat::FIRST));
        assert_eq!(found, expected, "{start}");
    }
}

#[test]
fn tables_keep_to_the_budget_and_those_for_other_hands_go_first() {
    let bytes_after = |memory: u64, questions: &[&str]| {
        let (mut search, budget) =
            (Search::default(), Budget { memory: Some(memory), threads: Some(1), ..Budget::default() });
        for question in questions {
            search.decide(&question.parse().unwrap(), Seat::FIRST.into(), &budget).unwrap();
        }
        let bytes = |search: &Search| {
            search.duels.bytes_beside(None) + search.general.as_ref().map_or(0, |(table, _)| table.bytes())
        };
        let kept = bytes(&search);
        search.forget();
        assert_eq!(bytes(&search), 0);
        kept
    };
    let bytes = bytes_after(200_000, &["110 1,3..18 1,2,4..18"]);
    assert!((25_000..=100_000).contains(&bytes), "{bytes}");
    let questions = ["70 1,3..12 1,2,4..12", "60 1,3..9,9 1,2,4..10", "60 1..7 1..7 2..8"];
    for [first, second] in [[0, 1], [1, 2], [2, 0]].map(|pair| pair.map(|place| questions[place])) {
        let alone = |memory| [first, second].map(|question| bytes_after(memory, &[question]));
        assert!(alone(1).iter().all(|&bytes| bytes > 1000));
        assert_eq!(bytes_after(1 << 30, &[first, second]), alone(1 << 30).iter().sum::<usize>());
        assert_eq!(bytes_after(1, &[first, second]), alone(1)[1]);
    }
}

/// The steps that a question takes on one thread, if it is at most a million.
fn steps(position: &str) -> Option<(bool, u64)> {
    let (position, seen): (Position, _) = (position.parse().unwrap(), Arc::new(AtomicU64::new(0)));
    let watched = Arc::clone(&seen);
    let mut solver = search().with_threads(1).with_watcher(move |steps| {
        watched.store(steps, Relaxed);
        if steps < 1_000_000 { Continue(()) } else { Break(()) }
    });
    let wins = solver.can_force_win(&position, Seat::FIRST).ok()?;
    Some((wins, seen.load(Relaxed)))
}

#[test]
fn mirrors_settle_hands_of_any_size_without_a_search() {
    let (packs, few_packs) = (["1..300"; 3].join(","), ["1..30"; 3].join(","));
    for (position, wins) in [
        (format!("{} {packs} {packs}", 301 * 200), false),
        (format!("{} {packs},5 {packs}", 301 * 200 + 5), true),
        (format!("{} {packs},302 {packs}", 301 * 200), false),
        (format!("{} {few_packs},32 {few_packs}", 31 * 40), false),
        (format!("{} 1001..1100 1002..1100", 2102 * 40 + 77), false),
    ] {
        assert_eq!(steps(&position), Some((wins, 0)), "{position}");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn dense_hands_agree(hands in two_sets(13, 6..=11)) {
        agrees_on_every_pile(search(), &hands, Seat::FIRST.into());
    }

    #[test]
    fn threads_and_tiny_tables_change_nothing(hands in two_sets(11, 6..=8), threads in 1..=4_usize, is_tiny: bool) {
        let memory = if is_tiny { 1 } else { 64 << 20 };
        agrees_on_every_pile(search().with_threads(threads).with_memory(memory), &hands, Seat::FIRST.into());
    }

    #[test]
    fn sparse_hands_of_several_words_agree(hands in two_sets(127, 3..=6)) {
        agrees_on_every_pile(search(), &hands, Seat::FIRST.into());
    }

    #[test]
    fn repeats_and_teams_agree(
        hands in (2..=8_usize).prop_flat_map(|players| {
            prop::collection::vec(prop::collection::vec(1..=7_u32, 0..=16 / players).prop_map(hand), players)
        }),
        members: u8,
        memory in prop::sample::select(vec![1, 64 << 20]),
    ) {
        let team = Seat::all(hands.len()).filter(|seat| members >> seat.index() & 1 == 1).collect();
        agrees_on_every_pile(search().with_threads(3).with_memory(memory), &hands, team);
    }
}

#[test]
fn what_the_prover_has_shown_answers_later_questions_in_any_units() {
    let off = [Technique::Line, Technique::Transpositions, Technique::Mirrors, Technique::SplitPoints];
    let (mut solver, mut shortened) = (search().with_threads(1).without(&off), 0);
    for (pile, unit) in (66..80).flat_map(|pile| [(pile, 1), (pile, 3), (pile, 2)]) {
        let hands = [2, 3].map(|gap| hand((1..=12).filter(|&card| card != gap).map(|card| card * unit)));
        let (start, before) =
            (position(u64::from(pile * unit + unit - 1), &hands), solver.uses(Technique::GapPruning));
        let found = solver.winning_move(&start, Seat::FIRST).unwrap();
        let moves = Solver::new().with_engine(Engine::Retrograde).winning_moves(&start, Seat::FIRST).unwrap();
        assert!(found.map_or(moves.is_empty(), |card| moves.contains(&card)), "{found:?} in {start}");
        shortened += usize::from(solver.uses(Technique::GapPruning) == before);
    }
    assert!(shortened >= 10, "{shortened}");
}
