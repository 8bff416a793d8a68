//! Chooses the winner's replies. Lemmas are shared only between positions in which the winner has the same hand, so
//! among the replies that seem to win, those already in use come first.

use super::narrow::{Cards, Narrow};
use super::network::View;
use super::proof::{Proof, or_else};
use super::ranking::{Ranked, Reuse};
use crate::solve::search::bits::Bits;
use crate::solve::search::tuning::{
    REPLIES_TRIED, REPLY_LAST_RESORT, REPLY_LEAST_ODDS, REPLY_SURE, REPLY_WEIGHTS, REUSE_FROM_TURNS,
    REUSE_LEAST_MOVES, REUSE_WEIGHTS, Technique,
};
use crate::solve::search::worker::{Found, Stop};

impl Proof<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn weigh_breadth(
        &mut self,
        duel: &Narrow,
        view: &View,
        moves: Cards,
        reuse: &mut Reuse,
    ) -> Result<(), Stop> {
        let is_far = duel.pile > self.endgame_top() + 2 * self.top;
        if is_far && moves.len() >= REUSE_LEAST_MOVES && self.worker.counters.is_on(Technique::ReplyReuse) {
            self.worker.spend(u64::from(moves.len() * duel.theirs.cards().len()) / 2)?;
            for reply in duel.theirs.cards().ascending() {
                let without = Narrow { theirs: duel.theirs.without(reply), ..*duel };
                let (view, mut sum) = (self.network.view_from(view, &without), 0.0);
                for card in moves.ascending() {
                    let left = Narrow { pile: duel.pile - card - reply, ..without };
                    sum += (self.network.odds_of_loss(&view, &left) / REPLY_SURE).clamp(0.0, 1.0);
                }
                reuse.breadth[reply as usize] = sum / moves.len() as f32;
            }
        }
        Ok(())
    }

    /// A card with which the mover is shown to win. `near` is a view of hands like these.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn winning_reply(&mut self, duel: &Narrow, near: &View, reuse: &mut Reuse) -> Found {
        let long = duel.mine.below(duel.pile.saturating_sub(self.endgame_top()));
        if long != duel.mine.cards() {
            found!(or_else(None, self.endgames.winning_card(duel, !long, self.worker)));
        }
        self.worker.spend(2 * u64::from(long.len()))?;
        let widening = self.restarts as f32;
        let most = REPLIES_TRIED[0] + REPLIES_TRIED[1] * self.restarts as usize;
        for (reply, _) in self
            .rank(duel, near, long, reuse, REPLY_LEAST_ODDS[0] - REPLY_LEAST_ODDS[1] * widening)
            .take(most)
        {
            if self.is_lost(&duel.after(reply))? {
                reuse.lemmas[reply as usize] += 1.0;
                self.note_habit(duel, reply);
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Those of `replies` whose odds are above `least`, or else the best if it is not hopeless.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rank(&mut self, duel: &Narrow, near: &View, replies: Cards, reuse: &Reuse, least: f32) -> Ranked {
        let view = self.network.view_from(near, duel);
        let mut ranked = Ranked::by(
            replies,
            #[inline(always)]
            |reply| self.network.odds_near(&view, &duel.after(reply)),
        );
        let odds = ranked.scores;
        let hopeful = replies.ascending().filter(|&reply| odds[reply as usize] > least);
        let hopeful = hopeful.fold(Bits::EMPTY, |set, reply| set | Bits::only(reply));
        if hopeful.is_empty() {
            let best = ranked.next().filter(|&(_, odds)| odds > least - REPLY_LAST_RESORT);
            return Ranked { left: best.map_or(Bits::EMPTY, |(reply, _)| Bits::only(reply)), ..ranked };
        }
        let weights =
            if self.worker.counters.tries(Technique::ReplyReuse) { REUSE_WEIGHTS } else { [0.0; 3] };
        Ranked::by(
            hopeful,
            #[inline(always)]
            |reply| {
                let (card, odds) = (reply as usize, odds[reply as usize]);
                let in_use = weights[0] * (self.habits.uses[card] / self.habits.most).sqrt()
                    + weights[1] * reuse.breadth[card]
                    + weights[2] * rough_log2(1.0 + reuse.lemmas[card]);
                let [for_odds, for_size, for_use] = REPLY_WEIGHTS;
                odds.min(REPLY_SURE)
                    + for_odds * odds
                    + for_size * reply as f32
                    + (for_use * odds).clamp(0.0, 1.0) * in_use
            },
        )
    }

    /// Replies near the end are forced, and say nothing about which cards to favour.
    #[inline(always)]
    fn note_habit(&mut self, duel: &Narrow, reply: u32) {
        if (duel.pile - reply) as f32 > REUSE_FROM_TURNS * self.top as f32
            && self.worker.counters.is_on(Technique::ReplyReuse)
        {
            let uses = &mut self.habits.uses[reply as usize];
            self.worker.counters.paid(Technique::ReplyReuse, *uses > 0.0);
            *uses += 1.0;
            self.habits.most = self.habits.most.max(*uses);
        }
    }
}

/// Read off the number's exponent, to within a tenth.
#[inline(always)]
fn rough_log2(number: f32) -> f32 {
    (number.to_bits() - 1_f32.to_bits()) as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32
}
