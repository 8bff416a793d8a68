use super::MAX_PLAYERS;

/// A player's place in the turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seat(u8);

impl Seat {
    /// The seat whose turn comes first.
    pub const FIRST: Self = Self(0);
    pub(crate) const SECOND: Self = Self(1);

    /// The seat at `index`, counted from 0, or `None` beyond the eighth.
    pub fn new(index: usize) -> Option<Self> {
        (index < MAX_PLAYERS).then_some(Self(index as u8))
    }

    /// The place in the turn order, counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The other of two players.
    pub(crate) fn other(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Every seat of a game of `players`, in turn order.
    pub(crate) fn all(players: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..players.min(MAX_PLAYERS) as u8).map(Self)
    }

    /// Every seat of a game of `players`, in turn order from this one.
    pub(crate) fn onward(self, players: usize) -> impl Iterator<Item = Self> + Clone {
        Self::all(players).cycle().skip(self.index()).take(players)
    }
}

/// A set of players.
///
/// ```
/// use cardnim::{Seat, Team};
///
/// let team: Team = [0, 2].into_iter().filter_map(Seat::new).collect();
/// assert!(team.contains(Seat::FIRST));
/// assert_eq!(team.len(), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Team(u8);

impl Team {
    /// Whether `seat` is a member.
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// This team with `seat` added.
    #[must_use]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    /// The number of members.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the team has no member.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn is_within(self, larger: Self) -> bool {
        self.0 & !larger.0 == 0
    }

    /// The members, in turn order.
    pub fn seats(self) -> impl Iterator<Item = Seat> {
        Seat::all(MAX_PLAYERS).filter(move |&seat| self.contains(seat))
    }

    /// Everyone else, in a game of `players`.
    #[must_use]
    pub fn rest(self, players: usize) -> Self {
        Seat::all(players).filter(|&seat| !self.contains(seat)).collect()
    }
}

impl From<Seat> for Team {
    fn from(seat: Seat) -> Self {
        Self::default().with(seat)
    }
}

impl FromIterator<Seat> for Team {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::default(), Self::with)
    }
}
