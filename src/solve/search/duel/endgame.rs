//! Plain depth-first search, for piles that one round can clear. Most of the engine's time is spent here.

use super::Searcher;
use super::bits::Bits;
use super::gap::hopeful_moves;
use super::state::Duel;
use crate::budget::deeper;
use crate::solve::search::cache::Note;
use crate::solve::search::crew::{Found, Stopped};
use crate::solve::search::threshold::threshold;

/// Nearly every endgame takes fewer steps, and is cheaper to search again than to look up. The others, as
/// when one large card sits among many small ones, need the table.
const STEPS_WITHOUT_TABLE: u64 = threshold(1000, 20);

impl<const N: usize> Searcher<'_, N> {
    /// Whether the mover wins. Right for any pile, but quick only for small ones.
    #[inline(always)]
    pub(super) fn wins_endgame(&mut self, duel: Duel<N>) -> Result<bool, Stopped> {
        if duel.mine.cards.has(duel.pile) {
            return Ok(true);
        }
        self.crew.step()?;
        self.table_from = self.crew.meter.steps + STEPS_WITHOUT_TABLE;
        Ok(winning_card(self, &duel)?.is_some())
    }

    #[cold]
    fn winning_card_by_table(&mut self, duel: Duel<N>) -> Found {
        self.crew.step()?;
        let start = self.crew.meter.steps;
        match self.recall(duel, duel.tag()) {
            Some(Note::Won(card)) => return Ok(Some(card)),
            Some(Note::Lost) => return Ok(None),
            _ => {}
        }
        let found = deeper(|| winning_card(self, &duel))?;
        self.remember(duel, duel.tag(), Note::decided(found), start);
        Ok(found)
    }
}

/// A winning card for a mover who does not hold the pile.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn winning_card<const N: usize>(searcher: &mut Searcher<'_, N>, duel: &Duel<N>) -> Found {
    // Nested, so that the recursion does not ask again which processor this is.
    #[multiversion::inherit_target]
    fn among<const N: usize>(searcher: &mut Searcher<'_, N>, duel: &Duel<N>, mut moves: Bits<N>) -> Found {
        'moves: while let Some(card) = moves.pop_highest() {
            let next = duel.after(card);
            let mut replies = hopeful_moves(next);
            while let Some(reply) = replies.pop_highest() {
                searcher.crew.meter.steps += 1;
                let later = next.after(reply);
                let moves = hopeful_moves(later);
                if moves.is_empty() {
                    continue 'moves;
                }
                let found = match searcher.crew.meter.steps < searcher.table_from {
                    // Wide hands have large frames and long endgames.
                    true if N > 2 => deeper(|| among(searcher, &later, moves))?,
                    true => among(searcher, &later, moves)?,
                    false => searcher.winning_card_by_table(later)?,
                };
                if found.is_none() {
                    continue 'moves;
                }
            }
            return Ok(Some(card));
        }
        Ok(None)
    }

    among(searcher, duel, hopeful_moves(*duel))
}
