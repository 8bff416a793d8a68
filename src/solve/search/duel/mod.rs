//! The tuned path: two players, no repeats, and cards up to 1,023.
//!
//! A position is decided by the first of these that applies: the [`endgame`] search for small piles, a
//! [`mirror`] law, or the largest-first [`line`]. The line is quick when the mover loses and can be slow when
//! they win, so where a win is likely, the lines after each move compete with growing allowances.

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
mod gap;
mod line;
mod mirror;
mod state;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use bits::{Bits, Held};
use state::Duel;

use super::cache::{Cache, Note};
use super::crew::{Crew, Found, Stopped};
use super::threshold::threshold;
use crate::budget::{Budget, deeper};

/// The steps allowed to the most promising move in the first round.
const FIRST_ALLOWANCE: u64 = threshold(1 << 21, 1 << 5);
/// Each round multiplies the allowances by two to this power.
const GROWTH: u32 = 2;
/// The move with `n` larger ones still open gets `1 / (1 + n * SHARE)` of the allowance.
const SHARE: u64 = 64;

pub(super) struct Caches {
    positions: Cache,
    families: Cache,
}

impl Caches {
    /// Together they stay within `part` of the memory budget.
    pub(super) fn new(budget: &Budget, part: f64) -> Self {
        Self { positions: Cache::new(budget, part / 2.0), families: Cache::new(budget, part / 2.0) }
    }

    pub(super) fn bytes(&self) -> usize {
        self.positions.bytes() + self.families.bytes()
    }
}

/// A search for one width of hand: the pile, the mover's cards and the opponent's.
pub(super) type Path = fn(u32, &[u32], &[u32], &Caches, Crew<'_>) -> Found;

/// Each path, after the number that its cards must stay below.
pub(super) const PATHS: [(u32, Path); 4] =
    [(64, search::<1>), (128, search::<2>), (256, search::<4>), (1024, search::<16>)];

/// What a part of the search came to, if it was not stopped.
enum Attempt {
    /// With the mover's winning card, or none.
    Decided(Option<u32>),
    Open,
}

/// The pile is below the sum of all cards, or else exhaustion would have settled it.
fn search<const N: usize>(pile: u32, mine: &[u32], theirs: &[u32], tables: &Caches, crew: Crew<'_>) -> Found {
    let [mine, theirs] = [mine, theirs].map(|cards| Held::<N>::new(cards.iter().copied()));
    let mut searcher = Searcher { tables, crew, table_from: 0, allowance: u64::MAX };
    searcher.find_win(Duel { pile, mine, theirs }, mine.cards)
}

struct Searcher<'a, const N: usize> {
    tables: &'a Caches,
    crew: Crew<'a>,
    /// The step from which the present endgame uses the table.
    table_from: u64,
    /// The step at which the innermost allowance runs out.
    allowance: u64,
}

/// How a position that is no endgame is to be decided, given the moves that are left and the rounds of
/// allowances that it has had.
type Method<'a, const N: usize> = fn(&mut Searcher<'a, N>, Duel<N>, Bits<N>, &mut u32) -> Found;

impl<'a, const N: usize> Searcher<'a, N> {
    /// Decides a position that the mover is likely to win. Cards outside `moves` are known to lose.
    fn find_win(&mut self, duel: Duel<N>, moves: Bits<N>) -> Found {
        self.decide(duel, moves, Self::compete)
    }

    /// Decides a position that the mover is likely to lose.
    fn find_loss(&mut self, duel: Duel<N>) -> Found {
        self.decide(duel, duel.mine.cards, |searcher, duel, _, rounds| {
            let is_resumed = *rounds > 0;
            *rounds = (*rounds).max(1);
            searcher.follow_line(duel, is_resumed)
        })
    }

