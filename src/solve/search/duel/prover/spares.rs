//! Answers many of the loser's moves at once, by replies that lead to an endgame.
//!
//! If the loser would lose some small pile with all their cards, against a winner who lacks card `r`, then `r` answers
//! the move that leaves `r` stones more. So one search for the cards that the winner can *spare* at that pile
//! answers a move for each.

use super::narrow::{Cards, Narrow};
use super::network::View;
use super::proof::Proof;
use crate::solve::search::duel::bits::Bits;
use crate::solve::search::duel::gap::{answered_by_leaving, open_moves};
use crate::solve::search::tuning::{SPARES_LEAST_MOVES, SPARES_LEAST_ODDS, SPARES_REPLIES, Technique};
use crate::solve::search::worker::Stop;

impl Proof<'_, '_> {
    /// The mover's cards, less those that are answered in this way.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unanswered_by_endgames(&mut self, duel: &Narrow, view: &View) -> Result<Cards, Stop> {
        let mut moves = duel.mine.cards();
        if duel.pile > self.endgame_top() + duel.round() || !self.worker.counters.tries(Technique::SpareCards)
        {
            return Ok(moves);
        }
        let lost = self.lost_gaps(duel)?;
        moves = lost.ascending().fold(moves, |moves, gap| moves & !answered_by_leaving(duel, gap));
        for pile in self.top + 1..=self.endgame_top() {
            let (left, taken) = (Narrow { pile, ..*duel }, duel.pile - pile);
            let wanted = duel.theirs.cards() & moves.flipped().partners(taken);
            if wanted.len() >= SPARES_LEAST_MOVES
                && self.network.odds_of_loss(view, &left) > SPARES_LEAST_ODDS
            {
                moves = moves & !spare_cards(self, &left, wanted, lost)?.flipped().partners(taken);
            }
        }
        self.worker.counters.paid(Technique::SpareCards, moves != duel.mine.cards());
        Ok(moves)
    }

    /// Those of the gaps of the mover that they lose, and the empty pile.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn lost_gaps(&mut self, duel: &Narrow) -> Result<Cards, Stop> {
        let mut lost = Bits::only(0);
        for gap in (!duel.mine.cards() & Bits::below(self.top + 1) & !lost).ascending() {
            if self.is_lost_gap(&Narrow { pile: gap, ..*duel })? {
                lost = lost | Bits::only(gap);
            }
        }
        Ok(lost)
    }

    /// The mover's cards that the winner answers by leaving one of the `lost` gaps, and the cards of `wanted` that
    /// all those answers can do without.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn answer_by_gaps(duel: &Narrow, mut wanted: Cards, lost: Cards) -> (Cards, Cards) {
        let answered = |gap| duel.mine.cards() & answered_by_leaving(duel, gap);
        let (mut once, mut twice, mut used) = (Cards::EMPTY, Cards::EMPTY, Cards::EMPTY);
        for gap in (lost & Bits::below(duel.pile)).ascending() {
            // A gap stays lost only if the winner keeps every card below it: `sparing_large_card`.
            let (moves, kept) = (answered(gap), wanted & Bits::at_least(gap));
            if kept == wanted || !(moves & !once).is_empty() {
                (wanted, used) = (kept, used | Bits::only(gap));
                (once, twice) = (once | moves, twice | (once & moves));
            }
        }
        let only_answers = |gap| (answered(gap) & !twice).flipped().partners(duel.pile - gap);
        (once, used.ascending().fold(wanted, |wanted, gap| wanted & !only_answers(gap)))
    }

    /// Those of `wanted` that one of the mover's replies wins without.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spared_by_replies(&mut self, duel: &Narrow, wanted: Cards, lost: Cards) -> Result<Cards, Stop> {
        let (mut spared, mut winning) = (Bits::EMPTY, 0);
        for reply in self.endgames.hopeful_moves(duel).descending() {
            let (next, open) = (duel.after(reply), wanted & !spared & !Bits::only(reply));
            let lost = lost & Bits::below(reply + 1);
            let more = match next.pile {
                _ if open.is_empty() => continue,
                pile if pile > self.top => spare_cards(self, &next, open, lost)?,
                pile if lost.has(pile) || self.is_lost_gap(&next)? => open & Bits::at_least(pile),
                _ => continue,
            };
            (spared, winning) = (spared | more, winning + u32::from(!more.is_empty()));
            if spared == wanted || winning == SPARES_REPLIES {
                break;
            }
        }
        Ok(spared)
    }
}

/// Cards of `wanted` without any one of which the opponent still beats the mover. It may miss some. The pile is above
/// every card, and the mover is known to lose the `lost` piles.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn spare_cards(
    proof: &mut Proof<'_, '_>,
    duel: &Narrow,
    wanted: Cards,
    lost: Cards,
) -> Result<Cards, Stop> {
    proof.worker.spend(2)?;
    let (answered, mut spare) = Proof::answer_by_gaps(duel, wanted, lost);
    for card in (open_moves(duel) & !answered).descending() {
        if spare.is_empty() {
            break;
        }
        let next = duel.after(card);
        let is_new_gap_lost = proof.is_lost_gap(&Narrow { pile: card, ..next.passed() })?;
        spare = proof.spared_by_replies(
            &next,
            spare,
            if is_new_gap_lost { lost | Bits::only(card) } else { lost },
        )?;
    }
    Ok(spare)
}
