//! The path for any number of players, and for wide ranges of piles.
//!
//! A state is the set of cards that each player still in has played. Its value is the set of *current* piles
//! at which the mover's side can force a win: the union, over the mover's choices, of what that side wins next.
//! Turns are taken last to first, and each set of players keeps only the block of states of its next turn.
//! A value is right at every pile that the state can have. Elsewhere it may be wrong, and is never read.
//!
//! Most states have everyone in. Those tell all the stones taken, so they can hold just a strip of *starting* piles.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::census::{self, Census};
use super::lattice::{self, Level};
use super::piles::{Bits, Piles};
use super::question::{Cost, Findings, Question};
use super::schedule::{self, Live, ScheduledTurn, members};
use super::strips::{self, Pass, at_least};
use crate::budget::{Budget, SolveError};
use crate::game::PileSet;

/// The words of the bitset that holds piles up to `top`, if one does.
fn bitset_words(top: u64) -> Option<u64> {
    [2, 4, 16].into_iter().find(|words| top < 64 * words)
}

fn most_played(question: &Question, turns: &[ScheduledTurn], player: usize) -> usize {
    turns.len().div_ceil(question.hands.len()).min(question.hands[player].len()) + 1
}

/// For one pass over all the piles, and then for each width of strip.
pub(super) fn costs(question: &Question, budget: &Budget) -> Result<Vec<Cost>, SolveError> {
    let (top, turns) = (question.top(), schedule::turns(question, budget)?);
    let schedule: f64 = turns.iter().map(ScheduledTurn::bytes).sum();
    let (mut sets, mut lattices) = (Vec::<Vec<f64>>::new(), 0.0);
    for (player, hand) in question.hands.iter().enumerate() {
        let most_played = most_played(question, &turns, player);
        let census =
            Census::new(hand, top, census::unit(top), most_played, &budget.holding(schedule as u64))?;
        sets.push((0..=most_played).map(|played| census.sets(played)).collect());
        lattices += census.lattice_bytes();
    }
    let sums: Vec<u64> =
        question.hands.iter().map(|hand| hand.iter().map(|&card| u64::from(card)).sum()).collect();
    let cost = |width: Option<u64>| {
        let mut blocks = [0.0_f64; 256];
        let (mut peak, mut held, mut work) = (0.0_f64, 0.0, 0.0);
        for turn in turns.iter().rev() {
            budget.check()?;
            for (live, piles) in &turn.cases {
                let states: f64 =
                    members(*live).map(|player| sets[player][turn.cards_played_by(player)]).product();
                let (bytes_each, work_each) =
                    match (width.filter(|_| *live == schedule::everyone(question)), bitset_words(top)) {
                        (Some(width), _) => (width as f64 / 8.0, 3.0),
                        (None, Some(words)) => (8.0 * words as f64, 2.0 * words as f64),
                        (None, None) => {
                            // Membership flips only at a sum of some of the cards left, or just above one.
                            let left =
                                members(*live).map(|p| question.hands[p].len() - turn.cards_played_by(p));
                            let sum: u64 = members(*live).map(|player| sums[player]).sum();
                            let piles =
                                if *live == schedule::everyone(question) { &question.piles } else { piles };
                            let spread = sum.min(piles.end() - piles.start()) as f64;
                            let flips = spread.min(2.0_f64.powi(left.sum::<usize>() as i32 + 1)) + 4.0;
                            (48.0 + 16.0 * flips, 200.0 + 5.0 * flips)
                        }
                    };
                let bytes = (states * bytes_each).min(f64::MAX / 1024.0);
                peak = peak.max(held + bytes);
                held += bytes - std::mem::replace(&mut blocks[usize::from(*live)], bytes);
                let choices = question.hands[turn.player].len().min(sets[turn.player][1] as usize) / 2 + 2;
                work += 500.0 + states * choices as f64 * work_each;
            }
        }
        let (passes, result) = width
            .map_or((1.0, 0.0), |width| (strips::passes(question, width), strips::result_bytes(question)));
        Ok(Cost { bytes: peak + lattices + schedule + result, work: work * passes, width })
    };
    let widths = strips::widths(&question.piles).filter(|_| !turns.is_empty());
    [None].into_iter().chain(widths.map(Some)).map(cost).collect()
}

