//! Games of several heaps. Each result is held at every position of a grid.

use std::collections::HashSet;

use dashu_ratio::RBig;
use proptest::prelude::*;

use crate::variants::support::*;

#[test]
fn triangular_wythoff_is_lost_at_consecutive_triangular_numbers() {
    assert_lost("triangular-wythoff --position 0..30,0..30", |heaps| {
        let (low, high) = (heaps[0].min(heaps[1]), heaps[0].max(heaps[1]));
        let gap = high - low;
        high == gap * (gap + 1) / 2
    });
}

#[test]
fn blocking_wythoff_with_up_to_two_bans() {
    let lower = |n: u32| (n + (5 * n * n).isqrt()) / 2;
    let pairs = |k, n| match k {
        1 => vec![[lower(n), lower(n) + n]],
        2 => vec![[n, 2 * n + 1], [2 * lower(n) + 2, 2 * lower(n) + 2 * n + 2]],
        _ => vec![[n, 2 * n + 1], [n, 2 * n + 2]],
    };
    for k in 1..=3 {
        let lost: HashSet<[u32; 2]> = (0..=100).flat_map(|n| pairs(k, n)).chain([[0, 0]]).collect();
        assert_lost(&format!("blocking-wythoff --k {k} --position 0..100,0..100"), |heaps| {
            lost.contains(&[heaps[0].min(heaps[1]), heaps[0].max(heaps[1])])
        });
    }
}

#[test]
fn a_ring_of_4_with_k_2_is_lost_when_opposite_heaps_are_equal() {
    assert_lost(&format!("circular-nim --k 2 {}", cube(4, "0..8")), |heaps| heaps[..2] == heaps[2..]);
}

#[test]
fn slow_nim_with_k_2_is_decided_by_parities_up_to_5_heaps() {
    for lost in [&["eeee", "eooo"][..], &["eeeee", "eeooo", "ooeeo", "ooooe"]] {
        let game = format!("slow-nim --k 2 {} --ascending", cube(lost[0].len(), "0..8"));
        assert_lost(&game, |heaps| lost.contains(&parities(heaps).as_str()));
    }
    assert_values(&format!("slow-nim --k 2 {} --ascending", cube(3, "0..20")), |heaps| {
        ["eee ooo", "eeo ooe", "eoo oee", "eoe oeo"]
            .iter()
            .position(|both| both.contains(&parities(heaps)))
            .unwrap()
    });
}

#[test]
fn exact_slow_nim_with_one_heap_to_spare_is_decided_by_one_rule() {
    for count in 3..=5 {
        assert_lost(
            &format!("slow-nim --exact --k {} {} --ascending", count - 1, cube(count, "0..12")),
            |heaps| {
                let (mut heaps, mut moves) = (heaps.to_vec(), 0);
                while heaps[1] > 0 {
                    let spared = heaps.iter().position(|size| size % 2 == 0).unwrap_or(count - 1);
                    (0..count).filter(|&heap| heap != spared).for_each(|heap| heaps[heap] -= 1);
                    heaps.sort_unstable();
                    moves += 1;
                }
                moves % 2 == 0
            },
        );
    }
}

#[test]
fn scoring_nim_with_an_extreme_bonus_is_nim_or_misere_nim_and_with_none_is_greedy() {
    let leads =
        |bonus: i32| cells::<String>(&format!("scoring-nim --bonus {bonus} --position 1..5,0..5,0..5"));
    for (heaps, lead) in leads(100) {
        assert_eq!(score(&lead) > RBig::ZERO, nim_sum(&heaps) != 0, "{heaps:?}");
    }
    for (heaps, lead) in leads(-100) {
        let are_all_small = heaps.iter().all(|&size| size <= 1);
        assert_eq!(score(&lead) > RBig::ZERO, (nim_sum(&heaps) != 0) != are_all_small, "{heaps:?}");
    }
    for (mut heaps, lead) in leads(0) {
        heaps.sort_unstable();
        assert_eq!(lead, (heaps[2] - heaps[1] + heaps[0]).to_string(), "{heaps:?}");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn two_more_heaps_of_1_change_no_score(bonus in -6..=6) {
        let game = format!("scoring-nim --bonus {bonus} --position 1..5,0..5,0..5");
        prop_assert_eq!(in_order::<String>(&format!("{game},1,1")), in_order::<String>(&game));
    }
}

#[test]
fn nim_has_the_exclusive_or_of_its_heaps() {
    assert_values(&format!("nim {}", cube(3, "0..9")), nim_sum);
}

#[test]
fn wythoffs_game_is_lost_along_the_golden_ratio() {
    assert_lost(&format!("wythoff {} --ascending", cube(2, "0..60")), |heaps| {
        let gap = heaps[1] - heaps[0];
        heaps[0] == (gap + (5 * gap * gap).isqrt()) / 2
    });
}
