//! Games on bags, lists, orders and graphs.

use crate::variants::support::*;

#[test]
fn the_last_exceptions_of_the_generalized_zeckendorf_game() {
    for (c, lasts) in (1..).zip([[2, 6, 7], [18, 25, 26], [52, 62, 63]]) {
        let last = |k| {
            let game =
                format!("generalized-zeckendorf --c {c} --k {k} --position 1..{} --winner", 30 * c + 10);
            cells::<bool>(&game).into_iter().rfind(|(_, wins)| *wins != (c % 2 == 0)).unwrap().0[0]
        };
        assert_eq!([1, 2, 3].map(last), lasts, "c = {c}");
    }
}

#[test]
fn the_first_grundy_values_of_the_ordered_zeckendorf_game() {
    let values = in_order::<u32>("ordered-zeckendorf --position 1..18");
    assert_eq!(values, [0, 1, 2, 1, 4, 4, 5, 4, 6, 3, 6, 2, 4, 5, 5, 3, 3, 0]);
}

#[test]
fn zahlenschlacht_with_odd_n_follows_one_rule_up_to_15_and_not_at_17() {
    let rule = |n: u32, d: u32| 2 * d <= n + 1 || (n..=n + 2).contains(&d);
    let wins = |n: u32| in_order::<bool>(&format!("zahlenschlacht --d 2..{} --position {n}", 2 * n - 1));
    for n in (5..=15).step_by(2) {
        assert_eq!(wins(n), Vec::from_iter((2..2 * n).map(|d| rule(n, d))), "{n}");
    }
    assert_eq!((rule(17, 7), wins(17)[7 - 2]), (true, false));
}

#[test]
fn the_odd_n_that_lose_zahlenschlacht() {
    let expected: [&[u32]; 7] = [&[], &[], &[5], &[7], &[3, 7, 9], &[3, 9, 11, 17], &[3, 5, 9, 11, 13, 19]];
    for (d, expected) in (2..).zip(expected) {
        let lost = lost(&format!("zahlenschlacht --d {d} --position 3..33")).concat();
        assert_eq!(Vec::from_iter(lost.into_iter().filter(|n| n % 2 == 1)), expected, "d = {d}");
    }
}

#[test]
fn the_outcomes_of_paths_cycles_and_complete_graphs() {
    for (form, words) in [
        ("classic", ["PLNLLLLLLLLLL", "LLPLLLLLLL", "LLLL"]),
        ("forbidden-leaf", ["PPRNNNRRRNRRR", "NNPPPRRRPR", "NPLL"]),
        ("mutual", ["PPNNNLNLLLLLL", "NLPPPLPLLL", "NPLL"]),
    ] {
        let outcome = |graph: String| {
            variant(&format!("vertex-edge {graph} --form {form}"))["value"].to_string().remove(1)
        };
        let paths = (2..=14).map(|count| graph(count, |low, high| high - low == 1));
        let cycles = (3..=12).map(|count| graph(count, |low, high| [1, count - 1].contains(&(high - low))));
        let complete = (3..=6).map(|count| graph(count, |_, _| true));
        let found: [String; 3] =
            [paths.map(outcome).collect(), cycles.map(outcome).collect(), complete.map(outcome).collect()];
        assert_eq!(found, words, "{form}");
    }
}

#[test]
fn the_matrix_of_taking_1_to_3_has_the_values_of_that_game() {
    let rows = (1..=30_usize).map(|pile| "0".repeat(pile.saturating_sub(3)) + &"1".repeat(pile.min(3)));
    let game = format!("matrix-subtraction --matrix {} --position 0..30", Vec::from_iter(rows).join(","));
    assert_values(&game, |pile| pile[0] % 4);
}
