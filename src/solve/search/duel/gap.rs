//! The moves that lose within a few turns, struck out for a whole hand at once.

use super::spacing::Spacing;
use super::state::Duel;
use crate::solve::search::bits::Bits;

/// The cards that fit, less those that hand the pile over, where a shift can find them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn open_moves<S: Spacing, const N: usize, const P: usize>(duel: &Duel<S, N, P>) -> Bits<N> {
    if S::IS_DENSE { duel.mine.below(duel.pile) & !hand_overs(duel) } else { duel.mine.below(duel.pile + 1) }
}

/// The cards that leave a pile which the opponent holds.
#[inline(always)]
fn hand_overs<S: Spacing, const N: usize, const P: usize>(duel: &Duel<S, N, P>) -> Bits<N> {
    duel.theirs.flipped.partners(duel.pile)
}

/// Strikes out the moves after which the opponent can leave a *gap*, a pile that the mover does not hold,
/// and go on to win.
///
/// Let `g` be the mover's first gap, and let the opponent hold every card below it. The opponent then wins a
/// pile `x` that is *covered*: they hold `x`, or they hold `x - g` and it is at least `g`, so that they can
/// leave `g` and take whatever the mover makes of it. They also win by leaving any gap `h`, if every pile
/// below `h` is covered without the card that they spend on it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn without_gap_answers<S: Spacing, const N: usize, const P: usize>(
    duel: &Duel<S, N, P>,
    mut moves: Bits<N>,
) -> Bits<N> {
    let Duel { pile, ref mine, ref theirs, .. } = *duel;
    let mut gaps = !mine.cards() & Bits::at_least(1);
    let first = gaps.lowest();
    if first >= pile.min(Bits::<N>::SIZE) || (!theirs.cards() & Bits::at_least(1)).lowest() < first {
        return moves;
    }
    // From here on the opponent's cards are flipped, so `>> n` adds n to each.
    let at_least = |card: u32| theirs.flipped & Bits::ALL >> card;
    moves = moves & !at_least(first).partners(pile - first);
    if moves.is_empty() {
        return moves;
    }
    let through_first = at_least(first) >> first;
    let covered = theirs.flipped | through_first | !(Bits::ALL >> 1);
    let first_uncovered = Bits::<N>::SIZE - 1 - (!covered).highest();
    // Cards whose own pile stays covered once they are spent, and cards on which no other pile depends.
    let (replaceable, unneeded) = (theirs.flipped & through_first, theirs.flipped << first);
    gaps = (gaps ^ Bits::only(first)) & Bits::below(first_uncovered.min(mine.top() + 1).min(pile - 1) + 1);
    while let Some(gap) = gaps.pop_lowest() {
        let answers = at_least(gap) | (replaceable & (unneeded | Bits::ALL >> (gap - first)));
        moves = moves & !answers.partners(pile - gap);
        if moves.is_empty() {
            break;
        }
    }
    moves
}

/// The mover's gaps that may be lost piles, although the law above cannot tell: the opponent has a lower gap,
/// but the mover cannot get there from these without spending a still lower card.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn doubtful_gaps<S: Spacing, const N: usize, const P: usize>(duel: &Duel<S, N, P>) -> Bits<N> {
    let (mine, first) = (duel.mine.cards(), (!duel.theirs.cards() & Bits::at_least(1)).lowest());
    !mine
        & !((mine & Bits::at_least(first)) << first)
        & Bits::at_least(first)
        & Bits::below(duel.pile.min(mine.highest()))
}

/// The moves after which the opponent can leave `gap`, with a card that would be of no use below it.
#[inline(always)]
pub(super) fn answered_by_leaving<S: Spacing, const N: usize, const P: usize>(
    duel: &Duel<S, N, P>,
    gap: u32,
) -> Bits<N> {
    (duel.theirs.flipped & Bits::ALL >> gap).partners(duel.pile - gap)
}

/// The cards that the opponent loses by spending, because the mover can then leave that gap.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fatal_to_lack<S: Spacing, const N: usize, const P: usize>(duel: &Duel<S, N, P>) -> Bits<N> {
    let Duel { pile, ref mine, ref theirs, .. } = *duel;
    let first = (!theirs.cards() & Bits::at_least(1)).lowest();
    let mut covered = mine.cards() | Bits::only(0);
    if (!covered).lowest() >= first {
        covered = covered | (mine.cards() & Bits::at_least(first)) << first;
    }
    mine.flipped.partners(pile) & Bits::below((!covered).lowest().min(pile / 2) + 1) & !theirs.repeated()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::search::duel::spacing::Dense;
    use crate::solve::search::duel::testing::{Plain, duel, every_duel};

    #[test]
    fn every_move_that_is_struck_out_loses() {
        let (mut plain, mut strikes) = (Plain::default(), [0; 2]);
        for duel in every_duel(7, 22) {
            let (fitting, open) = (duel.mine.below(duel.pile), open_moves(&duel));
            let struck = fitting ^ without_gap_answers(&duel, open_moves(&duel));
            assert!(struck.ascending().all(|card| plain.wins(duel.after(card))), "{duel:?}");
            strikes = [strikes[0] + (fitting ^ open).len(), strikes[1] + (struck & open).len()];
        }
        assert!(strikes.iter().all(|&strikes| strikes > 100_000), "{strikes:?}");
    }

    #[test]
    fn a_move_loses_if_the_answer_leaves_a_lost_gap() {
        let (mut plain, mut new_strikes) = (Plain::default(), 0);
        for duel in every_duel(7, 22) {
            for gap in doubtful_gaps(&duel).ascending() {
                assert!(gap < duel.pile && !duel.mine.cards().has(gap), "{gap} in {duel:?}");
                if !plain.wins(Duel { pile: gap, ..duel }) {
                    let struck = duel.mine.cards() & answered_by_leaving(&duel, gap);
                    assert!(struck.ascending().all(|card| plain.wins(duel.after(card))), "{gap} in {duel:?}");
                    new_strikes += (struck & without_gap_answers(&duel, open_moves(&duel))).len();
                }
            }
        }
        assert!(new_strikes > 10_000, "{new_strikes}");
    }

    #[test]
    fn a_card_above_the_movers_own_gap_is_fatal_if_that_gap_is_covered() {
        let fatal = fatal_to_lack(&duel::<_, 1>(Dense, 12, &[1, 2, 3, 5, 6, 7], &[1, 3, 4, 5, 6, 7]));
        assert_eq!(Vec::from_iter(fatal.ascending()), [5, 6]);
    }

    #[test]
    fn the_opponent_loses_without_a_fatal_card() {
        let (mut plain, mut fatal) = (Plain::default(), 0);
        for duel in every_duel(7, 22) {
            for card in (fatal_to_lack(&duel) & duel.theirs.cards()).ascending() {
                assert!(plain.wins(Duel { theirs: duel.theirs.without(card), ..duel }), "{card} in {duel:?}");
                fatal += 1;
            }
        }
        assert!(fatal > 10_000, "{fatal}");
    }
}
