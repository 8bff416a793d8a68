//! Each of the five games, on both solvers, against its model.

use std::fmt::Debug;

use proptest::prelude::*;
use serde::de::DeserializeOwned;

use crate::variants::models;
use crate::variants::support::{amounts, fractions, lotteries, lottery_flags, seeded, take, values};

/// `model` is from pile 0. The naive solver goes as far as `naive_last`.
fn compare<T: DeserializeOwned + PartialEq + Debug>(game: &str, model: &[T], naive_last: usize) {
    let last = model.len() - 1;
    for (engine, first, last) in
        [("reference", 0, naive_last), ("retrograde", 0, last), ("auto", last / 2, last)]
    {
        let arguments = format!("{game} --stones {first}..{last} --engine {engine}");
        assert_eq!(values::<T>(&arguments), model[first..=last], "{arguments}");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn subtraction(amounts in amounts(1)) {
        let game = format!("subtraction {}", take(&amounts));
        compare(&game, &models::grundy(&amounts, 200), 15);
        compare(&format!("{game} --misere"), &models::misere(&amounts, 200), 18);
    }

    #[test]
    fn cash(amounts in amounts(1), alice in 0..35_usize, bob in 0..35_usize) {
        let game = format!("cash {} --cash {alice},{bob}", take(&amounts));
        compare(&game, &models::cash(&amounts, [alice, bob], 72), 22);
    }

    #[test]
    fn ending_partizan(amounts in amounts(2)) {
        compare(&format!("ending-partizan {}", take(&amounts)), &models::outcomes(&amounts, 200), 28);
    }

    #[test]
    fn lottery(lotteries in lotteries()) {
        let (game, model) = (format!("lottery {}", lottery_flags(&lotteries)), models::lottery(&lotteries, 40));
        compare(&game, &fractions(&model), 6);
        let rounded = values::<f64>(&format!("{game} --stones 0..40 --approx"));
        prop_assert_eq!(rounded.len(), model.len());
        for (rounded, exact) in rounded.iter().zip(&model) {
            prop_assert!((rounded - exact.to_f64().value()).abs() < 1e-13);
        }
    }
}

#[test]
fn random_player() {
    compare("random-player", &fractions(&models::random_player(60)), 16);
}
