//! Positions and their parts, through the library. The rules themselves are in `fixtures/rules/`.

use std::collections::BTreeSet;

use cardnim::{Card, Hand, IllegalMove, Pile, Position, Scenario, Seat, Team};
use proptest::prelude::*;

use crate::library::generators::{position, seeded, team_of};

fn card(value: u32) -> Card {
    Card::new(value).unwrap()
}

#[test]
fn each_rule_has_a_fixture() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/rules")).unwrap();
    let scenarios: Vec<Scenario> =
        folder.flat_map(|file| Scenario::read(file.unwrap().path()).unwrap()).collect();
    let tags: BTreeSet<&String> = scenarios.iter().flat_map(Scenario::tags).collect();
    let numbers = include_str!("../../spec/rules.md").lines().filter_map(|line| line.split_once(". **"));
    let rules: Vec<String> = numbers.map(|(number, _)| format!("rule-{number}")).collect();
    assert_eq!(rules.len(), 8);
    assert!(rules.iter().all(|rule| tags.contains(rule)), "{tags:?}");
}

#[test]
fn illegal_moves_are_refused() {
    let start: Position = "3 1,3 2".parse().unwrap();
    assert_eq!(start.play(card(2)), Err(IllegalMove::NotHeld(card(2))));
    assert_eq!(start.play(card(3)).unwrap().play(card(2)), Err(IllegalMove::GameOver));
}

#[test]
fn limits_are_inclusive() {
    assert_eq!(
        [0, 1, 1_000_000_000, 1_000_000_001].map(|value| Card::new(value).is_ok()),
        [false, true, true, false]
    );
    assert_eq!(
        [0, 1, 1_000_000_000, 1_000_000_001].map(|value| Pile::new(value).is_ok()),
        [false, true, true, false]
    );
    assert_eq!([1000, 1001].map(|cards| Hand::new(vec![card(1); cards]).is_ok()), [true, false]);
    let game = |players| Position::new(Pile::new(1).unwrap(), vec![Hand::default(); players]).is_ok();
    assert_eq!([1, 2, 8, 9].map(game), [false, true, true, false]);
    assert_eq!([7, 8].map(|index| Seat::new(index).map(Seat::index)), [Some(7), None]);
}

#[test]
fn no_game_starts_with_an_emptied_pile() {
    let end = "1 1 1".parse::<Position>().unwrap().play(card(1)).unwrap();
    assert!(Position::new(end.pile(), end.hands().to_vec()).is_err());
}

#[test]
fn taking_the_last_stone_puts_nobody_out() {
    let end = "2 2 1 1".parse::<Position>().unwrap().play(card(2)).unwrap();
    assert_eq!((end.winner(), end.out().is_empty()), (Some(Seat::FIRST), true));
}

#[test]
fn a_team_is_a_set_of_seats() {
    let team = team_of(0b0101);
    assert_eq!(team.with(Seat::FIRST), team);
    assert_eq!(team.rest(4).seats().map(Seat::index).collect::<Vec<_>>(), [1, 3]);
    assert_eq!((team.len(), team.is_empty(), Team::default().is_empty()), (2, false, true));
}

#[test]
fn a_later_position_prints_from_its_mover_without_those_who_are_out() {
    let start: Position = "9 1,10 2,4 3 1..3".parse().unwrap();
    assert_eq!(start.play(card(1)).unwrap().to_string(), "8 2,4 3 1..3 10");
    assert_eq!(format!("{:#}", start.play(card(10)).unwrap()), "9 2,4 3 1,2,3");
    assert_eq!(start.play(card(1)).unwrap().play(card(4)).unwrap().to_string(), "4 3 1..3 10 2");
    assert_eq!("5 9 2 3".parse::<Position>().unwrap().to_string(), "5 9 2 3");
    assert_eq!("2 3 4,2".parse::<Position>().unwrap().play(card(2)).map(|_| ()), Err(IllegalMove::GameOver));
    assert_eq!("2 2,3 4".parse::<Position>().unwrap().play(card(2)).unwrap().to_string(), "0 3 4");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_game_ends_with_one_winner_who_is_not_out(mut position in position(), mut choices in any::<u64>()) {
        while let Some(mover) = position.mover() {
            prop_assert!(position.winner().is_none() && !position.out().contains(mover));
            let moves: Vec<Card> = position.moves().collect();
            prop_assert!(moves[0].fits(position.pile()));
            position = position.play(moves[choices as usize % moves.len()])?;
            choices = choices.rotate_right(3);
        }
        prop_assert!(position.winner().is_some_and(|winner| !position.out().contains(winner)));
        prop_assert!(position.pile().get() == 0 || position.out().len() == position.hands().len() - 1);
    }
}
