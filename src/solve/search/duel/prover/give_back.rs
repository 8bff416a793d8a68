//! Gives the loser spent cards back before a position is attempted, so that its lemma settles many.
//! By `giving_back_sound`, a loss with more cards is a loss with fewer.

use super::narrow::Narrow;
use super::network::View;
use super::proof::Proof;
use super::ranking::Ranked;
use crate::solve::search::tuning::{GIVE_BACK_LOSS, GIVE_BACK_ODDS, Technique};

impl Proof<'_, '_> {
    /// The mover with each card back, most harmless first, for as long as they still seem to lose.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn give_back(&mut self, duel: &Narrow, view: &View) -> Option<(Narrow, View)> {
        let odds = self.network.odds_of_loss(view, duel);
        let [least, at_first, each_turn] = GIVE_BACK_ODDS;
        if odds <= least || !self.worker.counters.tries(Technique::GivingBack) {
            return None;
        }
        let enough = (at_first + each_turn * duel.pile as f32 / self.top as f32)
            .min((odds - GIVE_BACK_LOSS).max(least));
        let with = |duel: &Narrow, card| Narrow { mine: duel.mine.with(card), ..*duel };
        let (mut stronger, mut seen) = (*duel, *view);
        let cards = Ranked::by(
            self.network.spent(duel),
            #[inline(always)]
            |card| self.network.odds_near(view, &with(duel, card)),
        );
        for (card, _) in cards.take_while(|&(_, odds)| odds > enough) {
            let next = with(&stronger, card);
            let next_seen = self.network.view_from(&seen, &next);
            if self.network.odds_of_loss(&next_seen, &next) > enough {
                (stronger, seen) = (next, next_seen);
            }
        }
        (stronger.mine.cards() != duel.mine.cards()).then_some((stronger, seen))
    }
}
