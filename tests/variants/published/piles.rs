//! Games of one pile.

use dashu_int::IBig;
use dashu_ratio::RBig;
use proptest::prelude::*;

use crate::variants::support::{amounts, lottery_flags, period, seeded, take, values, word};

/// Lotteries over 1 to m, none certain of its amount, and among them some chance of every amount.
fn non_degenerate() -> impl Strategy<Value = Vec<Vec<u32>>> {
    let lotteries = |most: usize| prop::collection::vec(prop::collection::vec(0..5_u32, most), 1..=3);
    (2..=4_usize).prop_flat_map(lotteries).prop_filter("degenerate", |lotteries| {
        lotteries.iter().all(|weights| weights.iter().filter(|&&weight| weight > 0).count() > 1)
            && (0..lotteries[0].len()).all(|amount| lotteries.iter().any(|weights| weights[amount] > 0))
    })
}

#[test]
fn with_1_to_3_the_mover_loses_exactly_the_multiples_of_4_up_to_a_million() {
    let grundy = values::<u32>("subtraction --take 1,2,3 --stones 0..1000000");
    assert!(grundy.into_iter().eq((0..=1_000_000).map(|stones| stones % 4)));
}

#[test]
fn a_random_player_loses_with_a_chance_that_tends_to_1_over_e() {
    let chance = values::<f64>("random-player --stones 100000 --approx")[0];
    assert!((1.0 - chance - (-1.0_f64).exp()).abs() < 1e-12, "{chance}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn bachets_game_is_lost_exactly_at_1_modulo_m_plus_1(most in 1..40_u32) {
        let expected: Vec<bool> = (0..=300).map(|stones| stones % (most + 1) != 1).collect();
        prop_assert_eq!(values::<bool>(&format!("subtraction --take 1..{most} --misere --stones 0..300")), expected);
    }

    #[test]
    fn grundy_values_are_eventually_periodic(amounts in amounts(1)) {
        let game = format!("subtraction {}", take(&amounts));
        let (preperiod, period) = period(&format!("{game} --stones 0..500")).unwrap();
        let grundy = values::<u32>(&format!("{game} --stones {preperiod}..3000"));
        prop_assert_eq!(&grundy[period..], &grundy[..grundy.len() - period]);
    }

    #[test]
    fn the_poorer_player_sometimes_wins(most in 2..6_u32, alice in 8..20_u32, more in 1..10_u32) {
        // Only the piles that she could not pay for by herself.
        let (bob, first, last) = (alice + more, alice + 1, 2 * alice);
        let wins = values::<bool>(&format!("cash --take 1..{most} --cash {alice},{bob} --stones {first}..{last}"));
        prop_assert!(wins.contains(&true));
    }

    #[test]
    fn both_neighbours_of_an_r_pile_are_l(amounts in amounts(2)) {
        let outcomes = word(&format!("ending-partizan {} --stones 0..400", take(&amounts)));
        prop_assert!(outcomes.contains('R'));
        for (stones, _) in outcomes[..400].match_indices('R') {
            prop_assert_eq!(&outcomes[stones - 1..=stones + 1], "LRL");
        }
    }

    #[test]
    fn no_outcome_but_l_lasts_for_ever(amounts in amounts(2)) {
        let game = format!("ending-partizan {}", take(&amounts));
        let (preperiod, period) = period(&format!("{game} --stones 0..1000")).unwrap();
        let repeated = word(&format!("{game} --stones {preperiod}..{}", preperiod + period - 1));
        prop_assert!(repeated.contains('L'), "{}", repeated);
    }

    #[test]
    fn the_chance_tends_to_a_half_for_non_degenerate_lotteries(lotteries in non_degenerate()) {
        let chances = values::<f64>(&format!("lottery {} --stones 4990..5000 --approx", lottery_flags(&lotteries)));
        prop_assert!(chances.iter().all(|chance| (chance - 0.5).abs() < 1e-9), "{:?}", chances);
    }

    #[test]
    fn a_random_player_loses_with_the_chance_of_a_derangement(stones in 0..300_u32) {
        let (mut derangements, mut factorial) = (IBig::ONE, IBig::ONE);
        for size in 1..=stones {
            derangements = derangements * size + if size % 2 == 0 { 1 } else { -1 };
            factorial *= size;
        }
        let expected = RBig::ONE - RBig::from_parts_signed(derangements, factorial);
        prop_assert_eq!(values::<String>(&format!("random-player --stones {stones}")), [expected.to_string()]);
    }
}
