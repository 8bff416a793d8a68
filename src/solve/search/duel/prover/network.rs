//! A small neural network that guesses who wins. It only orders the prover's work, so it cannot change an answer.
//!
//! Its inputs are the pile, and for each player their spent cards, their top card, and the gaps that they seem to
//! lose. It has one hidden layer. A move changes few inputs, so the layer's sums are updated and not made afresh.

use std::array::from_fn;
use std::hint::black_box;

use fastrand::Rng;

use super::narrow::{Cards, Narrow};
use crate::solve::search::bits::Bits;
use crate::solve::search::tuning::{
    NETWORK_BAND, NETWORK_FINE_PILES, NETWORK_LEAST_ERROR, NETWORK_RATES, NETWORK_SPREADS, NETWORK_UNITS,
};

/// Three sets of cards for each player.
const INPUTS: usize = 6;

/// A number for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Units([f32; NETWORK_UNITS]);

impl Units {
    /// Each is within half of `spread` from 0.
    fn random(spread: f32, rng: &mut Rng) -> Self {
        Self(from_fn(|_| (rng.f32() - 0.5) * spread))
    }

    #[inline(always)]
    fn add(&mut self, times: f32, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own += times * other);
    }
}

/// What a pile, or a band of piles, adds to the hidden units, and to the weights with which they are read.
struct Pile {
    input: Units,
    output: Units,
    bias: f32,
}

/// The weights for the positions with one player to move.
struct Turn {
    piles: Vec<Pile>,
    bands: Vec<Pile>,
    output: Units,
}

/// Two hands as the network sees them.
#[derive(Clone, Copy)]
pub(super) struct View {
    inputs: [Cards; INPUTS],
    sums: Units,
}

/// Each pair is for the player who moves first in the question, and the other.
pub(super) struct Network {
    dealt: [Cards; 2],
    /// From 1 to the largest card dealt.
    values: Cards,
    /// For each bit of each input.
    weights: Vec<[Units; Cards::SIZE as usize]>,
    turns: [Turn; 2],
}

impl Network {
    pub(super) fn bytes_for(pile: u32) -> usize {
        INPUTS * size_of::<[Units; Cards::SIZE as usize]>() + 3 * pile as usize * size_of::<Pile>()
    }

    /// Untrained, for the positions that `start` can lead to.
    pub(super) fn new(start: &Narrow, rng: &mut Rng) -> Self {
        let [wide, narrow] = NETWORK_SPREADS;
        let weights = (0..INPUTS).map(|_| from_fn(|_| Units::random(narrow, rng))).collect();
        let turns = [(); 2].map(|()| {
            let mut pile =
                |_| Pile { input: Units::random(narrow, rng), output: Units::random(narrow, rng), bias: 0.0 };
            let piles = (0..=start.pile).map(&mut pile).collect();
            let bands = (0..=start.pile / NETWORK_BAND + 1).map(pile).collect();
            Turn { piles, bands, output: Units::random(wide, rng) }
        });
        let dealt = [start.mine.cards(), start.theirs.cards()];
        let values = Bits::at_least(1) & Bits::below((dealt[0] | dealt[1]).highest() + 1);
        Self { dealt, values, weights, turns }
    }

    /// The cards that the mover has spent.
    pub(super) fn spent(&self, duel: &Narrow) -> Cards {
        self.dealt[usize::from(duel.is_second)] & !duel.mine.cards()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn view(&self, duel: &Narrow) -> View {
        self.view_from(&View { inputs: [Bits::EMPTY; INPUTS], sums: Units([0.1; NETWORK_UNITS]) }, duel)
    }

    /// The same, but quicker if the hands are like those of `earlier`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn view_from(&self, earlier: &View, duel: &Narrow) -> View {
        let (mine, theirs) = (duel.mine.cards(), duel.theirs.cards());
        let hands = if duel.is_second { [theirs, mine] } else { [mine, theirs] };
        let ([first, second], lost) = (hands, seemingly_lost(hands, self.values));
        let (spent, top) =
            (|side: usize| self.dealt[side] & !hands[side], |hand: Cards| Bits::only(hand.highest()));
        let (inputs, mut sums) =
            ([spent(0), spent(1), top(first), top(second), lost[0], lost[1]], earlier.sums);
        for ((weights, now), before) in self.weights.iter().zip(inputs).zip(earlier.inputs) {
            for bit in (now ^ before).ascending() {
                sums.add(if now.has(bit) { 1.0 } else { -1.0 }, &weights[bit as usize]);
            }
        }
        View { inputs, sums }
    }

