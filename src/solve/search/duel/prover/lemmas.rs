//! What the prover has shown: positions that their mover loses.
//!
//! More cards never hurt, so a lemma also settles each position in which the loser holds only a part of its hand.

use foldhash::HashMap;

use super::narrow::{Cards, Narrow};
use crate::solve::search::bits::Bits;

#[derive(Clone, Copy)]
struct Lemma {
    pile: u32,
    loser: Cards,
}

/// Lemmas are facts about numbers, so they hold in any game.
#[derive(Clone, Default)]
pub(crate) struct Lemmas {
    /// By the winner's hand, oldest first.
    rows: HashMap<Cards, Vec<Lemma>>,
    len: usize,
}

impl Lemmas {
    pub(in crate::solve::search) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// With the room that the lists and the map keep for growth.
    pub(in crate::solve::search) fn bytes(&self) -> usize {
        2 * (self.len * size_of::<Lemma>() + self.rows.len() * size_of::<(Cards, [Lemma; 4])>())
    }

    pub(super) fn add(&mut self, lost: &Narrow) {
        self.rows
            .entry(lost.theirs.cards())
            .or_default()
            .push(Lemma { pile: lost.pile, loser: lost.mine.cards() });
        self.len += 1;
    }

    #[inline(always)]
    fn row(&self, winner: Cards) -> &[Lemma] {
        self.rows.get(&winner).map_or(&[], Vec::as_slice)
    }

    /// The loser's hand in the oldest lemma that settles the position.
    #[inline(always)]
    fn find(&self, pile: u32, loser: Cards, winner: Cards) -> Option<Cards> {
        let settles = |lemma: &&Lemma| lemma.pile == pile && (loser & !lemma.loser).is_empty();
        self.row(winner).iter().find(settles).map(|lemma| lemma.loser)
    }

    #[inline(always)]
    pub(super) fn is_lost(&self, duel: &Narrow) -> bool {
        self.find(duel.pile, duel.mine.cards(), duel.theirs.cards()).is_some()
    }

    /// The largest card that leaves the opponent in a lemma.
    pub(crate) fn winning_card(
        &self,
        pile: u32,
        mover: impl Iterator<Item = u32>,
        opponent: impl Iterator<Item = u32>,
    ) -> Option<u32> {
        let (winner, loser) = (as_bits(mover)?, as_bits(opponent)?);
        let wins = |&card: &u32| self.find(pile - card, loser, winner ^ Bits::only(card)).is_some();
        (winner & Bits::below(pile)).descending().find(wins)
    }

    /// The moves to which `reply` leads to a lemma, and how many lemmas there are for the hand that it leaves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn answered_by(&self, duel: &Narrow, reply: u32) -> (Cards, usize) {
        let row = self.row(duel.theirs.without(reply).cards());
        let answered = row.iter().fold(Bits::EMPTY, |answered, lemma| {
            let card = Bits::only(0) << duel.pile.wrapping_sub(reply + lemma.pile);
            let lacking = duel.mine.cards() & !lemma.loser & !card;
            answered | if lacking.is_empty() { card } else { Bits::EMPTY }
        });
        (answered, row.len())
    }

    #[cfg(test)]
    pub(super) fn all(&self) -> impl Iterator<Item = Narrow> {
        use crate::solve::search::duel::{spacing::Dense, testing::duel};
        let list = |cards: Cards| Vec::from_iter(cards.ascending());
        let rows = self.rows.iter().flat_map(|(&winner, row)| row.iter().map(move |lemma| (winner, lemma)));
        rows.map(move |(winner, lemma)| duel(Dense, lemma.pile, &list(lemma.loser), &list(winner)))
    }

    /// If a lemma says that the mover loses, the further cards that it gives them.
    pub(crate) fn given_back(
        &self,
        pile: u32,
        mover: impl Iterator<Item = u32>,
        opponent: impl Iterator<Item = u32>,
    ) -> Option<Vec<u32>> {
        let (loser, winner) = (as_bits(mover)?, as_bits(opponent)?);
        Some((self.find(pile, loser, winner)? & !loser).ascending().collect())
    }
}

/// It is `None` if a card is too large for a word, or is repeated.
fn as_bits(mut cards: impl Iterator<Item = u32>) -> Option<Cards> {
    cards.try_fold(Bits::EMPTY, |set, card| {
        (card < Cards::SIZE && !set.has(card)).then(|| set | Bits::only(card))
    })
}
