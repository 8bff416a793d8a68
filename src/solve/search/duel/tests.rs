//! The whole two-player search, on every path, against its slow twin.

use std::collections::BTreeSet;
use std::iter::repeat_n;
use std::sync::Mutex;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::paths::{Deal, PATHS};
use super::search::Caches;
use super::spacing::Ranks;
use super::state::Duel;
use super::testing::{Hands, Plain, duel, midgame, searching, sorted, two};
use crate::budget::Budget;
use crate::game::{Pile, Position, Seat};
use crate::solve::search::counters::Techniques;
use crate::solve::search::size::rivals;
use crate::solve::search::tests::{hand, seeded};
use crate::solve::search::worker::{self, Worker};

fn try_deal(pile: u32, hands: &Hands) -> Option<Deal> {
    Deal::new(Pile::new(pile).unwrap(), &hands.clone().map(hand))
}

fn deal(pile: u32, hands: &Hands) -> Deal {
    try_deal(pile, hands).unwrap()
}

fn sum(hands: &Hands) -> u32 {
    hands.iter().flatten().sum()
}

/// Asks `path` about each of `piles` in turn with the same tables, and checks the verdicts and the winning cards.
fn path_agrees(path: usize, hands: &Hands, piles: &[u32], plain: &mut Plain) {
    let budget = Budget { threads: Some(2), memory: Some(64 << 20), ..Budget::default() };
    let (tables, ranks, [mine, theirs]) = (Caches::new(&budget), Ranks::new(&deal(1, hands).values), hands);
    // The engine leaves the other piles to trimming and to exhaustion.
    for &pile in
        piles.iter().filter(|&&pile| pile < sum(hands) && hands.iter().flatten().any(|&card| card <= pile))
    {
        let mut deal = deal(pile, hands);
        // Hands this short would often end in the exhaustive search.
        if pile % 4 != 0 {
            deal.sets = u64::MAX;
        }
        let search =
            |worker: Worker<'_>| (PATHS[path].search)(&deal, &ranks, &tables, &Mutex::new(None), worker);
        let found = worker::run(&budget, &Techniques::default(), search).unwrap();
        let is_right = match found {
            Some(card) => plain.is_winning_card(card, pile, mine, theirs),
            None => !plain.wins_with(pile, mine, theirs),
        };
        assert!(is_right, "{found:?} for {pile} {mine:?} {theirs:?} on path {path}");
    }
}

fn every_path_agrees(hands: &Hands, piles: impl IntoIterator<Item = u32>) {
    let (piles, mut plain) = (Vec::from_iter(piles), Plain::default());
    for path in (0..PATHS.len()).filter(|&path| PATHS[path].holds(&deal(1, hands))) {
        path_agrees(path, hands, &piles, &mut plain);
    }
}

/// A midgame that fills or just crosses a word, with its cards spread out or repeated as each path needs.
fn wide_hands() -> impl Strategy<Value = Hands> {
    let shape = prop::sample::select(vec![
        (63, 1),
        (66, 1),
        (127, 1),
        (130, 1),
        (258, 1),
        (60, 7),
        (66, 7),
        (130, 7),
    ]);
    (shape, prop::sample::select(vec![0, 2, 9])).prop_flat_map(|((top, spread), spares)| {
        (midgame(top), 1..=top).prop_map(move |(hands, repeated)| {
            hands.map(|cards| {
                let cards = cards.into_iter().chain(repeat_n(repeated, spares));
                sorted(cards.map(|card| card * spread - card % spread / 2).collect())
            })
        })
    })
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn small_hands_agree_on_every_path(
        hands in prop::array::uniform2(prop::sample::subsequence(Vec::from_iter(1..=11_u32), 0..=9)),
    ) {
        every_path_agrees(&hands, 1..=132);
    }

    #[test]
    fn repeats_agree_on_every_path(hands in prop_oneof![two(1..=4_u32, 14), two(1..=12_u32, 10)]) {
        every_path_agrees(&hands, 1..=sum(&hands));
    }

    #[test]
    fn spread_cards_agree_on_every_path(hands in prop_oneof![two(1..=200_u32, 9), two(1..=50_000_000_u32, 9)], seed: u32) {
        let step = sum(&hands) / 40 + 1;
        every_path_agrees(&hands, (1 + seed % step..sum(&hands)).step_by(step as usize));
    }

    #[test]
    fn scaled_cards_agree_on_every_path(hands in two(1..=9_u32, 7), factor in 2..5_u32) {
        let hands = hands.map(|cards| cards.iter().map(|card| card * factor).collect());
        prop_assert!(deal(1, &hands).values.iter().all(|&value| value <= 9));
        every_path_agrees(&hands, 1..=sum(&hands));
    }

    #[test]
    fn lopsided_hands_agree_on_every_path(hands in two(prop_oneof![9 => 1..=9_u32, 1 => 30..=60_u32], 10)) {
        every_path_agrees(&hands, (1..=sum(&hands)).step_by(3));
    }

    #[test]
    fn long_lines_agree(hands in midgame(17), seed in 0..9_u32) {
        let (piles, mut plain) = (Vec::from_iter((40 + seed..110).step_by(9)), Plain::default());
        for path in [0, PATHS.iter().position(|path| !path.is_dense).unwrap()] {
            path_agrees(path, &hands, &piles, &mut plain);
        }
    }

    #[test]
    fn an_endgame_has_the_same_winner_throughout_its_slack(hands in two(1..=300_u32, 7)) {
        let ranks = Ranks::new(&Vec::from_iter(BTreeSet::from_iter(hands.concat())));
        let (start, mut plain, mut answers) = (duel::<_, 4>(&ranks, 600, &hands[0], &hands[1]), Plain::default(), Vec::new());
        searching(&start, |searcher| {
            // With each of the opponent's cards gone in turn, the memo meets hands that differ above the pile.
            for theirs in start.theirs.cards().descending().map(|card| start.theirs.without(card)) {
                for duel in (0..600).step_by(7).map(|pile| Duel { pile, theirs, ..start }) {
                    answers.extend(searcher.endgames.is_won(&duel, &mut searcher.worker).map(|wins| (duel, wins, searcher.endgames.slack)));
                }
            }
        });
        prop_assert!(answers.iter().filter(|&&(_, _, slack)| slack > 0).count() > answers.len() / 2);
        for (duel, wins, slack) in answers {
            for pile in [0, slack.min(600) / 2, slack.min(600)].map(|more| duel.pile + more) {
                prop_assert_eq!(plain.wins(Duel { pile, ..duel }), wins, "{} in the slack of {:?}", pile, duel);
            }
        }
    }

    #[test]
    fn a_run_of_endgames_is_won_only_if_each_is(hands in two(1..=60_u32, 7), more in 0..12_u32) {
        let ranks = Ranks::new(&Vec::from_iter(BTreeSet::from_iter(hands.concat())));
        let (start, mut plain) = (duel::<_, 4>(&ranks, 120, &hands[0], &hands[1]), Plain::default());
        searching(&start, |searcher| {
            for pile in 1..100 {
                let wins_each = (pile..=pile + more).all(|pile| plain.wins(Duel { pile, ..start }));
                let found = searcher.endgames.is_won_throughout(Duel { pile, ..start }, more, &mut searcher.worker);
                assert_eq!(found.ok(), Some(wins_each), "{pile} {start:?}");
            }
        });
    }
}

