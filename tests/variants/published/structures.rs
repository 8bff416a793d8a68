//! Games on bags, lists, orders and graphs. The shortest plays are tested beside the rules, in `src/variant/games`.

use proptest::prelude::*;
use serde_json::Value;

use crate::variants::support::*;

#[test]
fn the_zeckendorf_game_is_lost_from_3_on() {
    assert_lost("zeckendorf --position 2..50", |n| n[0] > 2);
}

#[test]
fn nobody_wins_the_zeckendorf_game_of_3_or_4_players_from_5_on() {
    assert_values("zeckendorf --players 3..4 --position 5..30", |_| Value::from("nobody"));
}

#[test]
fn a_long_generalized_zeckendorf_game_is_won_exactly_when_c_is_even() {
    for c in 1..=3 {
        let game = format!("generalized-zeckendorf --c {c} --k 1..3 --position {}..{}", 22 * c, 30 * c + 10);
        assert_lost(&game, |_| c % 2 == 1);
    }
}

#[test]
fn nobody_wins_a_long_generalized_zeckendorf_game_of_many_players() {
    let many = |c| {
        format!("--c {c} --k 1..2 --players {}..{} --position {}..40", c + 2, c + 3, 3 * c * c + 6 * c + 3)
    };
    for rules in [many(1), many(2), "--c 1 --k 2 --players 3 --position 7..40".to_owned()] {
        assert_values(&format!("generalized-zeckendorf {rules}"), |_| Value::from("nobody"));
    }
}

#[test]
fn the_ordered_zeckendorf_game_is_lost_only_at_18() {
    assert_lost("ordered-zeckendorf --position 2..21", |n| n[0] == 18);
}

#[test]
fn no_rectangle_of_chomp_is_lost_but_the_corner_alone() {
    for (rows, columns) in (1..=7).flat_map(|rows| (1..=7).map(move |columns| (rows, columns))) {
        let wins = variant(&format!("chomp {} --winner", cube(rows, &columns.to_string())))["value"].take();
        assert_eq!(wins, rows * columns > 1, "{rows} by {columns}");
    }
}

#[test]
fn three_rows_of_chomp_have_exactly_one_winning_move() {
    for columns in 1..=25 {
        let moves = variant(&format!("chomp {}", cube(3, &columns.to_string())))["winning_moves"].take();
        assert_eq!(moves.as_array().unwrap().len(), 1, "{columns}: {moves}");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn zahlenschlacht_is_lost_for_even_n(half in 2..=7) {
        let game = format!("zahlenschlacht --d 2..{} --position {}", 4 * half - 1, 2 * half);
        assert_lost(&game, |_| true);
    }

    #[test]
    fn disjoint_chains_are_nim(lengths in [0..=5_u32, 0..=5, 0..=5]) {
        let starts = [0, lengths[0], lengths[0] + lengths[1]];
        let count: u32 = lengths.iter().sum();
        let order = (1..count).filter(|high| !starts.contains(high)).map(|high| format!("{}<{high}", high - 1));
        let game = format!("poset --order={} --position {count}", Vec::from_iter(order).join(","));
        prop_assert_eq!(variant(&game)["value"].take(), nim_sum(&lengths));
    }

    #[test]
    fn a_long_path_is_won_by_left_or_if_leaves_are_forbidden_by_right(count in 12..=18_u32) {
        let path = graph(count, |low, high| low + 1 == high);
        let outcome = |form| variant(&format!("vertex-edge {path} --form {form}"))["value"].take();
        prop_assert_eq!(["classic", "forbidden-leaf"].map(outcome), ["L", "R"]);
    }
}
