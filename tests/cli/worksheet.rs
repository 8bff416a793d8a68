//! `explain` as JSON, and on a scenario file.

use cardnim::{Card, Position};
use serde_json::Value;

use crate::common::{Folder, cardnim};

/// Replays `node` by the rules. Every game in it must be won by `winners`, and no defence left out.
fn replay(node: &Value, mut position: Position, winners: &Value) {
    let name =
        |seat: Option<cardnim::Seat>| Value::from(seat.map(|seat| ["Alice", "Bob", "Carol"][seat.index()]));
    let card = |play: &Value| Card::new(play["card"].as_u64().unwrap() as u32).unwrap();
    for play in node["moves"].as_array().unwrap() {
        assert_eq!(play["player"], name(position.mover()));
        position = position.play(card(play)).unwrap();
        assert_eq!(play["stones_left"], position.pile().get());
    }
    assert_eq!([&node["mover"], &node["winner"]], [&name(position.mover()), &name(position.winner())]);
    let defences = node["defences"].as_array().unwrap();
    let (mut expected, overdraws): (Vec<Card>, Vec<Card>) =
        position.moves().partition(|card| card.fits(position.pile()));
    expected.extend(overdraws.first());
    assert_eq!(Vec::from_iter(defences.iter().map(|defence| card(&defence["moves"][0]))), expected);
    assert!(!position.is_over() || winners.as_array().unwrap().contains(&node["winner"]));
    defences.iter().for_each(|defence| replay(defence, position.clone(), winners));
}

#[test]
fn the_tree_answers_every_defence() {
    for (position, winner, strategies) in [
        ("10 1..5 1..5", "Alice".into(), 1),
        ("10 1..4 1..4", "Bob".into(), 1),
        ("6 1..3 1..3 1..3", Value::Null, 3),
    ] {
        let json = cardnim(&format!("explain {position} --json --depth 9")).json();
        assert_eq!((&json["winner"], json["strategies"].as_array().unwrap().len()), (&winner, strategies));
        for strategy in json["strategies"].as_array().unwrap() {
            assert_eq!(strategy["complete"], true);
            replay(&strategy["tree"], position.parse().unwrap(), &strategy["winners"]);
        }
    }
    let json = cardnim("explain 10 1..5 1..5 --json --depth 1 --team Bob").json();
    assert_eq!([&json["team_wins"], &json["strategies"][0]["complete"]], [false, false]);
}

const PUZZLES: &str = "name: warm-up\nposition: 5 1..3 1..3\nsource: a book\nexpect: {winner: Bob}\n---
name: '<b>*x*</b> [y](z) #'\nstones: 10\nplayers: [{name: '- A_', cards: 1..5}, {name: '1. <B>', cards: 1..5}]
expect: {after: [4, 2], wins_with: 2}\n---
name: a team\nposition: 3 1 1 1\nexpect: {team: [Alice, Bob], team_wins: false}\n";

#[test]
fn a_worksheet_has_the_puzzles_first_and_keeps_names_as_text() {
    let folder = Folder::new();
    insta::assert_snapshot!(
        folder.write("a.yaml", PUZZLES).cardnim("explain a.yaml --format markdown").stdout
    );
    let json = folder.cardnim("explain a.yaml --json").json();
    assert_eq!([&json["puzzles"][0]["name"], &json["puzzles"][1]["winner"]], ["warm-up", "- A_"]);
    assert!(folder.cardnim("explain a.yaml").stdout.contains("\n== a team\n3 stones."));
}

#[test]
fn a_file_that_makes_no_worksheet_is_refused_with_the_place() {
    let folder = Folder::new();
    folder.write("many.yaml", "{name: n, position: 1..2000 1..99 1..99, expect: {over: false}}");
    folder.write("huge.yaml", "\n{name: n, position: 5000 1..200 1..200, expect: {over: false}}");
    folder.write("other.yaml", "{name: n, game: yama-nim, position: [1, 2], expect: {value: 0}}");
    for (words, status, cause) in [
        ("many.yaml", 2, "limit of 1,000"),
        ("huge.yaml --timeout 0.01", 3, "huge.yaml:2: gave up"),
        ("other.yaml", 2, "other.yaml:1: this scenario is about the yama-nim game"),
        ("other.yaml --after 1", 2, "go with a position"),
        ("missing.yaml", 2, "missing.yaml: cannot be read"),
        ("10", 2, "a position is"),
    ] {
        let run = folder.cardnim(&format!("explain {words} --format markdown"));
        assert!(
            run.status == status && run.stderr.contains(cause) && run.stdout.is_empty(),
            "{}",
            run.transcript()
        );
    }
}