#[test]
fn wide_hands_agree_on_the_path_that_they_take_and_take_every_path() {
    let (mut runner, mut taken) = (TestRunner::new(seeded(0)), [0; PATHS.len()]);
    for _ in 0..200 {
        let hands = wide_hands().new_tree(&mut runner).unwrap().current();
        let Some(Deal { path, .. }) = try_deal(1, &hands) else { continue };
        let top = *hands.iter().flatten().max().unwrap();
        taken[path] += 1;
        if taken[path] <= 2 {
            let piles = (top + top / 9..top * 9 / 4).step_by(top as usize / 5);
            path_agrees(path, &hands, &Vec::from_iter(piles), &mut Plain::default());
        }
    }
    assert!(taken.iter().all(|&taken| taken >= 2), "{taken:?}");
}

#[test]
fn the_lean_models_sample_takes_every_path() {
    // The last count is of the hands that no path holds.
    let mut taken = [0; PATHS.len() + 1];
    for line in
        include_str!("../../../../tests/model/sample.txt").lines().filter(|line| line.contains("after - =>"))
    {
        let position: Position = line.split(" team ").next().unwrap().parse().unwrap();
        if let Some(hands) = rivals(&position, Seat::FIRST.into()) {
            taken[Deal::new(position.pile(), &hands).map_or(PATHS.len(), |deal| deal.path)] += 1;
        }
    }
    assert!(taken.iter().all(|&taken| taken >= 3), "{taken:?}");
}

#[test]
fn a_deal_takes_the_narrowest_path_that_suits_it() {
    let path = |mine: &str, theirs: &str| {
        let deal = Deal::new(Pile::new(1).unwrap(), &[mine, theirs].map(|hand| hand.parse().unwrap()))?;
        Some((deal.is_dense(), PATHS[deal.path].bits, PATHS[deal.path].copies))
    };
    assert_eq!(path("1..63", "5"), Some((true, 64, 1)));
    assert_eq!(path("1..64", "5"), Some((true, 128, 1)));
    assert_eq!(path("7,7,7,7", "63"), Some((true, 64, 8)));
    assert_eq!(path("1000,2000", "3000,3000"), Some((true, 64, 8)));
    assert_eq!(path("1..64", "5,5"), Some((true, 256, 4)));
    assert_eq!(path("1..39", "120"), Some((true, 128, 1)));
    assert_eq!(path("1..39", "121"), Some((false, 64, 1)));
    assert_eq!(path("5,5,5,5", "1001"), Some((false, 128, 4)));
    assert_eq!(path("5,5,5,5,5", "1001"), Some((false, 128, 1024)));
    assert_eq!(path("1..300", "2001..2211"), Some((false, 512, 1)));
    assert_eq!(path("1..300", "2001..2212"), None);
}
