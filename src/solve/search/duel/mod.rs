//! The search for two players, with hands of any kind. [`paths`] picks how they are held.
//!
//! A position is decided by the first of these that applies: the [`endgame`] search for small piles, a
//! [`mirror`] law, the largest-first [`line`], or its moves one by one in the order of the [`guide`]. The last two
//! are quick when the mover loses. [`far`] chooses between them, and deals with a mover who is likely to win.
//! On short hands, all that takes turns with a [`plain`] search.

/// Returns from the caller with a winning card, or with an interruption.
macro_rules! found {
    ($search:expr) => {
        if let Some(card) = $search? {
            return Ok(Some(card));
        }
    };
}

mod bits;
mod endgame;
mod family;
mod far;
mod gap;
mod guide;
mod hand;
mod help;
mod line;
mod memo;
mod mirror;
mod paths;
mod plain;
mod share;
mod spacing;
mod state;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod trail;
mod trust;

use bits::Bits;
use guide::Guide;
use memo::Endgames;
pub(super) use paths::{Deal, Duels};
use spacing::Spacing;
use state::Duel;
use trail::Trail;
use trust::Lines;

use super::cache::{Cache, Note};
use super::crew::{Crew, Found, Stopped};
use super::threshold::threshold;
use crate::budget::{Budget, deeper};

/// The log-odds that the caller's expectation is worth, beside the guide's.
const TRUST: f32 = 1.0;
/// Near the end, the guide picks only this many moves. If they all lose, so most likely do the rest.
const GUIDED_MOVES: u32 = 2;
/// Cheaper positions are not worth a place in the table.
const STEPS_WORTH_A_NOTE: u64 = threshold(4, 2);

/// What the search has learnt about hands that are held in one way.
struct Caches {
    positions: Cache,
    families: Cache,
    parts: Cache,
}

impl Caches {
    /// Together they stay within `part` of the memory budget.
    fn new(budget: &Budget, part: f64) -> Self {
        let [positions, families, parts] = [0.5, 0.375, 0.125].map(|share| Cache::new(budget, part * share));
        Self { positions, families, parts }
    }

    fn bytes(&self) -> usize {
        self.positions.bytes() + self.families.bytes() + self.parts.bytes()
    }
}

/// What a part of the search came to, if it was not stopped.
enum Attempt {
    /// With the mover's winning card, or none.
    Decided(Option<u32>),
    Open,
}

impl Attempt {
    fn card(self) -> Option<u32> {
        match self {
            Self::Decided(found) => found,
            Self::Open => unreachable!("only a part that may be put off is left open"),
        }
    }
}

/// What the caller expects for the mover.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Win,
    /// A win by leaving the line. Many upsets lead to the same one, so it is always worth looking up.
    Departure,
    Loss,
}

struct Searcher<'a, S, const N: usize, const P: usize> {
    tables: &'a Caches,
    crew: Crew<'a>,
    guide: Guide<S, N, P>,
    endgames: Endgames,
    lines: Lines,
    trail: Trail<N, P>,
    /// The step at which the innermost allowance runs out.
    allowance: u64,
    /// The stones of a card that only a quarter of the values exceed.
    large: u32,
    /// Whether a few cards stand far above that. A pile that one round can clear may then last for many.
    is_lopsided: bool,
}

impl<'a, S: Spacing, const N: usize, const P: usize> Searcher<'a, S, N, P> {
    fn new(start: &Duel<S, N, P>, tables: &'a Caches, crew: Crew<'a>) -> Self {
        let values = start.mine.cards() | start.theirs.cards();
        let large =
            values.descending().nth(values.len() as usize / 4).map_or(1, |card| start.mine.stones(card));
        Self {
            tables,
            crew,
            guide: Guide::new(start, large),
            endgames: Endgames::default(),
            lines: Lines::new(start),
            trail: Trail::default(),
            allowance: u64::MAX,
            large,
            is_lopsided: start.round() / 3 > large,
        }
    }