    fn decide(&mut self, duel: Duel<N>, moves: Bits<N>, method: Method<'a, N>) -> Found {
        if duel.mine.cards.has(duel.pile) {
            return Ok(Some(duel.pile));
        }
        let long_moves = moves & duel.long_moves();
        if long_moves.is_empty() {
            return self.win_by_endgame(duel, moves);
        }
        self.crew.step()?;
        let start = self.crew.meter.steps;
        let mut rounds = match self.recall(duel, duel.tag()) {
            Some(Note::Won(card)) => return Ok(Some(card)),
            Some(Note::Lost) => return Ok(None),
            Some(Note::Open(rounds)) => rounds,
            Some(Note::Busy) | None => match self.first_look(duel, moves ^ long_moves)? {
                Attempt::Decided(decided) => {
                    self.remember(duel, duel.tag(), Note::decided(decided), start);
                    return Ok(decided);
                }
                Attempt::Open => 0,
            },
        };
        let found = deeper(|| method(self, duel, long_moves, &mut rounds));
        let note = found.as_ref().map_or(Note::Open(rounds), |&card| Note::decided(card));
        self.remember(duel, duel.tag(), note, start);
        found
    }

    /// The result, if one of `short_moves` wins or a mirror law decides the position or one of its moves.
    fn first_look(&mut self, duel: Duel<N>, short_moves: Bits<N>) -> Result<Attempt, Stopped> {
        if let Some(card) = self.win_by_endgame(duel, short_moves)? {
            return Ok(Attempt::Decided(Some(card)));
        }
        // With fewer rounds to go, looking for a mirror costs more than it saves.
        if duel.pile <= 3 * duel.mine.top() {
            return Ok(Attempt::Open);
        }
        if mirror::is_mirrored(duel) {
            return Ok(Attempt::Decided(None));
        }
        let mirroring = duel.mine.cards.descending().find(|&card| mirror::is_mirrored(duel.after(card)));
        Ok(mirroring.map_or(Attempt::Open, |card| Attempt::Decided(Some(card))))
    }

    fn win_by_endgame(&mut self, duel: Duel<N>, moves: Bits<N>) -> Found {
        if !moves.is_empty() {
            for card in (moves & gap::hopeful_moves(duel)).descending() {
                if !self.wins_endgame(duel.after(card))? {
                    return Ok(Some(card));
                }
            }
        }
        Ok(None)
    }

    /// Gives each move, and the mover's own line, an allowance in turn, and larger ones until one decides.
    /// So a wrong move that is costly to refute cannot hide a right one that is cheap to prove.
    fn compete(&mut self, duel: Duel<N>, mut moves: Bits<N>, rounds: &mut u32) -> Found {
        loop {
            let allowance = FIRST_ALLOWANCE << (*rounds * GROWTH).min(40);
            let (mut still_open, first) = (0, moves.highest());
            for card in moves.descending() {
                self.check_allowance()?;
                match self.within(allowance / (1 + still_open * SHARE), |s| s.find_loss(duel.after(card)))? {
                    Attempt::Decided(None) => return Ok(Some(card)),
                    Attempt::Decided(Some(_)) => moves = moves ^ Bits::only(card),
                    Attempt::Open => still_open += 1,
                }
                if moves.is_empty() {
                    return Ok(None);
                }
                // The line refutes all the other moves at once, if they lose.
                if card == first
                    && let Attempt::Decided(decided) =
                        self.within(allowance, |s| s.follow_line(duel, *rounds > 0))?
                {
                    return Ok(decided);
                }
            }
            *rounds += 1;
        }
    }

    /// What `search` finds, unless it uses up `allowance` first.
    fn within(
        &mut self,
        allowance: u64,
        search: impl FnOnce(&mut Self) -> Found,
    ) -> Result<Attempt, Stopped> {
        let outer = self.allowance;
        self.allowance = outer.min(self.crew.meter.steps.saturating_add(allowance));
        let found = search(self);
        self.allowance = outer;
        match found {
            Err(Stopped) if self.crew.is_over || self.crew.meter.steps > outer => Err(Stopped),
            found => Ok(found.map_or(Attempt::Open, Attempt::Decided)),
        }
    }

    /// Only upsets and moves ask. A line with no upset is a proof, and is worth finishing whatever its length.
    fn check_allowance(&self) -> Result<(), Stopped> {
        if self.crew.meter.steps > self.allowance { Err(Stopped) } else { Ok(()) }
    }

    fn recall(&self, duel: Duel<N>, tag: u64) -> Option<Note> {
        self.tables.positions.get(&duel.key(tag).as_flattened()[..=2 * N])
    }

    /// `start` is the step at which the work began.
    fn remember(&self, duel: Duel<N>, tag: u64, note: Note, start: u64) {
        self.tables.positions.put(
            &duel.key(tag).as_flattened()[..=2 * N],
            note,
            self.crew.meter.steps - start,
        );
    }
}
