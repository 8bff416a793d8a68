//! Games of several heaps. Each result is held at every position of a grid.

use dashu_int::ops::Abs;
use dashu_ratio::RBig;
use proptest::prelude::*;

use crate::variants::support::*;

#[test]
fn yama_nim_is_one_more_than_the_smaller_heap_unless_the_heaps_are_within_one() {
    for game in [
        "yama-nim --position 0..60,0..60",
        "yama-nim --position 0..7,0..7 --engine reference",
        "digraph-yama-nim --edges 0-1,1-0 --position 0..30,0..30",
    ] {
        assert_values(
            game,
            |heaps| if heaps[0].abs_diff(heaps[1]) <= 1 { 0 } else { heaps[0].min(heaps[1]) + 1 },
        );
    }
}

#[test]
fn digraph_yama_nim_without_arcs_is_nim() {
    assert_values(&format!("digraph-yama-nim --edges= {}", cube(3, "0..7")), nim_sum);
}

/// A ring is lost exactly when some rotation or reflection of it `fits`.
fn assert_ring<const N: usize>(k: usize, most: u32, fits: impl Fn([u32; N]) -> bool) {
    assert_lost(&format!("circular-nim --k {k} {}", cube(N, &format!("0..{most}"))), |heaps| {
        let read = |start: usize, step: usize| std::array::from_fn(|place| heaps[(start + place * step) % N]);
        (0..N).any(|start| fits(read(start, 1)) || fits(read(start, N - 1)))
    });
}

#[test]
fn the_lost_rings() {
    assert_ring(2, 4, |[a, b, c]| a == b && b == c);
    assert_ring(3, 4, |[a, b, c, d]| [a; 3] == [b, c, d]);
    assert_ring(4, 4, |[a, b, c, d, e]| [a; 4] == [b, c, d, e]);
    assert_ring(2, 5, |[a, b, c, d, e]| b == e && a >= b.max(c).max(d) && a + b == c + d);
    assert_ring(3, 5, |[a, b, c, d, e]| a == 0 && b == e && b == c + d);
    let is_balanced = |[a, b, c, d, e, f]: [u32; 6]| a + b == d + e && b + c == e + f;
    assert_ring(3, 4, is_balanced);
    assert_ring(4, 4, |ring| {
        is_balanced(ring) && ring.iter().min() == Some(&ring[0]) && ring[0] ^ ring[2] == ring[4]
    });
    assert_ring(6, 2, |[zero, x, a, b, e, c, d, y]| {
        zero == 0 && [y, a + b, c + d] == [x; 3] && e == x.min(a + d)
    });
}

#[test]
fn the_counts_of_lost_rings() {
    for (heaps, k, range, count) in
        [(6, 2, "0..4", 515), (7, 3, "0..3", 466), (7, 4, "0..3", 214), (8, 3, "0..2", 321)]
    {
        assert_eq!(
            lost(&format!("circular-nim --k {k} {}", cube(heaps, range))).len(),
            count,
            "{heaps}, {k}"
        );
    }
}

#[test]
fn a_row_with_a_wide_reach_is_lost_when_a_gap_has_equal_sums_on_its_sides() {
    for (count, k) in (3..=6_usize).flat_map(|count| (count.div_ceil(2)..=count).map(move |k| (count, k))) {
        assert_lost(&format!("path-nim --k {k} {}", cube(count, "0..4")), |heaps| {
            let sum = |part: &[u32]| part.iter().sum::<u32>();
            let is_gap = |start: usize| {
                sum(&heaps[start..start + k - 1]) == 0 && sum(&heaps[..start]) == sum(&heaps[start..])
            };
            sum(heaps) == 0 || (1..=count - k).any(is_gap)
        });
    }
}

#[test]
fn the_sets_of_a_ring_or_a_row_play_as_it_does() {
    for (game, sets) in [("circular-nim", "0-1,1-2,2-3,3-4,4-0"), ("path-nim", "0-1,1-2,2-3,3-4")] {
        let values = |rules: String| in_order::<u32>(&format!("{rules} {}", cube(5, "0..3")));
        assert_eq!(values(format!("set-nim --sets {sets}")), values(format!("{game} --k 2")));
    }
}

