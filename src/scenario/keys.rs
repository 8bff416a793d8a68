//! The keys of the format, for the reader and the schema alike.

use crate::variant::{About, Kind};

pub(super) const SCENARIO: &[&str] = &[
    "name",
    "stones",
    "players",
    "expect",
    "description",
    "source",
    "tags",
    "version",
    "game",
    "rules",
    "position",
];
pub(super) const PLAYER: &[&str] = &["name", "cards"];
/// Those that a `team` goes with.
pub(super) const OF_A_TEAM: [&str; 4] = ["team_wins", "winning_moves", "wins_with", "winning_piles"];

/// Those of a claim about Card Nim, or about a listed game.
pub(super) fn claim(about: Option<&About>) -> Vec<&'static str> {
    let (playing, own): (bool, &[&str]) = match about.map(|about| about.kinds[0]) {
        None => (
            true,
            &[
                "wins_with",
                "winning_piles",
                "after",
                "team",
                "team_wins",
                "over",
                "stones_left",
                "mover",
                "out",
            ],
        ),
        Some(Kind::Grundy) => (true, &["grundy", "values", "value"]),
        Some(Kind::Wins | Kind::Seat) => (true, &["values", "value"]),
        Some(Kind::Outcome) => (false, &["outcome", "values", "value"]),
        Some(Kind::Chance) => (false, &["chance", "values", "value"]),
        Some(Kind::Score) => (false, &["values", "value"]),
    };
    [if playing { &["winner", "winning_moves"][..] } else { &[] }, own].concat()
}
