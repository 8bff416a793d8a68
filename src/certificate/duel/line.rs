//! The line: the winner answers every card with their largest, until one round can clear the pile.
//!
//! The position then depends only on the set of cards that the loser has spent. An *upset* is a set after which the
//! winner has lost that endgame. More cards never hurt, so a win against a hand rules out every set that it has
//! yet to spend.

use super::effort::{Effort, Halt};
use super::hand::{Cards, Duel};
use crate::budget::deeper;

/// Copying so much of a long hand takes about as long as a step of a search.
const BYTES_A_STEP: usize = 32;

pub(in crate::certificate) struct Line<'a, H> {
    /// Trimmed, with the loser to move. They do not hold the pile.
    pub(in crate::certificate) start: &'a Duel<H>,
}

/// A position on the line, with the winner to move.
#[derive(Clone)]
pub(in crate::certificate) struct Spot<H> {
    /// By the loser.
    pub(in crate::certificate) spent: H,
    pub(in crate::certificate) duel: Duel<H>,
}

/// Is given each upset, and may halt the search for more.
type Report<'a, H> = dyn FnMut(&Spot<H>, &mut Effort) -> Result<(), Halt> + 'a;

impl<H: Cards> Line<'_, H> {
    /// Where the cards `spent` lead, if the loser has them, and the pile and the winner's cards last.
    pub(in crate::certificate) fn spot(&self, spent: &[u32]) -> Option<Spot<H>> {
        let mut duel = self.start.clone();
        for (place, &card) in spent.iter().enumerate() {
            if place > 0 {
                let answer = duel.mover.cards().next_back().filter(|&answer| answer <= duel.pile)?;
                duel = duel.after(answer);
            }
            duel = (duel.mover.has(card) && card <= duel.pile).then(|| duel.after(card))?;
        }
        Some(Spot { spent: H::of(spent), duel })
    }

    /// The cards that the loser can have spent last, on the way to `spot`.
    pub(in crate::certificate) fn last_cards(&self, spot: &Spot<H>) -> H {
        // The line goes on only while the loser faces more stones than their largest card.
        spot.spent.between((self.start.mover.top() + 1).saturating_sub(spot.duel.pile), u32::MAX)
    }

    /// The spot a round before one at which the loser has spent `card` and at least one more.
    pub(in crate::certificate) fn before(&self, spot: &Spot<H>, card: u32) -> Spot<H> {
        let answer = self.start.other.cards().nth_back(spot.spent.len() as usize - 2).unwrap_or_default();
        let Duel { pile, mover, other } = &spot.duel;
        let duel = Duel { pile: pile + card + answer, mover: mover.with(answer), other: other.with(card) };
        Spot { spent: spot.spent.without(card), duel }
    }

    /// Reports every upset that has a last card.
    pub(in crate::certificate) fn find_upsets(
        &self,
        effort: &mut Effort,
        report: &mut Report<'_, H>,
    ) -> Result<(), Halt> {
        let Duel { mut pile, mover: ref loser, ref other } = *self.start;
        let (mut winner, mut least, mut most) = (other.clone(), 0_u32, 0_u32);
        for (count, (small, large)) in (1..).zip(loser.cards().zip(loser.cards().rev())) {
            (least, most) = (least + small, most.saturating_add(large));
            let Some(highest) = pile.checked_sub(least) else { break };
            let endgame = if winner.len() == 0 { highest } else { winner.top() + loser.top() };
            let mut duel =
                Duel { pile: pile.saturating_sub(most), mover: winner.clone(), other: loser.clone() };
            while duel.pile <= highest.min(endgame) {
                let finding = H::search(&duel, effort)?;
                let slack = finding.slack.min(highest.min(endgame) - duel.pile);
                if !finding.mover_wins {
                    let spot = Spot { spent: H::of(&[]), duel: duel.clone() };
                    Sets { slack, top: loser.top(), effort, report }.extend(
                        &spot,
                        loser,
                        count,
                        pile - duel.pile,
                    )?;
                }
                duel.pile += slack + 1;
            }
            if highest <= endgame {
                break;
            }
            (pile, winner) = (pile - winner.top(), winner.without(winner.top()));
        }
        Ok(())
    }
}

/// The search for the upsets among the sets that leave one run of piles.
struct Sets<'a, 'r, H> {
    /// The run has this many piles after its first.
    slack: u32,
    /// The loser's largest card.
    top: u32,
    effort: &'a mut Effort,
    report: &'a mut Report<'r, H>,
}

impl<H: Cards> Sets<'_, '_, H> {
    /// Spends `count` more of `choices`, lowest first. With a sum of `most`, they leave the pile of `spot`.
    fn extend(&mut self, spot: &Spot<H>, choices: &H, count: u32, most: u32) -> Result<(), Halt> {
        let least = most.saturating_sub(self.slack).saturating_sub(sum(choices.cards().rev(), count - 1));
        let firsts = choices.between(least, most / count);
        if firsts.len() == 0 {
            return Ok(());
        }
        // With nothing spent, the run is known to be lost.
        if count > 1 && spot.spent.len() > 0 && self.wins_throughout(spot.duel.clone())? {
            return Ok(());
        }
        for card in firsts.values() {
            self.effort.spend(1 + choices.heap_bytes() / BYTES_A_STEP)?;
            let (mut next, later) = (spot.spending(card), choices.between(card, u32::MAX));
            // The sets are too large, or even their lower cards end the line a round earlier.
            if later.len() < count
                || sum(later.cards(), count) > most
                || spot.duel.pile + most <= self.top.saturating_add(sum(later.cards(), count - 1))
            {
                break;
            }
            if count == 1 {
                next.duel.pile += most - card;
                if !H::search(&next.duel, self.effort)?.mover_wins {
                    (self.report)(&next, self.effort)?;
                }
            } else {
                deeper(|| self.extend(&next, &later.without(card), count - 1, most - card))?;
            }
        }
        Ok(())
    }

    fn wins_throughout(&mut self, mut duel: Duel<H>) -> Result<bool, Halt> {
        let last = duel.pile + self.slack;
        loop {
            let finding = H::search(&duel, self.effort)?;
            if !finding.mover_wins || finding.slack >= last - duel.pile {
                return Ok(finding.mover_wins);
            }
            duel.pile += finding.slack + 1;
        }
    }
}

impl<H: Cards> Spot<H> {
    /// With the same pile.
    #[inline(always)]
    fn spending(&self, card: u32) -> Self {
        let Duel { pile, ref mover, ref other } = self.duel;
        Self {
            spent: self.spent.with(card),
            duel: Duel { pile, mover: mover.clone(), other: other.without(card) },
        }
    }
}

#[inline(always)]
fn sum(cards: impl Iterator<Item = u32>, count: u32) -> u32 {
    cards.take(count as usize).fold(0, u32::saturating_add)
}
