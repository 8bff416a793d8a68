//! What the command cannot show: the lengths of plays, and that each numbering keeps states apart.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::job::Spelling;
use crate::variant::Given;
use crate::variant::ruleset::*;

fn rules<R: Ruleset>(flags: &[(&str, &str)]) -> R {
    let rules =
        Vec::from_iter(flags.iter().map(|&(key, text)| (key.to_owned(), Given::Text(text.to_owned()))));
    R::new(&Settings::given(&R::ABOUT, &rules, Spelling::Flags).unwrap()).ok().unwrap()
}

fn shortest_play<R: Ruleset>(game: &R, ones: u32) -> u32 {
    let mut states = HashSet::from([game.start(&[ones], Seat::FIRST)]);
    let mut moves = 0;
    while states.iter().all(|&state| game.moves(state).next().is_some()) {
        states = states.iter().flat_map(|&state| game.moves(state).map(|(_, next)| next)).collect();
        moves += 1;
    }
    moves
}

/// Published by Baird-Smith and others, arXiv 1809.04881, and by Bortnovskyi and others, arXiv 2508.20222.
#[test]
fn the_shortest_zeckendorf_game_has_a_move_for_each_one_beyond_the_terms_of_its_zeckendorf_form() {
    let (bag, list) =
        (rules::<zeckendorf::Zeckendorf>(&[]), rules::<ordered_zeckendorf::OrderedZeckendorf>(&[]));
    for ones in 1..=50 {
        let greedy =
            |(left, terms), size| if size <= left { (left - size, terms + 1) } else { (left, terms) };
        let (_, terms) = [34, 21, 13, 8, 5, 3, 2, 1].into_iter().fold((ones, 0), greedy);
        assert_eq!(shortest_play(&bag, ones), ones - terms, "{ones}");
        assert!(ones > 16 || shortest_play(&list, ones) == ones - terms, "{ones} in order");
    }
}

/// Two states with one number would share a value.
fn assert_numbered_apart<R: Ruleset>(flags: &[(&str, &str)], count: usize, least: u32, most: u32) {
    let (game, mut random) = (rules::<R>(flags), fastrand::Rng::with_seed(13));
    for _ in 0..40 {
        let mut top = Vec::from_iter((0..count).map(|_| random.u32(least..=most)));
        if R::ABOUT.position.order.is_some() {
            top.sort_unstable_by(|upper, lower| lower.cmp(upper));
        }
        let (numbering, mut seen) = (game.numbering(&top).unwrap(), HashMap::new());
        let mut waiting = vec![game.start(&top, Seat::FIRST)];
        while let Some(state) = waiting.pop().map(|state| game.representative(state)) {
            let number = (numbering.of)(&state);
            assert!((number as f64) < numbering.count, "{} from {top:?}", R::ABOUT.name);
            match seen.insert(number, state) {
                Some(earlier) => assert!(earlier == state, "{} from {top:?}", R::ABOUT.name),
                None => waiting.extend(game.moves(state).map(|(_, next)| next)),
            }
        }
    }
}

#[test]
fn no_numbering_of_heaps_is_too_small_or_gives_two_states_one_number() {
    assert_numbered_apart::<yama_nim::YamaNim>(&[], 2, 0, 20);
    assert_numbered_apart::<wythoff::TriangularWythoff>(&[], 2, 0, 9);
    assert_numbered_apart::<wythoff::BlockingWythoff>(&[("k", "2")], 2, 0, 9);
    assert_numbered_apart::<josephus_nim::JosephusNim>(&[], 2, 0, 20);
    assert_numbered_apart::<transfer::Transfer>(&[("moves", "2:-3,3:-5,0:2,1:1")], 2, 0, 20);
    assert_numbered_apart::<set_nim::SetNim>(&[("sets", "0-1,1-3")], 4, 0, 4);
    assert_numbered_apart::<slow_nim::SlowNim>(&[("k", "2")], 4, 0, 6);
    assert_numbered_apart::<scoring_nim::ScoringNim>(&[("bonus", "1")], 4, 0, 6);
    assert_numbered_apart::<single_delete_nim::SingleDeleteNim>(&[], 4, 1, 12);
    assert_numbered_apart::<poset::Chomp>(&[], 4, 1, 6);
}
