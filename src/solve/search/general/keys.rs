//! Keys for hands of any shape. Each card has a weight, and a hand's key is the sum of the weights of its
//! cards, so a move changes it by one subtraction.
//!
//! Where the possible hands number at most `2^128` together, the weights are the places of a mixed-radix
//! number with a digit for each player's count of each value, and keys are exact. Otherwise each card, and
//! each copy of a card, weighs a random 128-bit number, drawn afresh by each process. Two different positions
//! then differ by at least one such weight, so they share a key with probability `2^-128`.

use std::hash::{BuildHasher, RandomState};

use crate::game::{Card, Hand};

/// The weights of the cards of one deal, which serve every position that it can lead to.
pub(in crate::solve::search) struct Weights {
    /// By seat, and then by ascending value.
    pub(in crate::solve::search) seats: Vec<Vec<Stack>>,
    is_exact: bool,
}

/// The equal cards of one hand.
pub(in crate::solve::search) struct Stack {
    pub(in crate::solve::search) value: u32,
    /// A weight for each copy. A player who holds `n` of them holds the first `n`.
    pub(in crate::solve::search) weights: Vec<u128>,
}

impl Weights {
    pub(in crate::solve::search) fn new(hands: &[Hand]) -> Self {
        let is_exact = fit_128_bits(hands);
        let (random, mut place) = (RandomState::new(), 1_u128);
        let mut stack = |seat: usize, (value, copies): (u32, usize)| {
            let half = |copy: usize, half: u8| u128::from(random.hash_one((seat, value, copy, half)));
            let weight = |copy| if is_exact { place } else { half(copy, 0) << 64 | half(copy, 1) };
            let weights = (0..copies).map(weight).collect();
            place = place.wrapping_mul(copies as u128 + 1);
            Stack { value, weights }
        };
        let seats = hands.iter().enumerate();
        Self {
            seats: seats.map(|(seat, hand)| stacks(hand).map(|equal| stack(seat, equal)).collect()).collect(),
            is_exact,
        }
    }

    /// Whether these weights give keys for `hands`, and exact ones if any weights could.
    pub(in crate::solve::search) fn suit(&self, hands: &[Hand]) -> bool {
        (self.is_exact || !fit_128_bits(hands)) && self.counts(hands).is_some()
    }

    /// How many copies of each of the deal's stacks `hands` hold, or `None` if they hold any other card.
    pub(in crate::solve::search) fn counts(&self, hands: &[Hand]) -> Option<Vec<Vec<u16>>> {
        let count = |(dealt, hand): (&Vec<Stack>, &Hand)| {
            let mut counts = vec![0; dealt.len()];
            for (value, copies) in stacks(hand) {
                let place = dealt.binary_search_by_key(&value, |stack| stack.value).ok()?;
                counts[place] = (copies <= dealt[place].weights.len()).then_some(copies as u16)?;
            }
            Some(counts)
        };
        (hands.len() == self.seats.len()).then(|| self.seats.iter().zip(hands).map(count).collect())?
    }
}

fn fit_128_bits(hands: &[Hand]) -> bool {
    let mut radices = hands.iter().flat_map(stacks).map(|(_, copies)| copies as u128 + 1);
    // The greatest key, which is one less than the number of keys.
    radices.try_fold(0_u128, |most, radix| most.checked_mul(radix)?.checked_add(radix - 1)).is_some()
}

/// Each value with its number of copies, ascending.
fn stacks(hand: &Hand) -> impl Iterator<Item = (u32, usize)> + '_ {
    hand.cards().chunk_by(Card::eq).map(|equal| (equal[0].get(), equal.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_weights(hands: &[&str]) -> Vec<u128> {
        let hands: Vec<Hand> = hands.iter().map(|hand| hand.parse().unwrap()).collect();
        Weights::new(&hands).seats.into_iter().flatten().flat_map(|stack| stack.weights).collect()
    }

    #[test]
    fn repeats_share_a_digit() {
        assert_eq!(all_weights(&["2,2,7", "2,900"]), [1, 1, 3, 6, 12]);
    }

    #[test]
    fn keys_are_exact_up_to_128_bits_and_random_beyond() {
        assert!(all_weights(&["1..64", "1..64"]).into_iter().eq((0..128).map(|bit| 1 << bit)));
        let [first, second] = [(); 2].map(|()| all_weights(&["1..64", "1..65"]));
        assert!(first.iter().zip(&second).all(|(a, b)| a != b && a >> 64 != b >> 64));
    }

    #[test]
    fn random_weights_are_not_kept_for_hands_that_could_have_exact_ones() {
        let hands = |top: u32| [(); 2].map(|()| format!("1..{top}").parse().unwrap());
        assert_eq!([64, 65, 71].map(|top| Weights::new(&hands(70)).suit(&hands(top))), [false, true, false]);
    }

    #[test]
    fn only_what_a_deal_can_lead_to_has_counts() {
        let hands = |a: &str, b: &str| [a.parse().unwrap(), b.parse().unwrap()];
        let weights = Weights::new(&hands("2,2,7", "3"));
        assert_eq!(weights.counts(&hands("2", "3")), Some(vec![vec![1, 0], vec![1]]));
        assert_eq!(weights.counts(&hands("2,2,2", "3")), None);
        assert_eq!(weights.counts(&hands("2", "2")), None);
    }
}
