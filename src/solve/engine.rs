//! The engines, and which of them suits a position.

use std::fmt;

use super::{retrograde, search};
use crate::budget::Budget;
use crate::game::{Position, Team};

/// A way to solve positions. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever engine suits the position
    #[default]
    Auto,
    /// Plain minimax, for small positions
    Reference,
    /// Backward induction over all piles at once
    Retrograde,
    /// Proof search, for positions too large to tabulate
    Search,
}

/// The most work, in rough nanoseconds, that `check` gives an engine when another can take the question.
const AFFORDABLE_WORK: f64 = 1e9;

impl Engine {
    /// Every engine that does its own solving, which leaves out `Auto`.
    pub const ALL: &'static [Self] = &[Self::Reference, Self::Retrograde, Self::Search];

    /// The name that flags and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Reference => "reference",
            Self::Retrograde => "retrograde",
            Self::Search => "search",
        }
    }

    /// The engine that takes the question: this one, unless it is `Auto`.
    pub(super) fn resolve(self, position: &Position, team: Team, budget: &Budget) -> Self {
        match self {
            Self::Auto if is_tiny(position, team, budget) => Self::Retrograde,
            Self::Auto => Self::Search,
            chosen => chosen,
        }
    }

    /// Whether `questions` about positions like this one are cheap enough to ask as a cross-check.
    /// It depends on sizes and the memory budget, never on a clock, so that `check` uses the same engines on every run.
    pub(crate) fn can_afford(self, position: &Position, questions: u64, budget: &Budget) -> bool {
        const NANOSECONDS_A_LINE: f64 = 100.0;
        let work = match self {
            Self::Auto => return true,
            Self::Reference => Some(lines_of_play(position) * NANOSECONDS_A_LINE),
            Self::Retrograde => retrograde::cost(position, position.mover().into_iter().collect(), budget),
            Self::Search => Some(search::work(position, position.mover().into_iter().collect())),
        };
        work.is_some_and(|work| work * questions as f64 <= AFFORDABLE_WORK)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Whether a table, which gives every winning move at once, costs next to nothing.
fn is_tiny(position: &Position, team: Team, budget: &Budget) -> bool {
    const NANOSECONDS: f64 = 2e5;
    // With more cards, working out what a table would cost can take longer than the search.
    const CARDS: usize = 24;
    position.still_in().map(|seat| position.hand(seat).len()).sum::<usize>() <= CARDS
        && retrograde::cost(position, team, budget).is_some_and(|work| work <= NANOSECONDS)
}

/// About the most lines of play there can be: the choices at each turn of the longest game, multiplied.
fn lines_of_play(position: &Position) -> f64 {
    let hands: Vec<_> = position.still_in().map(|seat| position.hand(seat)).collect();
    let values: Vec<usize> = hands.iter().map(|hand| hand.distinct().count()).collect();
    let rounds = hands.iter().map(|hand| hand.len()).max().unwrap_or(0);
    let (mut lines, mut stones) = (1.0, position.pile().get());
    for round in 0..rounds {
        for (hand, &values) in hands.iter().zip(&values) {
            if let Some(smallest) = hand.cards().get(round).filter(|card| card.get() <= stones) {
                lines *= values.min(hand.len() - round) as f64;
                stones -= smallest.get();
            }
        }
    }
    lines
}
