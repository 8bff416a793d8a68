//! The line: the winner answers every card with their largest, until one round can clear the pile.
//!
//! The position then depends only on the set of cards that the loser has spent. An *upset* is a set after which the
//! winner has lost that endgame. More cards never hurt, so a win against a hand rules out every set that it has
//! yet to spend.

use super::effort::{Effort, Halt};
use super::hand::{Cards, Duel};
use crate::budget::deeper;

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
        spot.spent.between(self.least_last_card(spot.duel.pile), u32::MAX)
    }

    /// The line goes on only while the loser faces more stones than their largest card.
    fn least_last_card(&self, pile: u32) -> u32 {
        (self.start.mover.top() + 1).saturating_sub(pile)
    }

    /// The spot a round before one at which the loser has spent `card` and at least one more.
    pub(in crate::certificate) fn before(&self, spot: &Spot<H>, card: u32) -> Spot<H> {
        let answer = self.start.other.cards().nth_back(spot.spent.len() as usize - 2).unwrap_or_default();
        let Duel { pile, mover, other } = &spot.duel;
        let duel = Duel { pile: pile + card + answer, mover: mover.with(answer), other: other.with(card) };
        Spot { spent: spot.spent.without(card), duel }
    }

    /// Reports every upset that has a last card.
    pub(in crate::certificate) fn find_upsets(&self, effort: &mut Effort, report: &mut Report<'_, H>) -> Result<(), Halt> {
        let Duel { mut pile, mover: ref loser, ref other } = *self.start;
        let (mut winner, mut least, mut most) = (other.clone(), 0_u32, 0_u32);
        for (count, (small, large)) in (1..).zip(loser.cards().zip(loser.cards().rev())) {
            (least, most) = (least + small, most.saturating_add(large));
            let Some(highest) = pile.checked_sub(least) else { break };
            let endgame = if winner.len() == 0 { highest } else { winner.top() + loser.top() };
            let mut duel = Duel { pile: pile.saturating_sub(most), mover: winner.clone(), other: loser.clone() };
            while duel.pile <= highest.min(endgame) {
                let finding = H::search(&duel, effort)?;
                let slack = finding.slack.min(highest.min(endgame) - duel.pile);
                if !finding.mover_wins {
                    let least_top = self.least_last_card(duel.pile + slack);
                    let spot = Spot { spent: H::of(&[]), duel: duel.clone() };
                    Sets { slack, least_top, effort, report }.extend(&spot, loser.clone(), count, pile - duel.pile)?;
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
    least_top: u32,
    effort: &'a mut Effort,
    report: &'a mut Report<'r, H>,
}

impl<H: Cards> Sets<'_, '_, H> {
    /// Spends `count` more of `choices`, lowest first. With a sum of `most`, they leave the pile of `spot`.
    fn extend(&mut self, spot: &Spot<H>, choices: H, count: u32, most: u32) -> Result<(), Halt> {
        self.effort.spend(1)?;
        let least = most.saturating_sub(self.slack);
        if count == 1 {
            for card in choices.between(least.max(self.least_top), most).values() {
                let mut end = spot.spending(card);
                end.duel.pile += most - card;
                if !H::search(&end.duel, self.effort)?.mover_wins {
                    (self.report)(&end, self.effort)?;
                }
            }
            return Ok(());
        }
        let choices = if std::env!("CARGO_PKG_NAME").len() > 0 && !cfg!(novital) { H::plainly_vital(&spot.duel, &choices).unwrap_or(choices) } else { choices };
        let Some(mut choices) = self.usable(choices, count, most) else { return Ok(()) };
        if count > 2 {
            let weeded = if count >= 5 { choices.clone() } else { choices.between(1, most / count) };
            for card in weeded.values() {
                if !spot.duel.other.without(card).has(card) && self.wins_throughout(spot.spending(card).duel)? {
                    choices = choices.without(card);
                }
            }
            let Some(usable) = self.usable(choices, count, most) else { return Ok(()) };
            choices = usable;
        }
        for card in choices.values() {
            let later = choices.between(card, u32::MAX);
            if later.len() < count || sum(later.cards(), count) > most {
                break;
            }
            let (next, later) = (spot.spending(card), later.without(card));
            if count == 2 {
                if later.between(least.saturating_sub(card).max(self.least_top), most - card).len() > 0 {
                    self.extend(&next, later, 1, most - card)?;
                }
            } else {
                deeper(|| self.extend(&next, later, count - 1, most - card))?;
            }
        }
        Ok(())
    }

    /// Those of `choices` that are neither too small nor too large for a set, unless they cannot make one.
    fn usable(&self, choices: H, count: u32, most: u32) -> Option<H> {
        let choices = choices.between(1, most.saturating_sub(sum(choices.cards(), count - 1)));
        let least = most.saturating_sub(self.slack).saturating_sub(sum(choices.cards().rev(), count - 1));
        Some(choices.between(least, u32::MAX)).filter(|choices| choices.len() >= count && choices.top() >= self.least_top)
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
        Self { spent: self.spent.with(card), duel: Duel { pile, mover: mover.clone(), other: other.without(card) } }
    }
}

#[inline(always)]
fn sum(cards: impl Iterator<Item = u32>, count: u32) -> u32 {
    cards.take(count as usize).fold(0, u32::saturating_add)
}
