//! The moves that lose within a few turns, struck out for a whole hand at once.

use super::bits::Bits;
use super::state::Duel;

/// The mover's cards below the pile, less those that are sure to lose.
#[inline(always)]
pub(super) fn hopeful_moves<const N: usize>(duel: Duel<N>) -> Bits<N> {
    let moves = duel.mine.cards & Bits::below(duel.pile) & !hand_overs(duel);
    if moves.is_empty() { moves } else { without_gap_answers(duel, moves) }
}

/// The cards that leave a pile which the opponent holds.
#[inline(always)]
fn hand_overs<const N: usize>(duel: Duel<N>) -> Bits<N> {
    duel.theirs.flipped.partners(duel.pile)
}

/// Strikes out the moves after which the opponent can leave a *gap*, a pile that the mover does not hold,
/// and go on to win.
///
/// Let `g` be the mover's first gap, and let the opponent hold every card below it. The opponent then wins a
/// pile `x` that is *covered*: they hold `x`, or they hold `x - g` and it is at least `g`, so that they can
/// leave `g` and take whatever the mover makes of it. They also win by leaving any gap `h`, if every pile
/// below `h` is covered without the card that they spend on it.
#[inline(always)]
fn without_gap_answers<const N: usize>(duel: Duel<N>, mut moves: Bits<N>) -> Bits<N> {
    let Duel { pile, mine, theirs } = duel;
    let mut gaps = !mine.cards & Bits::at_least(1);
    let first = gaps.lowest();
    if first >= pile.min(Bits::<N>::SIZE) || (!theirs.cards & Bits::at_least(1)).lowest() < first {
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

/// The cards without which the opponent loses, because the mover can then leave that gap.
#[inline(always)]
pub(super) fn fatal_to_lack<const N: usize>(duel: Duel<N>) -> Bits<N> {
    let Duel { pile, mine, theirs } = duel;
    let first = (!theirs.cards & Bits::at_least(1)).lowest();
    let mut covered = mine.cards | Bits::only(0);
    if (!covered).lowest() >= first {
        covered = covered | (mine.cards & Bits::at_least(first)) << first;
    }
    mine.flipped.partners(pile) & Bits::below((!covered).lowest().min(pile / 2) + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::search::duel::testing::{Plain, every_duel};

    #[test]
    fn leaving_a_pile_that_the_opponent_holds_loses() {
        let mut plain = Plain::default();
        for duel in every_duel(5, 12) {
            let struck = duel.mine.cards & Bits::below(duel.pile) & hand_overs(duel);
            assert!(struck.ascending().all(|card| plain.wins(duel.after(card))), "{duel:?}");
        }
    }

    #[test]
    fn every_move_with_a_gap_answer_loses() {
        let (mut plain, mut strikes) = (Plain::default(), 0);
        for duel in every_duel(7, 22) {
            let moves = duel.mine.cards & Bits::below(duel.pile) & !hand_overs(duel);
            let struck = moves ^ without_gap_answers(duel, moves);
            assert!(struck.ascending().all(|card| plain.wins(duel.after(card))), "{duel:?}");
            strikes += struck.len();
        }
        assert!(strikes > 100_000, "{strikes}");
    }

    #[test]
    fn the_opponent_loses_without_a_fatal_card() {
        let (mut plain, mut fatal) = (Plain::default(), 0);
        for duel in every_duel(7, 22) {
            for card in (fatal_to_lack(duel) & duel.theirs.cards).ascending() {
                assert!(plain.wins(Duel { theirs: duel.theirs.without(card), ..duel }), "{card} in {duel:?}");
                fatal += 1;
            }
        }
        assert!(fatal > 10_000, "{fatal}");
    }
}
