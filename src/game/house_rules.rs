//! The amendments of `spec/rules.md`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Hand, InputError, MAX_CARDS};
use crate::text::{list, nearest, quoted};

/// Changes to the rules of the game. The default is none, which is the plain game.
///
/// They are read and printed as names joined by commas: `misere`, `pool`, `pass-on` and `no-overdraw`, or `none`.
///
/// ```
/// use cardnim::{Position, Seat, Solver};
///
/// let position = "11 1..5 1..5".parse::<Position>()?.under("misere".parse()?)?;
/// assert_eq!(position.to_string(), "11 1..5 1..5 under misere");
/// assert_eq!(Solver::new().winning_moves(&position, Seat::FIRST)?, ["4".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<&str>", try_from = "Vec<String>")]
pub struct HouseRules(u8);

/// Each rule's name and what it says, in the order of their bits, which the proved checker shares.
const RULES: [(&str, &str); 4] = [
    ("misere", "whoever takes the last stone loses"),
    ("pool", "the players share one set of cards, so a card that takes stones leaves every hand"),
    ("pass-on", "a card that takes stones goes to the next player's hand"),
    ("no-overdraw", "a card larger than the pile may not be played"),
];

impl HouseRules {
    pub(crate) const PLAIN: Self = Self(0);
    pub(crate) const MISERE: Self = Self(1);
    pub(crate) const POOL: Self = Self(2);
    pub(crate) const PASS_ON: Self = Self(4);
    pub(crate) const NO_OVERDRAW: Self = Self(8);
    pub(crate) const ALL: Self = Self(15);

    /// Whether there is no house rule.
    pub fn is_plain(&self) -> bool {
        *self == Self::PLAIN
    }

    pub(crate) fn has(self, rule: Self) -> bool {
        self.0 & rule.0 != 0
    }

    pub(crate) fn without(self, rule: Self) -> Self {
        Self(self.0 & !rule.0)
    }

    /// Whether a move changes no hand but the mover's.
    pub(crate) fn keep_hands_apart(self) -> bool {
        !self.has(Self::POOL) && !self.has(Self::PASS_ON)
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    fn each(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        (0..).zip(RULES).filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, rule)| rule)
    }

    pub(crate) fn names(self) -> Vec<&'static str> {
        self.each().map(|(name, _)| name).collect()
    }

    /// "House rule misere: whoever takes the last stone loses.", for each.
    pub(crate) fn sentences(self) -> Vec<String> {
        self.each().map(|(name, meaning)| format!("House rule {name}: {meaning}.")).collect()
    }

    /// What follows a position: " under misere", or nothing.
    pub(crate) fn suffix(self) -> String {
        self.after(" under ")
    }

    /// Their names after `lead`, or nothing for the plain game.
    pub(crate) fn after(self, lead: &str) -> String {
        if self.is_plain() { String::new() } else { format!("{lead}{self}") }
    }

    /// Gives a JSON `object` the key `rules`, unless the game is plain.
    pub(crate) fn name_in(self, object: &mut serde_json::Value) {
        if !self.is_plain() {
            object["rules"] = self.names().into();
        }
    }

    /// The rules of these names, in any order and case.
    pub(crate) fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Self, InputError> {
        let (known, mut rules) = (Self::ALL.names(), Self::PLAIN);
        for name in names.into_iter().map(str::trim) {
            let spelled = name.to_lowercase().replace('è', "e");
            let Some(bit) = known.iter().position(|known| *known == spelled) else {
                let hint = nearest(name, &known).map_or_else(
                    || format!("they are {}", list(&known, "and")),
                    |near| format!("did you mean `{near}`?"),
                );
                return Err(InputError::new(format!("{} is not a house rule: {hint}", quoted(name))));
            };
            rules.0 |= 1 << bit;
        }
        if rules.has(Self::POOL) && rules.has(Self::PASS_ON) {
            return Err(InputError::new(
                "`pool` and `pass-on` do not go together: a played card either leaves every hand, or goes to the next",
            ));
        }
        Ok(rules)
    }

    /// Fails unless a game can have so many players.
    pub(crate) fn check_players(self, players: usize) -> Result<(), InputError> {
        if self.has(Self::MISERE) && players > 2 {
            return Err(InputError::new(
                "`misere` is for two players: with more, the loss of one does not say who wins",
            ));
        }
        Ok(())
    }

    /// Fails unless a game can start with `hands`.
    pub(crate) fn check(self, hands: &[Hand]) -> Result<(), InputError> {
        self.check_players(hands.len())?;
        if self.has(Self::POOL)
            && let Some(other) = hands.iter().position(|hand| *hand != hands[0])
        {
            return Err(InputError::new(format!(
                "`pool` needs equal hands, since the players share one set of cards: hand {} differs from hand 1",
                other + 1
            )));
        }
        if self.has(Self::PASS_ON) && hands.iter().map(Hand::len).sum::<usize>() > MAX_CARDS {
            return Err(InputError::new(
                "under `pass-on` cards change hands, so the limit of 1,000 is for all the hands together",
            ));
        }
        Ok(())
    }
}

impl FromStr for HouseRules {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.trim() == "none" { Ok(Self::PLAIN) } else { Self::named(text.split(',')) }
    }
}

impl fmt::Display for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_plain() { f.write_str("none") } else { f.write_str(&self.names().join(",")) }
    }
}

impl From<HouseRules> for Vec<&str> {
    fn from(rules: HouseRules) -> Self {
        rules.names()
    }
}

impl TryFrom<Vec<String>> for HouseRules {
    type Error = InputError;

    fn try_from(names: Vec<String>) -> Result<Self, InputError> {
        Self::named(names.iter().map(String::as_str))
    }
}
