//! The naive and retrograde solvers agree on every listed game.

use proptest::prelude::*;

use crate::variants::small_games::{GAMES, cross_check};
use crate::variants::support::{seeded, variant};

#[test]
fn every_listed_game_is_among_the_small_ones() {
    let listed = variant("")["games"].take();
    assert_eq!(Vec::from_iter(listed.as_array().unwrap().iter().map(|game| &game["name"])), GAMES);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_solvers_agree(bytes in prop::collection::vec(any::<u8>(), 64)) {
        GAMES.iter().for_each(|game| cross_check(game, &bytes));
    }
}
