//! A period is reported as soon as the values leave no doubt, and never before.

use proptest::prelude::*;
use serde_json::json;

use crate::variants::models;
use crate::variants::support::{amounts, period, seeded, take, values, variant};

/// A window of `width` values first comes again once the preperiod and one period are past.
fn is_reported_on_time<T: PartialEq>(game: &str, model: &[T], width: usize) {
    let (preperiod, length) = models::period(model);
    let enough = preperiod + length + width - 1;
    assert_eq!(period(&format!("{game} --stones 0..{}", enough - 1)), None, "{game}");
    for stones in [format!("0..{enough}"), format!("{}", enough + 57)] {
        assert_eq!(period(&format!("{game} --stones {stones}")), Some((preperiod, length)), "{game}");
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn subtraction_and_ending_partizan(amounts in amounts(1)) {
        let (game, width) = (format!("subtraction {}", take(&amounts)), amounts[amounts.len() - 1]);
        is_reported_on_time(&game, &models::grundy(&amounts, 2000), width);
        is_reported_on_time(&format!("{game} --misere"), &models::misere(&amounts, 2000), width);
        let amounts: Vec<usize> = amounts.iter().map(|amount| amount + 1).collect();
        let game = format!("ending-partizan {}", take(&amounts));
        is_reported_on_time(&game, &models::outcomes(&amounts, 2000), width + 1);
    }

    #[test]
    fn a_far_pile_has_the_value_and_the_moves_of_a_near_one(amounts in amounts(1), first in 2000..999_999_999_999_999_900_u64) {
        let (game, model) = (format!("subtraction {} --stones {first}..{}", take(&amounts), first + 99), models::grundy(&amounts, 2000));
        let (_, length) = models::period(&model);
        let value = |pile: u64| model[1000 + ((pile - 1000) % length as u64) as usize];
        let piles = first..first + 100;
        let moves = piles.clone().map(|pile| {
            Vec::from_iter(amounts.iter().filter(|&&amount| value(pile - amount as u64) == 0).map(usize::to_string))
        });
        let printed = variant(&format!("{game} --winning-moves"));
        prop_assert_eq!(&printed["values"], &json!(Vec::from_iter(piles.clone().map(value))));
        prop_assert_eq!(&printed["winning_moves"], &json!(Vec::from_iter(moves)));
        prop_assert_eq!(values::<bool>(&format!("{game} --winner")), Vec::from_iter(piles.map(|pile| value(pile) > 0)));
    }

    #[test]
    fn cash(amounts in amounts(1), alice in 1..20_usize, bob in 0..20_usize, first in 0..12_usize) {
        let (game, all) = (format!("cash {} --cash {alice},{bob}", take(&amounts)), alice + bob);
        let truth = models::period(&models::cash(&amounts, [alice, bob], 100));
        prop_assert_eq!(period(&format!("{game} --stones 0..{}", all - 1)), None);
        prop_assert_eq!(period(&format!("{game} --stones 0..{all}")), Some(truth));
        let in_sight = first <= 1 || first <= truth.0;
        prop_assert_eq!(period(&format!("{game} --stones {first}..60")), in_sight.then_some(truth));
    }
}

#[test]
fn values_that_only_seem_to_repeat_have_no_period() {
    assert_eq!(period("subtraction --take 1,1000 --stones 0..999"), None);
    assert_eq!(period("subtraction --take 1,1000 --stones 0..2000"), Some((0, 1001)));
    assert_eq!(period("cash --take 1,2 --cash 900,900 --stones 0..300"), None);
    // In floating point these are soon constant.
    assert_eq!(period("lottery --lottery 1/2,1/2 --stones 0..500 --approx"), None);
    assert_eq!(period("lottery --lottery 1/2,1/2 --stones 0..500"), None);
    assert_eq!(period("random-player --stones 0..100"), None);
}

#[test]
fn exact_chances_can_have_a_period() {
    assert_eq!(period("lottery --lottery 1,0 --lottery 0,1 --stones 1..9"), Some((0, 3)));
}

#[test]
fn each_game_with_a_period_answers_the_largest_pile() {
    for (game, value) in [
        ("subtraction --take 1..6 --misere", json!(false)),
        ("subtraction --take 1,2 --engine reference", json!(1)),
        ("ending-partizan --take 2,3", json!("L")),
        ("cash --take 1,2 --cash 6,5", json!(true)),
        ("lottery --lottery 1,0 --lottery 0,1", json!("0")),
    ] {
        assert_eq!(variant(&format!("{game} --position {}", 10_u64.pow(18)))["value"], value, "{game}");
    }
}
