//! Families of endgames that differ in one number. Lines meet the same families again and again. One endgame
//! is cheaper to search than to look up, but one entry holds a whole family.

use super::Searcher;
use super::bits::Bits;
use super::state::Duel;
use crate::solve::search::cache::Note;
use crate::solve::search::crew::Stopped;
use crate::solve::search::threshold::threshold;

/// Cheaper families are not worth a place in the table.
const STEPS_WORTH_A_NOTE: u64 = threshold(16, 2);

impl<const N: usize> Searcher<'_, N> {
    /// Those of the opponent's `cards` whose absence alone lets the mover win an endgame that they lose.
    #[inline(always)]
    pub(super) fn fatal_cards(&mut self, duel: Duel<N>, cards: Bits<N>) -> Result<Bits<N>, Stopped> {
        // Trimming: a card above the pile makes no difference, to the result or to the key.
        let fitting = Bits::below(duel.pile + 1);
        let key = [(duel.mine.cards & fitting).0, (duel.theirs.cards & fitting).0, [duel.tag(); N]];
        self.won_members(key, cards & fitting, |card| Duel { theirs: duel.theirs.without(card), ..duel })
    }

    /// Those of `excesses` for which the mover wins if the pile is that much above their largest card.
    #[inline(always)]
    pub(super) fn won_excesses(&mut self, duel: Duel<N>, excesses: Bits<N>) -> Result<Bits<N>, Stopped> {
        // No pile is 0, so this key is no key of the other kind of family.
        self.won_members(duel.key(0), excesses, |excess| Duel { pile: duel.mine.top() + excess, ..duel })
    }

    #[inline(always)]
    fn won_members(
        &mut self,
        key: [[u64; N]; 3],
        asked: Bits<N>,
        member: impl Fn(u32) -> Duel<N>,
    ) -> Result<Bits<N>, Stopped> {
        if asked.is_empty() {
            return Ok(asked);
        }
        let (key, start) = (&key.as_flattened()[..=2 * N], self.crew.meter.steps);
        let mut details = [[0; N]; 2];
        self.tables.families.get_details(key, details.as_flattened_mut());
        let [known, mut won] = details.map(Bits);
        for number in (asked & !known).ascending() {
            if self.wins_endgame(member(number))? {
                won = won | Bits::only(number);
            }
        }
        let steps = self.crew.meter.steps - start;
        if steps >= STEPS_WORTH_A_NOTE {
            let details = [(known | asked).0, won.0];
            self.tables.families.put_details(key, details.as_flattened(), Note::Open(0), steps);
        }
        Ok(won & asked)
    }
}
