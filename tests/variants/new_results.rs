//! The patterns of `docs/new-results.md`, on grids small enough for a test.

use crate::variants::support::*;

#[test]
fn slow_nim_with_4_of_7_heaps_is_decided_by_parities_and_the_three_smallest() {
    assert_lost(&format!("slow-nim --k 4 {} --ascending", cube(7, "0..11")), |heaps| {
        let excess = (heaps[0] + heaps[1]).saturating_sub(heaps[2]);
        match parities(heaps).as_str() {
            "eeeeeee" => true,
            "eeooooo" => excess % 4 != 1,
            "eoeoooo" | "oeeoooo" => excess % 4 == 1,
            "ooooooo" => excess % 4 == 3,
            _ => false,
        }
    });
}

#[test]
fn single_delete_nim_with_5_heaps_is_decided_by_three_or_more_odd_ones() {
    for (heaps, wins) in
        cells::<bool>(&format!("single-delete-nim {} --ascending --winner", cube(5, "1..18")))
    {
        let odd = parities(&heaps).matches('o').count();
        assert!(odd < 3 || wins == (odd < 5), "{heaps:?}");
    }
}

#[test]
fn factors_of_2_do_not_decide_single_delete_nim_with_5_heaps() {
    let is_lost = |size: &u32| {
        variant(&format!("single-delete-nim {} --winner", cube(5, &size.to_string())))["value"] == false
    };
    assert_eq!(Vec::from_iter((2..=16).step_by(2).filter(is_lost)), [10, 16]);
}

#[test]
fn the_page_has_the_odd_n_that_lose_zahlenschlacht() {
    let page = include_str!("../../docs/new-results.md").split("## Zahlenschlacht").nth(1).unwrap();
    for d in 4..=12 {
        let row = page.split(&format!("\n| {d} | ")).nth(1).unwrap().split(" |").next().unwrap();
        let listed = row.split(", ").map(|n| n.parse::<u32>().unwrap()).filter(|&n| n <= 31);
        let lost = lost(&format!("zahlenschlacht --d {d} --position 3..31")).concat();
        assert!(lost.into_iter().filter(|n| n % 2 == 1).eq(listed), "d = {d}");
    }
}
