//! The prover and each of its laws, against plain minimax.

use proptest::prelude::*;

use super::*;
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
fn no_lemma_is_taken_for_a_hand_with_repeats_or_large_cards() {
    let mut lemmas = Lemmas::default();
    lemmas.add(&narrow(99, &[vec![1, 2], vec![3]]));
    let given_back = |mover: &[u32]| lemmas.given_back(99, mover.iter().copied(), [3].into_iter());
    assert_eq!([&[2][..], &[2, 2], &[2, 65]].map(given_back), [Some(vec![1]), None, None]);
}