    /// The log-odds that the mover loses, where `view` is of their hands or of some like them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn odds_of_loss(&self, view: &View, duel: &Narrow) -> f32 {
        const LANES: usize = 8;
        let (hidden, output, bias) = self.layer(view, duel);
        // A sum for each lane lets the compiler use vectors, with the same result on every processor. It does so only
        // if it cannot see that they are then added up.
        let product = |unit: usize| hidden.0[unit] * output.0[unit];
        let sums: [f32; LANES] = black_box(from_fn(|lane| {
            (1..NETWORK_UNITS / LANES).fold(product(lane), |sum, row| sum + product(row * LANES + lane))
        }));
        let halves: [f32; 4] = from_fn(|lane| sums[lane] + sums[lane + 4]);
        (halves[0] + halves[2]) + (halves[1] + halves[3]) + bias
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn odds_near(&self, earlier: &View, duel: &Narrow) -> f32 {
        self.odds_of_loss(&self.view_from(earlier, duel), duel)
    }

    /// The hidden units, the weights with which they are read, and the bias.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn layer(&self, view: &View, duel: &Narrow) -> (Units, Units, f32) {
        let (turn, [pile, band, shifted]) = (&self.turns[usize::from(duel.is_second)], places(duel.pile));
        let (pile, band, shifted) = (&turn.piles[pile], &turn.bands[band], &turn.bands[shifted]);
        let hidden = from_fn(|unit| {
            let sum = view.sums.0[unit] + pile.input.0[unit] + band.input.0[unit];
            if sum > 0.0 { sum } else { 0.0 }
        });
        let output = from_fn(|unit| pile.output.0[unit] + shifted.output.0[unit] + turn.output.0[unit]);
        (Units(hidden), Units(output), pile.bias)
    }

    /// One step of gradient descent, toward this `chance` that the mover loses. It gives the error before.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn learn(&mut self, view: &View, duel: &Narrow, chance: f32, rate: f32) -> f32 {
        let error = chance - as_chance(self.odds_of_loss(view, duel));
        if error.abs() < NETWORK_LEAST_ERROR {
            return error;
        }
        let (step, (hidden, output, _)) = (error * rate, self.layer(view, duel));
        let slope = Units(from_fn(|unit| if hidden.0[unit] > 0.0 { output.0[unit] } else { 0.0 }));
        let [for_high_piles, for_bands, for_all, for_bias, for_cards] = NETWORK_RATES.map(|rate| rate * step);
        let (turn, [pile, band, shifted]) = (&mut self.turns[usize::from(duel.is_second)], places(duel.pile));
        let (pile, is_fine) = (&mut turn.piles[pile], duel.pile < NETWORK_FINE_PILES);
        pile.input.add(if is_fine { step } else { 0.0 }, &slope);
        pile.output.add(if is_fine { step } else { for_high_piles }, &hidden);
        pile.bias += for_bias;
        turn.bands[band].input.add(step, &slope);
        turn.bands[shifted].output.add(for_bands, &hidden);
        turn.output.add(for_all, &hidden);
        for (weights, input) in self.weights.iter_mut().zip(view.inputs) {
            input.ascending().for_each(|bit| weights[bit as usize].add(for_cards, &slope));
        }
        error
    }
}

pub(super) fn as_chance(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

/// The pile, its band, and its band if the bands are shifted by half.
#[inline(always)]
fn places(pile: u32) -> [usize; 3] {
    [pile, pile / NETWORK_BAND, (pile + NETWORK_BAND / 2) / NETWORK_BAND].map(|place| place as usize)
}

/// Each player's gaps from which they cannot leave such a gap of the other's, with a card that they can spare.
#[inline(always)]
fn seemingly_lost(hands: [Cards; 2], values: Cards) -> [Cards; 2] {
    let (mut open, mut lost) = (hands.map(|hand| values & !hand), [Bits::EMPTY; 2]);
    while let Some(gap) = (open[0] | open[1]).pop_lowest() {
        let found = open.map(|open| open & Bits::only(gap));
        lost = from_fn(|side| lost[side] | found[side]);
        open = from_fn(|side| {
            let spare = hands[side] & Bits::at_least(gap.min(lost[1 - side].lowest() + 1));
            open[side] & !found[side] & !if found[1 - side].is_empty() { Bits::EMPTY } else { spare << gap }
        });
    }
    lost
}