pub(super) fn run(question: &Question, cost: Cost, budget: &Budget) -> Result<Findings, SolveError> {
    match bitset_words(question.top()) {
        Some(2) => run_with::<Bits<2>>(question, cost, budget),
        Some(4) => run_with::<Bits<4>>(question, cost, budget),
        Some(_) => run_with::<Bits<16>>(question, cost, budget),
        None => run_with::<PileSet>(question, cost, budget),
    }
}

/// The values of one turn's states for one set of players. The first of them varies slowest.
struct Block<P> {
    mover: usize,
    values: Vec<P>,
    /// Instead of the values, a few bytes for each state with a bit for each starting pile of the strip.
    strips: Vec<u8>,
}

fn run_with<P: Piles>(question: &Question, cost: Cost, budget: &Budget) -> Result<Findings, SolveError> {
    let Some(width) = cost.width else {
        return solve::<P, _>(question, cost, budget, |start, moves| {
            let wins = start
                .map_or_else(|| PileSet::from_iter([question.piles.clone()]), |case| case.value(0).to_set());
            Findings { wins, moves }
        });
    };
    strips::solve(question, |left| {
        let strip =
            Question { hands: question.hands.clone(), piles: strips::highest(&left, width), ..*question };
        solve::<P, _>(&strip, cost, budget, |start, moves| Pass {
            lowest_pile: *strip.piles.start(),
            wins: start.map_or(u64::MAX, |case| case.strip(0)),
            moves,
        })
    })
}

/// One pass. `report` is given the first turn, unless everyone is on one side, and the winning moves.
fn solve<P: Piles, T>(
    question: &Question,
    cost: Cost,
    budget: &Budget,
    report: impl FnOnce(Option<&Case<'_, P>>, Vec<u32>) -> T,
) -> Result<T, SolveError> {
    let turns = schedule::turns(question, budget)?;
    let mut cards = question.hands[0].clone();
    cards.dedup();
    let Some((start, later)) = turns.split_first() else { return Ok(report(None, cards)) };
    let lattices = (question.hands.iter().enumerate())
        .map(|(player, hand)| {
            lattice::build(hand, question.top(), most_played(question, &turns, player), budget)
        })
        .collect::<Result<Vec<_>, _>>()?;
    let mut blocks: HashMap<Live, Block<P>> = HashMap::new();
    for turn in later.iter().rev() {
        for (live, piles) in &turn.cases {
            let case = Case::new(question, &lattices, turn, (*live, piles.clone()), cost.width, &blocks);
            let mut block = Block { mover: turn.player, values: Vec::new(), strips: Vec::new() };
            if let Some(bytes) = case.strip_bytes {
                block.strips = tabulate((case.states(), bytes), 0, cost, budget, |state, place| {
                    place.iter_mut().zip(case.strip(state).to_le_bytes()).for_each(|(to, byte)| *to = byte);
                })?;
            } else {
                block.values = tabulate((case.states(), 1), P::none(), cost, budget, |state, place| {
                    place[0] = case.value(state);
                })?;
            }
            blocks.insert(*live, block);
        }
    }
    let everyone = (schedule::everyone(question), question.piles.clone());
    let case = Case::new(question, &lattices, start, everyone, cost.width, &blocks);
    let (lowest_pile, top) = question.piles.clone().into_inner();
    let wins_with = |&(index, card): &(usize, u32)| match case.strip_bytes {
        _ if u64::from(card) > top => case.by_going_out(0, card).contains(top),
        Some(bytes) => case.strip_by_taking(index, card.into(), bytes) >> (top - lowest_pile) & 1 == 1,
        None => case.by_taking(index, card.into()).contains(top),
    };
    Ok(report(Some(&case), cards.into_iter().enumerate().filter(wins_with).map(|(_, card)| card).collect()))
}

/// `each` items for each of the `states`, set by `fill`.
fn tabulate<T: Clone + Send>(
    (states, each): (usize, usize),
    blank: T,
    cost: Cost,
    budget: &Budget,
    fill: impl Fn(usize, &mut [T]) + Sync,
) -> Result<Vec<T>, SolveError> {
    const STATES_PER_JOB: usize = 256;
    const STATES_PER_BATCH: usize = 1 << 18;
    let mut items = Vec::new();
    items
        .try_reserve_exact(states.saturating_mul(each))
        .map_err(|_| budget.out_of_memory(cost.bytes, false))?;
    // A batch at a time, since even clearing a whole block could outlast the deadline.
    for first in (0..states).step_by(STATES_PER_BATCH) {
        items.resize(states.min(first + STATES_PER_BATCH) * each, blank.clone());
        let jobs = items[first * each..].chunks_mut(STATES_PER_JOB * each).enumerate();
        budget.share_out(jobs, |(): &mut (), (job, items)| {
            let states = items.chunks_mut(each).zip(first + job * STATES_PER_JOB..);
            states.for_each(|(place, state)| fill(state, place));
        })?;
    }
    Ok(items)
}

/// One turn, for one set of players.
struct Case<'a, P> {
    question: &'a Question,
    mover: usize,
    live: Live,
    piles: RangeInclusive<u64>,
    /// The size of a state, if it holds a strip.
    strip_bytes: Option<usize>,
    /// The played sets of each player still in.
    levels: Vec<&'a Level>,
    /// The mover's played sets, before and after the move.
    before: &'a Level,
    after: &'a Level,
    /// The number of combinations of the later seats' sets.
    stride: usize,
    /// The next turn's block if the mover stays in, and if the mover goes out.
    staying: Option<&'a Block<P>>,
    leaving: Option<&'a Block<P>>,
}