    /// The mover's winning card. Cards outside `moves` are known to lose.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn decide(&mut self, duel: &Duel<S, N, P>, moves: Bits<N>, expected: Expected) -> Found {
        if duel.long_moves().is_empty()
            && (!self.is_plain(duel) || self.is_small(duel.pile))
            && let Attempt::Decided(found) = self.try_endgame(duel, moves)?
        {
            self.guide.learn(duel, found.is_some());
            return Ok(found);
        }
        deeper(|| decide_long(self, duel, moves, expected))
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn decide_long(&mut self, duel: &Duel<S, N, P>, moves: Bits<N>, expected: Expected) -> Found {
        if let Some(card) = duel.mine.card_of(duel.pile) {
            return Ok(Some(card));
        }
        self.crew.step()?;
        let (duel, start) = (&duel.trimmed(), self.crew.meter.steps);
        let is_plain = self.is_plain(duel);
        if is_plain {
            self.check_allowance()?;
        }
        // Trimming may have emptied a hand.
        let is_far = !is_plain && duel.pile / 2 >= duel.round() && !duel.long_moves().is_empty();
        let trust = if expected == Expected::Loss { -TRUST } else { TRUST };
        let odds = if is_plain { 0.0 } else { self.guide.odds(duel) + trust };
        // A near win is cheaper to find again than to look up.
        let is_kept = is_far || odds < TRUST || expected == Expected::Departure;
        let key = duel.key(duel.pile);
        let note = is_kept.then(|| self.tables.positions.get(key.words())).flatten();
        if let Some(found) = note.and_then(Note::decision) {
            return Ok(found);
        }
        let found = if is_far {
            self.decide_far(duel, moves & gap::open_moves(duel), odds > 0.0, note)?
        } else if !is_plain && odds <= 0.0 && duel.pile / 3 > duel.mine.top() && mirror::is_mirrored(duel) {
            // With fewer rounds to go, looking for a mirror costs more than it saves.
            None
        } else if is_plain {
            self.try_moves(duel, moves & gap::hopeful_moves(duel), 0, Expected::Win)?
        } else if odds <= 0.0 {
            self.try_moves(duel, moves & gap::open_moves(duel), GUIDED_MOVES, Expected::Win)?
        } else {
            // The moves that lead straight to an endgame are the cheapest to try.
            let (moves, long_moves) = (moves & gap::open_moves(duel), duel.long_moves());
            match self.try_endgame(duel, moves & !long_moves)? {
                Attempt::Decided(Some(card)) => Some(card),
                Attempt::Decided(None) => {
                    self.try_moves(duel, moves & long_moves, GUIDED_MOVES, Expected::Loss)?
                }
                Attempt::Open => self.try_moves(duel, moves, GUIDED_MOVES, Expected::Loss)?,
            }
        };
        let steps = self.crew.meter.steps - start;
        if !is_far && steps >= STEPS_WORTH_A_NOTE && (is_kept || found.is_none()) {
            self.tables.positions.put(key.words(), Note::decided(found), steps);
        }
        if !is_plain {
            self.guide.learn(duel, found.is_some());
        }
        Ok(found)
    }

    /// It is left open if it is too long to be searched as an endgame.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn try_endgame(&mut self, duel: &Duel<S, N, P>, moves: Bits<N>) -> Result<Attempt, Stopped> {
        match self.win_endgame(duel, moves) {
            Err(Stopped) if !self.crew.is_over => Ok(Attempt::Open),
            found => found.map(Attempt::Decided),
        }
    }

    /// Whether to try the cards largest first and no other way, which makes the most positions meet. That is best
    /// in a lopsided deal while its outsize cards matter.
    #[inline(always)]
    fn is_plain(&self, duel: &Duel<S, N, P>) -> bool {
        self.is_lopsided && duel.round() / 3 > self.large
    }

    /// Whether a pile makes a short endgame even without any outsize cards.
    #[inline(always)]
    fn is_small(&self, pile: u32) -> bool {
        pile <= self.large + self.large / 2
    }

    /// The first of `moves` that wins. The guide picks the first `guided` of them, and the rest go largest first.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn try_moves(&mut self, duel: &Duel<S, N, P>, mut moves: Bits<N>, guided: u32, next: Expected) -> Found {
        for tried in 0..moves.len() {
            let card = if tried < guided { self.guide.best(duel, moves) } else { moves.highest() };
            moves = moves ^ Bits::only(card);
            if self.decide(&duel.after(card), Bits::ALL, next)?.is_none() {
                return Ok(Some(card));
            }
        }
        Ok(None)
    }

    /// What `search` finds, unless it gives up or uses up `allowance` first.
    fn within(
        &mut self,
        allowance: u64,
        search: impl FnOnce(&mut Self) -> Found,
    ) -> Result<Attempt, Stopped> {
        let outer = self.allowance;
        self.allowance = outer.min(self.crew.meter.steps.saturating_add(allowance));
        let found = search(self);
        self.allowance = outer;
        let is_stopped_outside =
            self.crew.is_over || self.trail.is_outdated() || self.crew.meter.steps > outer;
        match found {
            Err(Stopped) if is_stopped_outside => Err(Stopped),
            found => Ok(found.map_or(Attempt::Open, Attempt::Decided)),
        }
    }

    /// A line with no upset never asks: it is a proof, and is worth finishing whatever its length.
    fn check_allowance(&mut self) -> Result<(), Stopped> {
        if self.crew.meter.steps > self.allowance { Err(Stopped) } else { self.review_trail() }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn decide_long<S: Spacing, const N: usize, const P: usize>(
    searcher: &mut Searcher<'_, S, N, P>,
    duel: &Duel<S, N, P>,
    moves: Bits<N>,
    expected: Expected,
) -> Found {
    searcher.decide_long(duel, moves, expected)
}
