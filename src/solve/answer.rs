//! What a solver returns.

use std::ops::RangeInclusive;

use super::Engine;
use crate::game::{Card, HouseRules, PileSet, Seat};

/// Who can force a win alone, and how the mover would.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The player who can force a win alone. With three or more players there may be none.
    pub winner: Option<Seat>,
    /// A card with which the mover forces a win, if there is one.
    pub winning_move: Option<Card>,
    /// The engine that answered.
    pub engine: Engine,
}

/// The piles at which a team can force a win with given hands.
#[derive(Clone, Debug, Eq, serde::Serialize)]
pub struct Table {
    #[serde(serialize_with = "each_pile")]
    pub(crate) wins: PileSet,
    /// `None` under `pass-on`, where those piles are not alike.
    pub(crate) beyond: Option<bool>,
    /// The piles that were looked at.
    #[serde(skip)]
    pub(crate) piles: RangeInclusive<u64>,
    #[serde(skip_serializing_if = "HouseRules::is_plain")]
    pub(crate) rules: HouseRules,
}

impl Table {
    /// The winning piles among those asked for, up to the sum of all cards, as ascending runs.
    pub fn winning_piles(&self) -> impl Iterator<Item = RangeInclusive<u64>> + '_ {
        self.wins.runs()
    }

    /// Whether the team can force a win at the piles above the sum of all cards, which are all alike.
    pub fn beyond(&self) -> bool {
        self.beyond == Some(true)
    }
}

/// Tables are equal when their answers are, whichever piles were asked for.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (&self.wins, self.beyond, self.rules) == (&other.wins, other.beyond, other.rules)
    }
}

fn each_pile<S: serde::Serializer>(piles: &PileSet, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(piles.runs().flatten())
}
