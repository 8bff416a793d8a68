//! Families of endgames that differ in one number. Lines meet the same families again and again. One endgame
//! is cheaper to search than to look up, but one entry holds a whole family. Only dense hands have them.

use super::search::Searcher;
use super::spacing::Spacing;
use super::state::{Duel, Key};
use crate::solve::search::bits::Bits;
use crate::solve::search::cache::Entry;
use crate::solve::search::tuning::{FAMILY_STEPS_WORTH_STORING, Technique};
use crate::solve::search::worker::Stop;

impl<S: Spacing, const N: usize, const P: usize> Searcher<'_, S, N, P> {
    /// Those of the opponent's `cards` whose absence alone lets the mover win an endgame, with up to `more`
    /// stones more too.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn fatal_cards(
        &mut self,
        duel: &Duel<S, N, P>,
        more: u32,
        cards: Bits<N>,
    ) -> Result<Bits<N>, Stop> {
        // A card above the pile makes no difference, and a spare copy seldom does.
        let cards = cards & duel.theirs.below(duel.pile + more + 1) & !duel.theirs.repeated();
        let member = |card| Duel { theirs: duel.theirs.without(card), ..*duel };
        if S::IS_DENSE {
            return self.won_members(duel.trimmed().key(duel.pile), cards, member);
        }
        self.won_among(cards, more, member)
    }

    /// Those of `excesses` for which the mover wins if the pile is that much above their largest card.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn won_excesses(&mut self, duel: &Duel<S, N, P>, excesses: Bits<N>) -> Result<Bits<N>, Stop> {
        // No pile is 0, so this key is no key of the other kind of family.
        self.won_members(duel.key(0), excesses, |excess| Duel { pile: duel.mine.top() + excess, ..*duel })
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn won_members(
        &mut self,
        key: Key<N, P>,
        asked: Bits<N>,
        member: impl Fn(u32) -> Duel<S, N, P>,
    ) -> Result<Bits<N>, Stop> {
        if asked.is_empty() {
            return Ok(asked);
        }
        let (mut details, start) = ([[0; N]; 2], self.worker.meter.steps);
        let look_up = || self.tables.families.get_details(key.words(), details.as_flattened_mut());
        self.worker.counters.finds(Technique::FamilyCache, look_up);
        let [known, won] = details.map(Bits);
        let won = won | self.won_among(asked & !known, 0, member)?;
        let steps = self.worker.meter.steps - start;
        if self.worker.counters.is_on(Technique::FamilyCache) && steps >= FAMILY_STEPS_WORTH_STORING {
            let details = [(known | asked).0, won.0];
            self.tables.families.put_details(key.words(), details.as_flattened(), Entry::Open, steps);
        }
        Ok(won & asked)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn won_among(
        &mut self,
        asked: Bits<N>,
        more: u32,
        member: impl Fn(u32) -> Duel<S, N, P>,
    ) -> Result<Bits<N>, Stop> {
        let mut won = Bits::EMPTY;
        for number in asked.ascending() {
            if self.endgames.is_won_throughout(member(number), more, &mut self.worker)? {
                won = won | Bits::only(number);
            }
        }
        Ok(won)
    }
}
