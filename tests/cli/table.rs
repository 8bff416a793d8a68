use serde_json::json;

use crate::cli::transcripts;
use crate::common::cardnim;

#[test]
fn json_lists_each_pile() {
    let table = |arguments: &str| cardnim(&format!("table {arguments} --json")).json();
    assert_eq!(table("1..3 1..3"), json!({"wins": [1, 2, 3, 6, 7, 11], "beyond": false}));
    assert_eq!(table("1..3 1..3 --stones 3..7"), json!({"wins": [3, 6, 7], "beyond": false}));
    assert_eq!(table("1..3 1..3 --stones 10..99 --team Bob"), json!({"wins": [10, 12], "beyond": true}));
    assert_eq!(table("- -"), json!({"wins": [], "beyond": false}));
    assert_eq!(table("1 1 1 --team Carol"), json!({"wins": [3], "beyond": true}));
}

#[test]
fn text_gives_runs_and_caps_the_list() {
    insta::assert_snapshot!(transcripts(&[
        "table 1..5 1..5",
        "table 1000000000,1000000000 1000000000",
        "table 1000000000,1000000000 1000000000 --json",
        "table 1..3 1..3 --stones 4..5",
        "table 1..5 1..5 --max-piles 3",
        "table 1..5",
        "table 1..5 1..5 --engine reference",
    ]));
}
