//! Winning moves, ranges of rules, and the forms in which they are printed.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::cardnim;
use crate::variants::command::transcripts;
use crate::variants::support::{cells, cube, seeded, variant};

#[test]
fn prints_moves_ranges_of_rules_tables_and_csv() {
    insta::assert_snapshot!(transcripts(
        0,
        &[
            "",
            "yama-nim --position 9,4 --json",
            "yama-nim --position 9,4 --winner",
            "subtraction --take 2,5,7 --stones 5..8 --winning-moves",
            "subtraction --take 1,2 --stones 3..4 --winning-moves --json",
            "subtraction --take 1,2 --stones 3..4 --format csv",
            "circular-nim --k 1..3 --position 1,2,3 --format csv",
            "cash --take 1,2 --cash 5..6,6 --stones 7..8",
            "cash --take 1,2 --cash 5-6,6 --stones 7 --json",
            "chomp --position 1..3,0..3 --format table",
            "single-delete-nim --position 1..3,2..3 --ascending --winning-moves",
            "zeckendorf --players 2..3 --position 2..3 --winning-moves",
            "ordered-zeckendorf --position 5",
            "scoring-nim --bonus -1..0 --position 2,3 --json",
            "scoring-nim --bonus -0.5 --position 1,0..1 --format csv",
            "subtraction-transfer --moves 1..2:0,1:-1 --position 3,0 --json",
            "vertex-edge --edges 0-1,1-2,2-3 --position 4",
            "lottery --lottery 1/3,2/3 --lottery 2/3,1/3 --position 2",
            "blocking-wythoff --k 2 --position 1,0..2 --winning-moves",
        ]
    ));
}

#[test]
fn a_range_of_rules_gives_what_each_run_does() {
    let all = variant("cash --take 1,3 --cash 2..5,3..4 --stones 4..9")["cells"].take();
    let rules = (2..=5).flat_map(|alice| (3..=4).map(move |bob| [alice, bob]));
    let each = rules.flat_map(|[alice, bob]| {
        let run = cells::<bool>(&format!("cash --take 1,3 --cash {alice},{bob} --position 4..9")).into_iter();
        run.map(move |(position, value)| json!({"rules": {"cash": [alice, bob]}, "position": position, "value": value}))
    });
    assert_eq!(all, Value::from_iter(each));
}

#[test]
fn csv_has_nothing_that_a_spreadsheet_takes_for_a_date_or_a_time() {
    // With two stones Alice draws both, and loses, or leaves the last to Bob.
    let lottery = cardnim("variant lottery --lottery 1/2,1/2 --stones 1..2 --format csv").stdout;
    assert_eq!(lottery, "stones,value,numerator,denominator\n1,0,0,1\n2,0.5,1,2\n");
    let transfer = cardnim("variant subtraction-transfer --moves 2:0 --position 2,0 --format csv").stdout;
    assert_eq!(transfer, "x,y,value,winning_moves\n2,0,1,'2:0\n");
}

#[test]
fn csv_has_the_cells_of_the_json() {
    let line = "slow-nim --k 1..2 --position 0..3,0..3,2 --winning-moves";
    let csv = cardnim(&format!("variant {line} --format csv")).stdout;
    let mut rows = csv::Reader::from_reader(csv.as_bytes());
    assert_eq!(rows.headers().unwrap(), vec!["k", "heap_0", "heap_1", "heap_2", "value", "winning_moves"]);
    let cells = rows.deserialize().map(|row| {
        let (k, position, value, moves): (u32, [u32; 3], u32, String) = row.unwrap();
        let moves = Vec::from_iter(moves.split_terminator(", "));
        json!({"rules": {"k": k}, "position": position, "value": value, "winning_moves": moves})
    });
    assert_eq!(Value::from_iter(cells), variant(line)["cells"]);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_winning_moves_of_nim_make_the_sum_0(heaps in [0..12_u32, 0..12, 0..12]) {
        let sum = heaps[0] ^ heaps[1] ^ heaps[2];
        let after = |heap: usize| std::array::from_fn(|other| heaps[other] ^ if other == heap { sum } else { 0 });
        let winning = (0..3).map(after).filter(|next| *next < heaps).map(|[a, b, c]| format!("to {a} {b} {c}"));
        let mut expected = Vec::from_iter(winning);
        expected.sort_by_key(|label| (label.len(), label.clone()));
        for flags in ["", "--winner --winning-moves"] {
            let line = format!("path-nim --k 1 --position {},{},{} {flags}", heaps[0], heaps[1], heaps[2]);
            prop_assert_eq!(variant(&line)["winning_moves"].take(), json!(expected));
        }
    }

    #[test]
    fn ascending_keeps_the_cells_that_ascend(count in 2..5_usize, least in 0..3) {
        let line = format!("slow-nim --k 2 {}", cube(count, &format!("{least}..5")));
        let mut all = cells::<u32>(&line);
        all.retain(|(position, _)| position.is_sorted());
        prop_assert_eq!(cells::<u32>(&format!("{line} --ascending")), all);
    }
}

#[test]
fn a_quick_win_is_found_among_more_states_than_fit() {
    let line = "triangular-wythoff --position 1000,1000 --memory 2M";
    assert_eq!(cardnim(&format!("variant {line}")).status, 3);
    assert_eq!(variant(&format!("{line} --winner"))["value"], true);
}
