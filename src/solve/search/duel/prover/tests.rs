//! The prover and each of its laws, against plain minimax.

use proptest::prelude::*;

use super::spares::spare_cards;
use super::*;
use crate::solve::search::duel::bits::Bits;
use crate::solve::search::duel::spacing::Dense;
use crate::solve::search::duel::testing::{Hands, Plain, duel, midgame, working};
use crate::solve::search::tests::seeded;

fn narrow(pile: u32, [mine, theirs]: &Hands) -> Narrow {
    duel(Dense, pile, mine, theirs)
}

/// Gives the prover turns of `steps` until it decides, and checks the answer and every lemma.
fn proves(start: &Narrow, steps: u64, plain: &mut Plain) {
    let mut lemmas = Lemmas::default();
    let found = working(|mut worker| {
        let mut prover = Prover::new(start, &mut lemmas, &mut worker).unwrap();
        let decided = |_| match prover.resume(steps, &mut worker).unwrap() {
            Attempt::Decided(found) => Some(found),
            Attempt::Open => None,
        };
        (0..100_000_000 / steps).find_map(decided).expect("wider limits end in a proof")
    });
    assert_eq!(found.is_some(), plain.wins(*start), "{start:?}");
    assert!(found.is_none_or(|card| !plain.wins(start.after(card))), "{start:?}");
    for lost in lemmas.all() {
        assert!(!plain.wins(lost), "{lost:?} from {start:?}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn its_answers_and_lemmas_are_true_however_often_it_is_stopped(
        hands in midgame(11), pile in 25..75_u32, steps in prop::sample::select(vec![3000, 1_000_000]),
    ) {
        proves(&narrow(pile, &hands), steps, &mut Plain::default());
    }

    #[test]
    fn the_winner_can_do_without_each_spare_card(hands in midgame(12)) {
        let (start, mut plain) = (narrow(40, &hands), Plain::default());
        working(|mut worker| {
            let mut lemmas = Lemmas::default();
            let mut prover = Prover::new(&start, &mut lemmas, &mut worker).unwrap();
            let mut proof = prover.proof(0, u64::MAX, &mut worker);
            for duel in start.theirs.cards().ascending().map(|card| Narrow { theirs: start.theirs.without(card), ..start }) {
                let lost = proof.lost_gaps(&duel).unwrap();
                assert!((0..=proof.top).all(|pile| lost.has(pile) != plain.wins(Narrow { pile, ..duel })), "{duel:?}");
                for duel in (proof.top + 1..=30).map(|pile| Narrow { pile, ..duel }) {
                    for card in spare_cards(&mut proof, &duel, duel.theirs.cards(), lost).unwrap().ascending() {
                        assert!(!plain.wins(Narrow { theirs: duel.theirs.without(card), ..duel }), "{card} in {duel:?}");
                    }
                }
            }
        });
    }

    #[test]
    fn a_lemma_answers_just_the_moves_that_lead_into_a_part_of_its_hand(
        stored in prop::collection::vec((1..20_u32, 0..128_u64, 1..7_u32), 0..60), pile in 14..24_u32, spent in 0..64_u64,
    ) {
        let all = Vec::from_iter(1..=6);
        let less = |spent: u64| Vec::from_iter((1..=6).filter(|card| spent >> card & 1 == 0));
        let (mut lemmas, start) = (Lemmas::default(), narrow(pile, &[less(spent), all]));
        let stored = Vec::from_iter(stored.iter().map(|&(pile, spent, reply)| narrow(pile, &[less(spent), less(1 << reply)])));
        stored.iter().for_each(|lost| lemmas.add(lost));
        for (card, reply) in start.mine.cards().ascending().flat_map(|card| (1..=6).map(move |reply| (card, reply))) {
            let left = start.after(card).after(reply);
            let settles = |lost: &&Narrow| {
                (lost.pile, lost.theirs.cards()) == (left.pile, left.theirs.cards())
                    && left.mine.cards().ascending().all(|card| lost.mine.cards().has(card))
            };
            let extra = stored.iter().find(settles).map(|lost| Vec::from_iter(lost.mine.difference(&left.mine).ascending()));
            prop_assert_eq!(lemmas.answered_by(&start, reply).0.has(card), extra.is_some());
            prop_assert_eq!(lemmas.is_lost(&left), extra.is_some());
            prop_assert!(extra.is_none() || lemmas.winning_card(pile - card, 1..=6, left.mine.cards().ascending()) >= Some(reply));
            prop_assert_eq!(lemmas.given_back(left.pile, left.mine.cards().ascending(), left.theirs.cards().ascending()), extra);
        }
    }
}

#[test]
fn nearly_every_card_that_can_be_spared_is_found() {
    let spare = |pile| {
        let start = narrow(pile, &[vec![1, 2, 4, 5, 6, 7, 8, 9], Vec::from_iter(1..=12)]);
        working(|mut worker| {
            let mut lemmas = Lemmas::default();
            let mut prover = Prover::new(&start, &mut lemmas, &mut worker).unwrap();
            let mut proof = prover.proof(0, u64::MAX, &mut worker);
            let lost = proof.lost_gaps(&start).unwrap();
            Vec::from_iter(
                spare_cards(&mut proof, &start, Bits::at_least(3) & start.theirs.cards(), lost)
                    .unwrap()
                    .ascending(),
            )
        })
    };
    let (mut plain, mut found, mut all) = (Plain::default(), 0, 0);
    for pile in 13..=16 {
        let is_spare = |card: &u32| {
            let theirs = Vec::from_iter((1..=12).filter(|held| held != card));
            !plain.wins_with(pile, &[1, 2, 4, 5, 6, 7, 8, 9], &theirs)
        };
        (found, all) = (found + spare(pile).len(), all + (3..=12).filter(is_spare).count());
    }
    assert!(all >= 20 && found * 5 >= all * 4, "{found} of {all}");
}

#[test]
fn no_lemma_is_taken_for_a_hand_with_repeats_or_large_cards() {
    let mut lemmas = Lemmas::default();
    lemmas.add(&narrow(99, &[vec![1, 2], vec![3]]));
    let given_back = |mover: &[u32]| lemmas.given_back(99, mover.iter().copied(), [3].into_iter());
    assert_eq!([&[2][..], &[2, 2], &[2, 65]].map(given_back), [Some(vec![1]), None, None]);
}