impl<'a, P: Piles> Case<'a, P> {
    fn new(
        question: &'a Question,
        lattices: &'a [Vec<Level>],
        turn: &ScheduledTurn,
        (live, piles): (Live, RangeInclusive<u64>),
        width: Option<u64>,
        blocks: &'a HashMap<Live, Block<P>>,
    ) -> Self {
        let mover = turn.player;
        let level = |player: usize| &lattices[player][turn.cards_played_by(player)];
        Self {
            question,
            mover,
            live,
            piles,
            strip_bytes: width
                .filter(|_| live == schedule::everyone(question))
                .map(|width| width as usize / 8),
            levels: members(live).map(level).collect(),
            before: level(mover),
            after: &lattices[mover][turn.cards_played_by(mover) + 1],
            stride: members(live)
                .filter(|&player| player > mover)
                .map(|player| level(player).len())
                .product(),
            staying: blocks.get(&live),
            leaving: blocks.get(&(live & !(1 << mover))),
        }
    }

    fn states(&self) -> usize {
        self.levels.iter().map(|level| level.len()).product()
    }

    fn value(&self, state: usize) -> P {
        let piles = self.possible_piles(state);
        if piles.is_empty() {
            return P::none();
        }
        let (without_mover, largest_card, moves) = self.choices(state);
        let wins = self.by_going_out(without_mover, largest_card);
        moves.fold(wins, |wins, (next, card)| wins.union(&self.by_taking(next, card))).within(piles)
    }

