//! `generate`.

use cardnim::{Position, Seat};

use crate::common::{Folder, cardnim};
use crate::judge::assert_says;

#[test]
fn the_scenarios_are_varied_and_pass_check() {
    let text = cardnim("generate --count 60 --seed 3").stdout;
    let folder = Folder::new();
    let json = folder.write("cases.yaml", &text).cardnim("check cases.yaml --json").json();
    assert_eq!((&json["ok"], &json["passed"]), (&true.into(), &60.into()));
    for part in
        ["openings", "midgames", "any", "multiplayer", "winner: Alice", "winner: Bob", "winner: nobody"]
    {
        assert_says(&text, part);
    }
}

#[test]
fn the_seed_decides_everything() {
    let generated = |seed: u32| cardnim(&format!("generate --count 20 --seed {seed}")).stdout;
    assert_eq!(generated(1), generated(1));
    assert_ne!(generated(1), generated(2));
}

#[test]
fn a_suite_narrows_the_kinds() {
    let text = cardnim("generate --count 9 --suite midgames").stdout;
    assert_eq!(text.matches("midgames").count(), 9);
    assert_eq!(cardnim("generate --count 0").status, 2);
}

/// The first player's turns until a forced win, by plain minimax. `None` if there is none.
fn turns(position: &Position) -> Option<u32> {
    let after = position.moves().map(|card| turns(&position.play(card).unwrap()));
    match position.mover() {
        None => (position.winner() == Some(Seat::FIRST)).then_some(0),
        Some(Seat::FIRST) => after.flatten().min().map(|turns| turns + 1),
        Some(_) => after.collect::<Option<Vec<_>>>()?.into_iter().max(),
    }
}

#[test]
fn puzzles_have_one_key_and_the_length_asked_for() {
    for (options, lengths, is_unique) in [
        ("--unique --turns 2..3", 2..=3, true),
        ("--turns 1", 1..=1, false),
        ("--turns 4", 4..=4, false),
        ("--unique", 1..=6, true),
    ] {
        let text =
            cardnim(&format!("generate --count 12 --seed 5 --suite midgames,any,multiplayer {options}"))
                .stdout;
        let positions = Vec::from_iter(
            text.lines().filter_map(|line| line.strip_prefix("name: ")?.parse::<Position>().ok()),
        );
        assert_eq!(positions.len(), 12, "{options}");
        for position in positions {
            assert!(lengths.contains(&turns(&position).unwrap()), "{options}: {position}");
            let keys = position.moves().filter(|&card| turns(&position.play(card).unwrap()).is_some());
            assert!(!is_unique || keys.count() == 1, "{position}");
        }
    }
    let run = cardnim("generate --suite midgames --turns 9..12");
    assert!(run.status == 2 && run.stderr.contains("only 0 different"), "{}", run.transcript());
}
