//! Any players and any cards under house rules, with each hand as a count of each value.

use super::descent::{Found, enter};
use crate::budget::{Meter, SolveError, deeper};
use crate::game::{Hand, HouseRules, Position, Seat, Team};
use crate::solve::search::cache::{Cache, Entry};
use crate::solve::search::general::Weights;

/// What is held: by each seat, or just once if it is a pool.
fn held(position: &Position) -> &[Hand] {
    match position.mover().filter(|_| position.rules().has(HouseRules::POOL)) {
        Some(mover) => std::slice::from_ref(position.hand(mover)),
        None => position.hands(),
    }
}

/// The most that each of those can come to.
pub(super) fn most_held(position: &Position) -> Vec<Hand> {
    let hands = held(position);
    if !position.rules().has(HouseRules::PASS_ON) {
        return hands.to_vec();
    }
    let all = Hand::new(hands.iter().flat_map(Hand::cards).copied()).expect("`pass-on` limits all the cards");
    vec![all; hands.len()]
}

pub(super) fn search(
    position: &Position,
    team: Team,
    weights: &Weights,
    table: &Cache,
    meter: Meter,
) -> Found {
    let counts = weights.counts(held(position)).expect("the weights are for these cards, or for more");
    let stacks = weights.seats.iter().flatten().zip(counts.iter().flatten());
    let cards = stacks.flat_map(|(stack, &count)| &stack.weights[..count.into()]);
    let seats = |team: Team| team.seats().fold(0, |bits, seat| bits | 1 << seat.index());
    let turn = Turn {
        pile: position.pile().get(),
        mover: position.mover().map_or(0, Seat::index),
        still_in: seats(position.still_in().collect()),
        cards: cards.fold(0, |sum, &weight| sum.wrapping_add(weight)),
        depth: 0,
    };
    Search { rules: position.rules(), team: seats(team), weights, counts, table, meter }.winning_card(turn)
}

#[derive(Clone, Copy)]
struct Turn {
    pile: u32,
    mover: usize,
    /// A bit for each seat.
    still_in: u8,
    /// The weight of all that is held.
    cards: u128,
    depth: u64,
}

impl Turn {
    fn passed(self) -> Self {
        let later = self.still_in.rotate_right(self.mover as u32 + 1).trailing_zeros() as usize;
        Self { mover: (self.mover + 1 + later) % 8, depth: self.depth + 1, ..self }
    }

    fn with_mover_out(self) -> Self {
        Self { still_in: self.still_in & !(1 << self.mover), ..self }.passed()
    }
}

struct Search<'a> {
    rules: HouseRules,
    /// A bit for each member.
    team: u8,
    weights: &'a Weights,
    /// Of each stack of the `weights`.
    counts: Vec<Vec<u16>>,
    table: &'a Cache,
    meter: Meter,
}

impl Search<'_> {
    fn is_member(&self, seat: usize) -> bool {
        self.team >> seat & 1 == 1
    }

    /// Which of the counts the mover plays from, and how many of its stacks fit.
    fn hand(&self, turn: Turn) -> (usize, usize) {
        let hand = if self.rules.has(HouseRules::POOL) { 0 } else { turn.mover };
        (hand, self.weights.seats[hand].partition_point(|stack| stack.value <= turn.pile))
    }

    fn team_wins(&mut self, mut turn: Turn) -> Result<bool, SolveError> {
        // Rule 7, and `House.one_side_left`.
        while turn.still_in & self.team != 0 && turn.still_in & !self.team != 0 {
            let (hand, fitting) = self.hand(turn);
            if self.counts[hand][..fitting].iter().any(|&count| count > 0) {
                return Ok(deeper(|| self.winning_card(turn))?.is_some() == self.is_member(turn.mover));
            }
            // Rule 6.
            turn = turn.with_mover_out();
        }
        Ok(turn.still_in & self.team != 0)
    }

    fn winning_card(&mut self, turn: Turn) -> Found {
        enter(&mut self.meter, turn.depth)?;
        let (hand, fitting) = self.hand(turn);
        let last_stone = self.weights.seats[hand][..fitting].last().filter(|stack| stack.value == turn.pile);
        if last_stone.is_some() && self.counts[hand][fitting - 1] > 0 {
            return Ok(Some(turn.pile));
        }
        let seats = u32::from_le_bytes([turn.mover as u8, turn.still_in, self.team, 0]);
        let key =
            [turn.cards as u64, (turn.cards >> 64) as u64, u64::from(seats) << 32 | u64::from(turn.pile)];
        if let Some(known) = self.table.get(&key).and_then(Entry::decision) {
            return Ok(known);
        }
        let steps = self.meter.steps;
        let found = self.try_each_card(turn, hand, fitting)?;
        self.table.put(&key, Entry::decided(found), self.meter.steps - steps);
        Ok(found)
    }

    fn try_each_card(&mut self, turn: Turn, hand: usize, fitting: usize) -> Found {
        let (seats, wanted) = (&self.weights.seats, self.is_member(turn.mover));
        let receiver = self.rules.has(HouseRules::PASS_ON).then_some(turn.passed().mover);
        for (index, stack) in seats[hand][..fitting].iter().enumerate().rev() {
            let Some(kept) = self.counts[hand][index].checked_sub(1) else { continue };
            let mut cards = turn.cards.wrapping_sub(stack.weights[usize::from(kept)]);
            self.counts[hand][index] -= 1;
            if let Some(receiver) = receiver {
                let count = &mut self.counts[receiver][index];
                cards = cards.wrapping_add(seats[receiver][index].weights[usize::from(*count)]);
                *count += 1;
            }
            let wins = self.team_wins(Turn { pile: turn.pile - stack.value, cards, ..turn.passed() });
            receiver.into_iter().for_each(|receiver| self.counts[receiver][index] -= 1);
            self.counts[hand][index] += 1;
            if wins? == wanted {
                return Ok(Some(stack.value));
            }
        }
        // Rule 5: every overdraw leaves the others the same game.
        let oversized = (fitting..seats[hand].len()).find(|&index| self.counts[hand][index] > 0);
        Ok(match oversized.filter(|_| !self.rules.has(HouseRules::NO_OVERDRAW)) {
            Some(index) if self.team_wins(turn.with_mover_out())? == wanted => Some(seats[hand][index].value),
            _ => None,
        })
    }
}
