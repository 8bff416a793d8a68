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
    ]));
}

#[test]
fn every_engine_makes_the_same_table() {
    let table = |engine: &str| {
        cardnim(&format!("table 1..4 2..5,5 1,7 --team Bob,Carol --engine {engine} --json")).json()
    };
    assert!(table("retrograde")["wins"].as_array().unwrap().len() > 10);
    assert_eq!(["auto", "search", "reference"].map(table), ["retrograde"; 3].map(table));
}

#[test]
fn hands_too_long_to_tabulate_are_searched_or_else_refused() {
    let question = "table 1..30 1..31 --stones 1..120 --memory 64M --json";
    assert_eq!(cardnim(&format!("{question} --engine retrograde")).status, 3);
    let wins = cardnim(question).json()["wins"].clone();
    // The second player mirrors whole rounds of 31 stones, and of 32.
    assert!(
        [31, 32, 62, 64, 93, 96].iter().all(|pile| !wins.as_array().unwrap().contains(&json!(pile))),
        "{wins}"
    );
    assert_eq!(wins.as_array().unwrap()[..30], Vec::from_iter((1..=30).map(|pile| json!(pile))));
    let hopeless = cardnim("table 1..200 1..200");
    assert!(hopeless.status == 3 && hopeless.stderr.contains("of memory"), "{}", hopeless.transcript());
}