#[test]
fn josephus_nim_counts_those_who_leave_the_circle_later() {
    for (heaps, value) in cells::<usize>("josephus-nim --position 0..80,0..40") {
        let (mut circle, stays) = (std::collections::VecDeque::from_iter(1..=heaps[0] + 1), 2 * heaps[1] + 1);
        if circle.contains(&stays) {
            while circle.contains(&stays) {
                circle.rotate_left(1);
                circle.pop_front();
            }
            assert_eq!(value, circle.len(), "{heaps:?}");
        }
    }
}

#[test]
fn slow_nim_is_decided_by_parities_when_k_is_near_the_number_of_heaps() {
    for (count, k) in (1..=6).flat_map(|count| (1..=count).map(move |k| (count, k))) {
        let odd = |evens: usize| "e".repeat(evens) + &"o".repeat(count - evens);
        let also = match (count - k, count) {
            (0, _) => vec![],
            (1, _) => vec![odd(0)],
            (2, 4..) => vec![odd(1)],
            (3, 6) => ["eeoooo", "ooeeoo", "ooooee"].map(String::from).into(),
            _ => continue,
        };
        assert_lost(&format!("slow-nim --k {k} {} --ascending", cube(count, "0..8")), |heaps| {
            parities(heaps) == odd(count) || also.contains(&parities(heaps))
        });
    }
}

#[test]
fn parities_do_not_decide_slow_nim_with_2_of_6_or_4_of_7() {
    for (count, k) in [(6, 2), (7, 4)] {
        let cells = cells::<bool>(&format!("slow-nim --k {k} {} --ascending --winner", cube(count, "0..7")));
        let of =
            |wins| Vec::from_iter(cells.iter().filter(|cell| cell.1 == wins).map(|cell| parities(&cell.0)));
        let won = of(true);
        assert!(of(false).iter().any(|lost| won.contains(lost)), "{count}, {k}");
    }
}

#[test]
fn the_periods_of_a_transfer_game() {
    for (a, b) in (1..=10_usize).flat_map(|a| (1..=5).map(move |b| (a, b))) {
        let (columns, rows) = (4 * b * (a + 1), 4 * b);
        let game = format!(
            "subtraction-transfer --moves {a}:0,0:{b},1:-1 --position 0..{},0..{}",
            columns - 1,
            rows - 1
        );
        let values = in_order::<u32>(&game);
        let in_x = (1..).find(|period| values[period * rows..] == values[..values.len() - period * rows]);
        let in_y = (1..).find(|&period| values.chunks(rows).all(|row| row[period..] == row[..rows - period]));
        let is_short = [(1, 1), (2, 2), (6, 2), (10, 2), (4, 4)].contains(&(a, b));
        assert_eq!(
            [in_x, in_y],
            [Some(if is_short { 2 * b } else { 2 * b * (a + 1) }), Some(2 * b)],
            "{game}"
        );
    }
}

#[test]
fn single_delete_nim_up_to_5_heaps() {
    assert_values("single-delete-nim --position 1..64,1..64", |heaps| {
        ((heaps[0] - 1) | (heaps[1] - 1)).trailing_ones()
    });
    assert_lost(&format!("single-delete-nim {} --ascending", cube(3, "1..32")), |heaps| {
        heaps.iter().all(|size| size.trailing_zeros() == heaps[0].trailing_zeros())
    });
    for (heaps, range, count) in [(4, "1..32", 6_004), (5, "1..16", 1_607)] {
        assert_eq!(lost(&format!("single-delete-nim {} --ascending", cube(heaps, range))).len(), count);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn scoring_nim_with_two_heaps(halves in -24..=24_i32) {
        let bonus = RBig::from(halves) / RBig::from(2);
        let last = (RBig::ONE + &bonus).abs();
        for (heaps, lead) in cells::<String>(&format!("scoring-nim --bonus {bonus} --position 0..12,2..12 --ascending")) {
            let (x, y) = (RBig::from(heaps[1]), RBig::from(heaps[0]));
            let expected = match heaps[0] {
                0 => x - RBig::ONE + &last,
                1 => x - RBig::ONE + bonus.clone().abs(),
                _ if x == y => RBig::ONE - &last,
                _ => x - y + (RBig::ONE - &last).abs(),
            };
            prop_assert_eq!(score(&lead), expected, "{:?}", heaps);
        }
    }
}
