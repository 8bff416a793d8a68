//! Snapshots of the answer and the explanation of each problem that the article works.

use crate::cli::transcripts;

fn worked(question: &str) -> String {
    transcripts(&[&format!("solve {question} --all-moves"), &format!("explain {question}")])
}

#[test]
fn five_stones() {
    insta::assert_snapshot!(worked("5 1..3 1..3"));
}

#[test]
fn ten_stones_five_cards() {
    insta::assert_snapshot!(worked("10 1..5 1..5"));
}

#[test]
fn ten_stones_four_cards() {
    insta::assert_snapshot!(worked("10 1..4 1..4"));
}

#[test]
fn two_stop_bob_in_every_order() {
    let orders = ["Bob,Alice,Carol", "Alice,Bob,Carol", "Alice,Carol,Bob"];
    let questions =
        orders.map(|order| worked(&format!("10 1..5 1..5 1..5 --names {order} --team Alice,Carol")));
    insta::assert_snapshot!(questions.concat());
}

#[test]
fn bob_last_with_three_stones() {
    insta::assert_snapshot!(worked("3 1 1 1 --names Alice,Carol,Bob"));
}