    /// [`Self::value`] by starting pile, for a state with everyone in.
    fn strip(&self, state: usize) -> u64 {
        let (taken, lowest_pile) = (self.taken(state), *self.question.piles.start());
        let Some(bytes) = self.strip_bytes.filter(|_| taken < self.question.top()) else { return 0 };
        let (without_mover, largest_card, moves) = self.choices(state);
        let can_leave = if largest_card == 0 {
            u64::MAX
        } else {
            !at_least(taken + u64::from(largest_card), lowest_pile)
        };
        let mut wins = 0;
        if let Some((block, value)) = self
            .leaving
            .filter(|_| can_leave != 0)
            .and_then(|block| Some((block, block.values.get(without_mover)?)))
        {
            let current = value.word_from(lowest_pile.saturating_sub(taken));
            wins = self.for_mover(block, current << taken.saturating_sub(lowest_pile)) & can_leave;
        }
        moves.fold(wins, |wins, (next, card)| wins | self.strip_by_taking(next, taken + card, bytes))
    }

    /// The state without the mover, their largest card, and the next state and the card for each of their moves.
    #[inline(always)]
    fn choices(&self, state: usize) -> (usize, u32, impl Iterator<Item = (usize, u64)>) {
        let (outer, later) = (state / self.stride, state % self.stride);
        let (earlier, set) = (outer / self.before.len(), outer % self.before.len());
        let moves = self.before.links(set).iter().map(move |&link| {
            let next = (earlier * self.after.len() + link as usize) * self.stride + later;
            (next, self.after.sums[link as usize] - self.before.sums[set])
        });
        (earlier * self.stride + later, self.before.largest_left[set], moves)
    }

    fn taken(&self, mut state: usize) -> u64 {
        let mut taken = 0;
        for level in self.levels.iter().rev() {
            taken += level.sums[state % level.len()];
            state /= level.len();
        }
        taken
    }

    fn possible_piles(&self, state: usize) -> RangeInclusive<u64> {
        let taken = self.taken(state);
        // Once a player is out, the state no longer tells all that has been taken.
        let all_in = self.live == schedule::everyone(self.question);
        let low = if all_in { self.question.piles.start().saturating_sub(taken) } else { 0 };
        low.max(*self.piles.start())..=self.question.top().saturating_sub(taken).min(*self.piles.end())
    }

    /// Rules 3 and 4: the piles at which playing `card`, into state `next`, wins.
    fn by_taking(&self, next: usize, card: u64) -> P {
        self.mover_side_wins(self.staying, next).before_taking(card)
    }

    /// The same by starting pile, for a move after which `taken` stones are gone.
    fn strip_by_taking(&self, next: usize, taken: u64, bytes: usize) -> u64 {
        let later = self.staying.map_or(0, |block| {
            let onward = block.strips.get(next * bytes..).unwrap_or_default();
            // Bits beyond the strip are never read, so the next states' bytes may come along.
            let word = onward.first_chunk().map_or_else(
                || onward.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
                |&word| u64::from_le_bytes(word),
            );
            self.for_mover(block, word)
        });
        let lowest_pile = *self.question.piles.start();
        at_least(taken, lowest_pile) & (later | !at_least(taken + 1, lowest_pile))
    }

    /// Rules 5 and 6: the piles at which the mover can go out, into state `next`, and their side still wins.
    /// An overdraw and having no card that fits lead to the same state.
    fn by_going_out(&self, next: usize, largest_card: u32) -> P {
        // If the mover is the last of their side, no turn follows and they win nothing.
        let wins = self.mover_side_wins(self.leaving, next);
        if largest_card == 0 { wins } else { wins.within(0..=u64::from(largest_card) - 1) }
    }

    /// Where the turn that follows cannot come, there is no block for it, and no value is needed.
    fn mover_side_wins(&self, block: Option<&Block<P>>, state: usize) -> P {
        match block.and_then(|block| Some((block.mover, block.values.get(state)?))) {
            Some((next_mover, wins)) if self.is_ally(next_mover) => wins.clone(),
            Some((_, wins)) => wins.complement(),
            None => P::none(),
        }
    }

    fn for_mover(&self, block: &Block<P>, wins: u64) -> u64 {
        if self.is_ally(block.mover) { wins } else { !wins }
    }

    fn is_ally(&self, player: usize) -> bool {
        self.question.allies >> player & 1 == self.question.allies >> self.mover & 1
    }
}
