//! quickcheck: what is written reads back, and hands behave as multisets.

use cardnim::{Card, Hand, Position, Scenario};
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};
use serde_json::json;

use crate::library::generators::{hand_of, position_of};

fn holds(property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(12, 2022))
        .tests(500)
        .min_tests_passed(300)
        .quickcheck(property);
}

/// Mostly small, so that runs and repeats occur.
#[derive(Clone, Debug)]
struct Cards(Vec<u32>);

impl Arbitrary for Cards {
    fn arbitrary(source: &mut Gen) -> Self {
        let largest = *source.choose(&[8, 8, 20, 1_000_000_000]).unwrap();
        Self(Vec::<u32>::arbitrary(source).into_iter().map(|card| card % largest + 1).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().filter(|cards| !cards.contains(&0)).map(Self))
    }
}

/// Text made of what YAML gives a meaning to.
#[derive(Clone, Debug)]
struct Awkward(String);

impl Arbitrary for Awkward {
    fn arbitrary(source: &mut Gen) -> Self {
        const PIECES: &[&str] = &[
            "No", "null", "~", "1", "007", "1..5", "a", "Zoë", "名", "😀", " ", "\t", "\n", "\r", "\n---\n",
            "...", "-", ":", ": ", " #", ",", "[", "]", "{", "}", "&", "*", "!", "|", ">", "'", "\"", "\\",
            "%", "@", "`", "?", "<<", "\u{1b}", "\u{85}", "\u{a0}", "\u{2028}", "\u{feff}", "\u{ffff}", "\0",
        ];
        Self((0..=usize::arbitrary(source) % 3).map(|_| *source.choose(PIECES).unwrap()).collect())
    }
}

#[test]
fn a_hand_reads_back_from_both_of_its_forms() {
    fn property(Cards(cards): Cards) -> bool {
        let hand = hand_of(&cards);
        hand.to_string().parse().as_ref() == Ok(&hand) && format!("{hand:#}").parse() == Ok(hand)
    }
    holds(property as fn(_) -> _);
}

#[test]
fn a_position_reads_back() {
    fn property(stones: u16, first: Cards, second: Cards, more: Vec<Cards>) -> bool {
        let hands: Vec<Vec<u32>> =
            [first, second].into_iter().chain(more).take(8).map(|cards| cards.0).collect();
        let position = position_of(u32::from(stones) % 30 + 1, &hands);
        position.to_string().parse::<Position>() == Ok(position)
    }
    holds(property as fn(_, _, _, _) -> _);
}

#[test]
fn the_three_ways_to_write_a_range_are_one_hand() {
    fn property(first: u8, more: u8) -> bool {
        let (first, last) = (u32::from(first) + 1, u32::from(first) + 1 + u32::from(more));
        let hand = hand_of(&(first..=last).collect::<Vec<_>>());
        ["..", "..=", "-"].iter().all(|dots| format!("{first}{dots}{last}").parse().as_ref() == Ok(&hand))
    }
    holds(property as fn(_, _) -> _);
}

#[test]
fn the_order_of_cards_does_not_matter() {
    fn property(Cards(left): Cards, Cards(right): Cards) -> bool {
        let hand = hand_of(&[&left[..], &right].concat());
        hand == hand_of(&[&right[..], &left].concat())
            && hand.cards().is_sorted()
            && hand.len() == left.len() + right.len()
            && hand.is_empty() == (left.is_empty() && right.is_empty())
            && hand.sum() == left.iter().chain(&right).map(|&card| u64::from(card)).sum::<u64>()
    }
    holds(property as fn(_, _) -> _);
}

#[test]
fn taking_a_card_out_undoes_putting_it_in() {
    fn property(Cards(cards): Cards, value: u8) -> bool {
        let value = u32::from(value) % 8 + 1;
        let (hand, card): (Hand, Card) = (hand_of(&cards), Card::new(value).unwrap());
        hand.contains(card) == cards.contains(&value)
            && hand.without(card).is_some() == cards.contains(&value)
            && hand_of(&[&cards[..], &[value]].concat()).without(card) == Some(hand)
    }
    holds(property as fn(_, _) -> _);
}

#[test]
fn a_scenario_reads_back_with_its_text_intact() {
    fn property(
        Awkward(title): Awkward,
        Awkward(player): Awkward,
        Awkward(tag): Awkward,
        cards: Cards,
    ) -> TestResult {
        if [&title, &player, &tag].iter().any(|text| text.trim().is_empty()) {
            return TestResult::discard();
        }
        let written = json!({
            "name": title, "description": tag, "tags": [tag], "stones": "3..5",
            "players": [{"name": player, "cards": [1, 1]}, {"cards": cards.0}],
            "expect": [
                {"team": [player], "team_wins": true, "winning_piles": ["3..5", 9], "winning_moves": [1]},
                {"after": [format!("{player}:1")], "winner": player, "mover": "nobody", "out": ["Bob"], "over": false, "stones_left": 0},
            ],
        });
        // JSON is YAML, once the characters that YAML forbids are escaped too.
        let escaped =
            |c: char| if c > '~' && c <= '\u{ffff}' { format!("\\u{:04x}", c as u32) } else { c.to_string() };
        let scenario =
            Scenario::parse(&written.to_string().chars().map(escaped).collect::<String>()).unwrap().remove(0);
        let yaml = scenario.to_string();
        let read_back = Scenario::parse(&yaml).unwrap_or_else(|error| panic!("{error}\n{yaml}"));
        let plain: serde_json::Value = serde_yaml::from_str(&yaml).unwrap();
        TestResult::from_bool(
            read_back.len() == 1
                && (read_back[0].name(), read_back[0].tags()) == (&title, &[tag][..])
                && read_back[0].to_string() == yaml
                && plain["players"][0]["name"] == player.trim()
                && plain["expect"][0].as_object().unwrap().len() == 4
                && plain["expect"][1].as_object().unwrap().len() == 6,
        )
    }
    holds(property as fn(_, _, _, _) -> _);
}
