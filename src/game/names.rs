//! What the players are called.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

use super::{InputError, MAX_PLAYERS, Seat, Team};
use crate::text::{self, counted, printable, quoted};

/// By seat.
pub const DEFAULTS: [&str; MAX_PLAYERS] =
    ["Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi"];

/// The winner of a position that no player can win alone. No player may have this name.
pub(crate) const NOBODY: &str = "nobody";

/// One distinct name for each seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Names(Vec<String>);

impl Names {
    pub(crate) fn standard(players: usize) -> Self {
        Self(DEFAULTS.iter().take(players).map(|&name| name.to_owned()).collect())
    }

    /// `None` is that seat's default.
    pub(crate) fn given(given: &[Option<&str>], players: usize) -> Result<Self, InputError> {
        if given.len() != players {
            return Err(InputError::new(format!("{} for {players} hands", counted(given.len(), "name"))));
        }
        let mut names = Self::default();
        given.iter().try_for_each(|&name| names.push(name))?;
        Ok(names)
    }

    /// Names the next seat, by default if `name` is `None`.
    pub(crate) fn push(&mut self, name: Option<&str>) -> Result<(), InputError> {
        let default = DEFAULTS.get(self.0.len()).ok_or_else(|| InputError::new("more names than seats"))?;
        let given = name.unwrap_or(default).trim();
        if given.is_empty() {
            return Err(InputError::new("a player's name is blank"));
        }
        if same(given, NOBODY) {
            return Err(InputError::new("`nobody` is reserved, and cannot name a player"));
        }
        if self.find(given).is_some() {
            let origin = if name.is_none() { ", which is this seat's default name" } else { "" };
            return Err(InputError::new(format!("two players are named {}{origin}", quoted(given))));
        }
        self.0.push(given.to_owned());
        Ok(())
    }

    /// The names as another kind of text must spell them.
    pub(crate) fn map(&self, spell: impl Fn(&str) -> String) -> Self {
        Self(self.0.iter().map(|name| spell(name)).collect())
    }

    /// The name as it was given, for JSON and YAML.
    pub(crate) fn raw(&self, seat: Seat) -> &str {
        &self.0[seat.index()]
    }

    /// The name, safe to print.
    pub(crate) fn of(&self, seat: Seat) -> String {
        printable(self.raw(seat))
    }

    pub(crate) fn of_winner(&self, winner: Option<Seat>) -> String {
        winner.map_or_else(|| NOBODY.to_owned(), |seat| self.of(seat))
    }

    /// "Alice, Bob and Carol".
    pub(crate) fn of_team(&self, team: Team) -> String {
        if team.is_empty() {
            return NOBODY.to_owned();
        }
        text::list(team.seats().map(|seat| self.of(seat)), "and")
    }

    pub(crate) fn find(&self, name: &str) -> Option<Seat> {
        self.0.iter().position(|known| same(known, name.trim())).and_then(Seat::new)
    }

    pub(crate) fn seat(&self, name: &str) -> Result<Seat, InputError> {
        self.find(name).ok_or_else(|| {
            let everyone = self.of_team(Team::default().rest(self.0.len()));
            InputError::new(format!("no player is named {}: the players are {everyone}", quoted(name.trim())))
        })
    }

    /// A player's seat, or `None` for `nobody`.
    pub(crate) fn winner(&self, name: &str) -> Result<Option<Seat>, InputError> {
        if same(name.trim(), NOBODY) { Ok(None) } else { self.seat(name).map(Some) }
    }

    pub(crate) fn team<'a>(&self, members: impl IntoIterator<Item = &'a str>) -> Result<Team, InputError> {
        members.into_iter().try_fold(Team::default(), |team, name| match self.seat(name)? {
            seat if team.contains(seat) => Err(InputError::new(format!("{} is listed twice", self.of(seat)))),
            seat => Ok(team.with(seat)),
        })
    }
}

/// Unicode's compatibility caseless match, so that neither case nor normal form tells names apart.
fn same(left: &str, right: &str) -> bool {
    if left.is_ascii() && right.is_ascii() {
        return left.eq_ignore_ascii_case(right);
    }
    left.nfd().compatibility_caseless_match(right.nfd())
}
