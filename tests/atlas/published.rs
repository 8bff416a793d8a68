//! The maps in `atlas/`, and what `docs/atlas.md` says of them.

use std::sync::LazyLock;

use cardnim::{Engine, Hand, Seat, Solver};

use crate::atlas::{Desk, HEADER, Row, rows, winners};
use crate::common::{BINARY, cardnim};

const STONES: u32 = 500;
const CARDS: u32 = 200;

static MAP: LazyLock<Vec<Row>> = LazyLock::new(|| rows(&published("two-players.atlas")));

fn published(name: &str) -> String {
    let run = cardnim(&format!("atlas --merge atlas/{name}"));
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

fn cell(stones: u32, cards: u32) -> &'static Row {
    let row = &MAP[((stones - 1) * CARDS + cards - 1) as usize];
    assert_eq!((row.players, row.stones, row.cards), (2, stones, cards));
    row
}

fn first_wins(stones: u32, cards: u32) -> bool {
    let row = cell(stones, cards);
    assert_ne!(row.winner, "unknown", "{row:?}");
    row.winner == "1"
}

#[test]
fn the_map_is_as_whole_as_the_manual_says() {
    assert_eq!(MAP.len() as u32, STONES * CARDS);
    assert!(MAP.iter().all(|row| row.winner != "unknown"));
    let manual = include_str!("../../docs/atlas.md").replace(',', "");
    for (label, winner) in [("first player wins", "1"), ("second player wins", "2")] {
        let line = format!("| {label} | {} |", MAP.iter().filter(|row| row.winner == winner).count());
        assert!(manual.contains(&line), "docs/atlas.md lacks {line}");
    }
}

#[test]
fn a_sample_is_solved_again() {
    // One card settles a pile up to k, and the large piles of middling hands take too long for a test.
    let is_fair =
        |row: &&Row| row.stones > row.cards && (row.stones <= 260 || !(17..110).contains(&row.cards));
    let fair = Vec::from_iter(MAP.iter().filter(is_fair));
    let mut solver = Solver::new();
    for row in fastrand::Rng::with_seed(1).choose_multiple(fair, 1000) {
        row.confirm(&mut solver);
    }
}

#[test]
fn openings_that_defeat_plain_search_are_solved_again() {
    let mut solver = Solver::new();
    for (stones, cards) in [(244, 25), (264, 25), (265, 25), (287, 27), (291, 22), (299, 25), (350, 45)] {
        cell(stones, cards).confirm(&mut solver);
    }
}

#[test]
fn the_small_hands_agree_with_the_retrograde_engine() {
    for cards in 1..=11 {
        let hand: Hand = format!("1..{cards}").parse().unwrap();
        let table = Solver::new()
            .with_engine(Engine::Retrograde)
            .table(&[hand.clone(), hand], Seat::FIRST, 1..=STONES.into())
            .unwrap();
        let mapped = (1..=STONES).filter(|&stones| first_wins(stones, cards)).map(u64::from);
        assert!(mapped.eq(table.winning_piles().flatten()), "k = {cards}");
    }
}

#[test]
fn the_mirrors_hold_while_the_cards_last() {
    for k in 1..=CARDS {
        let families = (0..k).flat_map(|m| {
            [
                ((m + 1) * (k + 1), false),
                (m * (k + 1) + k, true),
                (m * (k + 2), false),
                (m * (k + 2) + 1, true),
            ]
        });
        for (stones, wins) in families.filter(|(stones, _)| (1..=STONES).contains(stones)) {
            assert_eq!(first_wins(stones, k), wins, "{stones} stones, k = {k}");
        }
    }
}

#[test]
fn the_first_bands_end_at_the_golden_ratio() {
    let phi = (1.0 + 5_f64.sqrt()) / 2.0;
    for k in 24..=CARDS {
        let edge = (phi * f64::from(k + 1)).ceil() as u32;
        let wins = (k + 1..=2 * k + 1).filter(|&stones| first_wins(stones, k));
        assert!(wins.eq([3, 7, 14, 15].map(|over| k + over).into_iter().chain(edge..=2 * k + 1)), "k = {k}");
    }
    for k in 64..=190 {
        let loss = (2 * k + 37..=STONES).find(|&stones| !first_wins(stones, k));
        assert_eq!(loss, Some((phi * phi * f64::from(k)).ceil() as u32), "k = {k}");
    }
}

#[test]
fn the_picture_holds_the_map() {
    assert!(published("two-players.svg") == published("two-players.atlas"));
}

#[test]
fn the_picture_for_three_players_is_solved_again() {
    let solved = Desk::new().ok("--stones 1..90 --cards 1..7 --players 3");
    assert_eq!(winners(&published("three-players.svg")), winners(&solved));
}

#[test]
fn answers_come_from_no_map_on_disk_or_in_the_binary() {
    let desk = Desk::new();
    desk.write("atlas/two-players.atlas", "cardnim atlas 1\n2 5 10: B\n");
    assert_eq!(desk.ok("--stones 10 --cards 5"), format!("{HEADER}2,10,5,1,4\n"));
    let row = include_str!("../../atlas/two-players.atlas").lines().nth(30).unwrap();
    assert!(!String::from_utf8_lossy(&std::fs::read(BINARY).unwrap()).contains(row));
}
