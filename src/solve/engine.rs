//! The engines, and which of them suits a position.

use std::borrow::Cow;

use derive_more::Display;

use super::{retrograde, search};
use crate::budget::{Budget, SolveError};
use crate::game::{Hand, HouseRules, Position};

/// A way to solve positions. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, Display)]
#[display("{}", self.name())]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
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
/// More than any table that `auto` chooses takes.
const TINY_TABLE_BYTES: f64 = 256e3;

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
    pub(super) fn resolve(self, position: &Position, budget: &Budget) -> Self {
        match self {
            Self::Auto if is_tiny(position, budget) => Self::Retrograde,
            Self::Auto => Self::Search,
            chosen => chosen,
        }
    }

    /// Fails unless it can solve every game of so many `players` under `rules`.
    pub(crate) fn check(self, rules: HouseRules, players: usize) -> Result<(), SolveError> {
        let has_a_table = rules.is_plain() || (players == 2 && !rules.has(HouseRules::PASS_ON));
        if self != Self::Retrograde || has_a_table { Ok(()) } else { Err(SolveError::Unsuited) }
    }

    /// What the engine is given in place of `position`. The reference engine takes no shortcut.
    pub(super) fn as_asked(self, position: &Position) -> Cow<'_, Position> {
        if self == Self::Reference { Cow::Borrowed(position) } else { position.simplified() }
    }

    /// Whether `questions` about positions like this one are cheap enough to ask as a cross-check.
    /// It depends on sizes and the memory budget, never on a clock, so that `check` uses the same engines on every run.
    pub(crate) fn can_afford(self, position: &Position, questions: u64, budget: &Budget) -> bool {
        const NANOSECONDS_A_LINE: f64 = 100.0;
        let position = &*self.as_asked(position);
        let work = match self {
            Self::Auto => return true,
            Self::Reference => Some(lines_of_play(position) * NANOSECONDS_A_LINE),
            Self::Retrograde => retrograde::cost(position, position.mover().into_iter().collect(), budget),
            // There is no estimate, and no other engine that could afford more.
            Self::Search if !position.rules().is_plain() => return true,
            Self::Search => Some(search::work(position, position.mover().into_iter().collect())),
        };
        work.is_some_and(|work| work * questions as f64 <= AFFORDABLE_WORK)
    }

    /// The engine for the many related questions of a proof. The search keeps what it learns, which suits them.
    pub(crate) fn as_adviser(self) -> Self {
        if self == Self::Auto { Self::Search } else { self }
    }
}

/// Whether a table, which gives every winning move at once, costs about as little as a search. It is judged at a
/// glance, since even an estimate of the table can take longer than the search.
fn is_tiny(position: &Position, budget: &Budget) -> bool {
    const CARDS: usize = 10;
    const STONES: u64 = 32;
    let hands = || position.still_in().map(|seat| position.hand(seat));
    position.rules().is_plain()
        && hands().count() <= 2
        && hands().map(Hand::len).sum::<usize>() <= CARDS
        // The search settles a pile that outlasts all the cards without a move.
        && u64::from(position.pile().get()) < Hand::total(hands()).min(STONES)
        && budget.check_memory(TINY_TABLE_BYTES).is_ok()
}

/// About the most lines of play there can be: the choices at each turn of the longest game, multiplied.
fn lines_of_play(position: &Position) -> f64 {
    let hands: Vec<_> = position.still_in().map(|seat| position.hand(seat)).collect();
    if position.rules().has(HouseRules::PASS_ON) {
        // A line is a way to cut the pile into parts, none below the lowest card.
        let cards = || hands.iter().flat_map(|hand| hand.cards());
        let (stones, lowest) = (f64::from(position.pile().get()), cards().min().map_or(1, |card| card.get()));
        return (cards().count() as f64).powf(stones / f64::from(lowest)).min(stones.exp2());
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn auto(position: &str, memory: u64) -> Engine {
        Engine::Auto
            .resolve(&position.parse().unwrap(), &Budget { memory: Some(memory), ..Budget::default() })
    }

    #[test]
    fn auto_takes_a_table_only_when_every_size_is_small() {
        for position in ["10 1..5 1..5", "31 7,900 1,1000000000"] {
            assert_eq!(auto(position, 1 << 20), Engine::Retrograde, "{position}");
            assert_eq!(auto(position, 1000), Engine::Search, "{position}");
        }
        let outlasting = ["12 1..3 1..3", "100000 1..3 1..3", "100000 1..3 1..3 1..3"];
        let large = ["10 1..6 1..5", "500 100,200,300 150,250,350", "5 1..3 1..3 1..3"];
        for position in outlasting.into_iter().chain(large) {
            assert_eq!(auto(position, 1 << 30), Engine::Search, "{position}");
        }
    }

    #[test]
    fn a_table_that_auto_takes_is_never_declined() {
        let (mut random, mut tables) = (fastrand::Rng::with_seed(3), 0);
        let budget = Budget { memory: Some(TINY_TABLE_BYTES as u64), ..Budget::default() };
        for _ in 0..3000 {
            let hand = |_| {
                let lowest = random.u32(1..12);
                format!(" {lowest}..{}", lowest + random.u32(..8))
            };
            let hands = String::from_iter((0..2).map(hand));
            let position: Position = format!("{}{hands}", random.u32(1..40)).parse().unwrap();
            if Engine::Auto.resolve(&position, &budget) == Engine::Retrograde {
                assert!(
                    retrograde::cost(&position, position.mover().into_iter().collect(), &budget).is_some(),
                    "{position}"
                );
                tables += 1;
            }
        }
        assert!(tables > 300, "{tables}");
    }
}
