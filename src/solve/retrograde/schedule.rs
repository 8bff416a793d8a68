//! Which turns of a game can come, with which players still in, and at what piles.
//!
//! Each turn of a player costs them a card or puts them out. So the round and the seat tell how many cards
//! everyone still in has played.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::question::Question;
use crate::budget::{Budget, SolveError};

/// Bit `i` is set while player `i` is in.
pub(super) type Live = u8;

pub(super) fn members(live: Live) -> impl DoubleEndedIterator<Item = usize> + Clone {
    (0..8).filter(move |player| live >> player & 1 == 1)
}

/// One player's turn in one round, before rule 6 is applied.
pub(super) struct ScheduledTurn {
    round: usize,
    pub(super) player: usize,
    /// Each set of players that may be in, with both sides present, and bounds on the pile.
    pub(super) cases: Vec<(Live, RangeInclusive<u64>)>,
}

impl ScheduledTurn {
    pub(super) fn bytes(&self) -> f64 {
        (size_of::<Self>() + self.cases.capacity() * size_of::<(Live, RangeInclusive<u64>)>()) as f64
    }

    pub(super) fn cards_played_by(&self, player: usize) -> usize {
        self.round + usize::from(player < self.player)
    }
}

pub(super) fn everyone(question: &Question) -> Live {
    u8::MAX >> (8 - question.hands.len())
}

/// Whether both sides still have a player. Otherwise the result is known.
pub(super) fn is_contested(question: &Question, live: Live) -> bool {
    live & question.allies != 0 && live & !question.allies != 0
}

/// The turns in the order of play. It may list cases that cannot arise, but omits none that can.
pub(super) fn turns(question: &Question, budget: &Budget) -> Result<Vec<ScheduledTurn>, SolveError> {
    let mut waiting = BTreeMap::from([(everyone(question), question.piles.clone())]);
    let (mut turns, mut smallest_played, mut bytes) = (Vec::new(), [0; 8], 0.0);
    for (round, player) in
        (0..).flat_map(|round| (0..question.hands.len()).map(move |player| (round, player)))
    {
        waiting.retain(|&live, _| is_contested(question, live));
        if waiting.is_empty() {
            break;
        }
        let hand = &question.hands[player];
        let has_turn = |live: &Live| live >> player & 1 == 1;
        let cases: Vec<_> = waiting.clone().into_iter().filter(|(live, _)| has_turn(live)).collect();
        waiting.retain(|live, _| !has_turn(live));
        let mut reach = |live: Live, low: u64, high: u64| {
            if low <= high {
                let known = waiting.entry(live).or_insert(low..=high);
                *known = low.min(*known.start())..=high.max(*known.end());
            }
        };
        for (live, piles) in &cases {
            let (low, high, without) = (*piles.start(), *piles.end(), live & !(1 << player));
            let (Some(&next_smallest), Some(&largest)) = (hand.get(round), hand.last()) else {
                reach(without, low, high);
                continue;
            };
            reach(without, low, high.min(u64::from(largest) - 1));
            // The pile is largest when everyone has played their smallest cards.
            let least_taken: u64 = members(*live).map(|other| smallest_played[other]).sum();
            let most_left = question.top().saturating_sub(least_taken + u64::from(next_smallest));
            reach(*live, low.saturating_sub(largest.into()).max(1), most_left.min(high - 1));
        }
        smallest_played[player] += hand.get(round).map_or(0, |&card| u64::from(card));
        let turn = ScheduledTurn { round, player, cases };
        bytes += turn.bytes();
        budget.check().and_then(|()| budget.check_scratch(bytes))?;
        turns.push(turn);
    }
    Ok(turns)
}
