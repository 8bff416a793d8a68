//! Games of one pile.

use cardnim::{Engine, Scenario, Solver, Status};
use proptest::prelude::*;

use crate::variants::models;
use crate::variants::support::{amounts, period, seeded, take, values, word};

#[test]
fn subtraction_with_2_5_7() {
    let game = "subtraction --take 2,5,7 --stones 0..219";
    assert_eq!(word(game), "0011021322031001122332".repeat(10));
    assert_eq!(period(game), Some((0, 22)));
}

#[test]
fn the_poorer_player_wins_7_stones() {
    assert_eq!(values::<bool>("cash --take 1,2 --cash 5,6 --stones 7"), [true]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn with_enough_cash_it_is_the_plain_game(amounts in amounts(1), alice in 60..90, bob in 60..1_000_000_000) {
        let plain = values::<u32>(&format!("subtraction {} --stones 0..60", take(&amounts)));
        let wins = values::<bool>(&format!("cash {} --cash {alice},{bob} --stones 0..60", take(&amounts)));
        prop_assert_eq!(wins, plain.iter().map(|&grundy| grundy > 0).collect::<Vec<_>>());
    }

    #[test]
    fn with_enough_stones_more_smallest_moves_win(amounts in amounts(1), alice in 0..30_usize, bob in 0..30_usize) {
        let (first, last) = (alice + bob, alice + bob + 9);
        let wins = values::<bool>(&format!("cash {} --cash {alice},{bob} --stones {first}..{last}", take(&amounts)));
        prop_assert_eq!(wins, [alice / amounts[0] > bob / amounts[0]; 10]);
    }
}

#[test]
fn ending_partizan_with_2_3_and_with_2_3_6() {
    let game = "ending-partizan --take 2,3 --stones 0..101";
    assert_eq!(word(game), format!("LR{}", "LNNLP".repeat(20)));
    assert_eq!(period(game), Some((2, 5)));
    let game = "ending-partizan --take 2,3,6 --stones 0..107";
    assert_eq!(word(game), format!("LRLNNLLN{}", "L".repeat(100)));
    assert_eq!(period(game), Some((8, 1)));
}

#[test]
fn of_the_subsets_of_2_to_12_52_percent_end_in_l() {
    let solver = Solver::new().with_engine(Engine::Retrograde);
    let ends_in_l = |subset: &usize| {
        let amounts: Vec<usize> = (2..=12).filter(|amount| subset >> (amount - 2) & 1 == 1).collect();
        // The last 12 outcomes occur earlier too, so they are part of the period.
        let outcomes = String::from_iter(models::outcomes(&amounts, 411));
        assert!(outcomes[..411].contains(&outcomes[400..]), "{amounts:?}");
        let rules = format!("game: ending-partizan, rules: {{take: {amounts:?}}}");
        let text = format!("{{name: x, {rules}, stones: 400..411, expect: {{outcome: L}}}}");
        let passes = Scenario::parse(&text).unwrap()[0].check_with(&solver).status() == Status::Passed;
        assert_eq!(passes, outcomes.ends_with(&"L".repeat(12)), "{amounts:?}");
        passes
    };
    let percent = (1..2048).filter(ends_in_l).count() as f64 / 20.47;
    assert_eq!(percent.round(), 52.0, "{percent}");
}

#[test]
fn the_first_chances_of_two_lottery_games() {
    assert_eq!(
        values::<String>("lottery --lottery 1/2,0.5 --stones 1..5"),
        ["0", "1/2", "3/4", "3/8", "7/16"]
    );
    assert_eq!(
        values::<String>("lottery --lottery 2/3,1/3 --lottery 1/3,2/3 --stones 1..5"),
        ["0", "2/3", "7/9", "8/27", "44/81"]
    );
}

#[test]
fn a_lottery_of_odd_amounts_alternates_near_a_quarter_and_three_quarters() {
    let chances = values::<f64>("lottery --lottery 1/2,0,1/2 --stones 201..204 --approx");
    let millionths: Vec<f64> = chances.iter().map(|chance| (chance * 1e6).round()).collect();
    assert_eq!(millionths, [250_000.0, 750_000.0, 250_000.0, 750_000.0]);
}
