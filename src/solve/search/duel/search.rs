//! The main loop: the steps by which a position is decided, in the order that they are tried.

use super::admission::Admission;
use super::endgame::Endgames;
use super::history::History;
use super::lopsided::Shape;
use super::spacing::Spacing;
use super::state::Duel;
use super::{gap, mirror};
use crate::budget::{Budget, deeper};
use crate::solve::search::bits::Bits;
use crate::solve::search::cache::{Cache, Entry};
use crate::solve::search::tuning::{
    EXPECTATION_ODDS, HISTORY_MOVES, MEMORY_IN_USE, MEMORY_SHARES, MIRROR_LEAST_TURNS, STEPS_WORTH_STORING,
    Technique,
};
use crate::solve::search::worker::{Found, Stop, Worker};

/// What the search has learnt about hands that are held in one way.
pub(super) struct Caches {
    pub(super) positions: Cache,
    pub(super) families: Cache,
    pub(super) parts: Cache,
}

impl Caches {
    pub(super) fn new(budget: &Budget) -> Self {
        let [positions, families, parts] =
            MEMORY_SHARES.map(|share| Cache::new(budget, MEMORY_IN_USE * share));
        Self { positions, families, parts }
    }

    pub(super) fn bytes(&self) -> usize {
        self.positions.bytes() + self.families.bytes() + self.parts.bytes()
    }
}

/// What a step came to, if it was not stopped.
pub(super) enum Attempt {
    /// With the mover's winning card, or none.
    Decided(Option<u32>),
    Open,
}

impl Attempt {
    /// Leaves the position open if a technique does not suit it.
    #[inline(always)]
    pub(super) fn of(found: Found) -> Result<Self, Stop> {
        match found {
            Err(Stop::Unsuited) => Ok(Self::Open),
            found => found.map(Self::Decided),
        }
    }
}

/// What the caller expects for the mover.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expected {
    Win,
    /// A win by leaving the line. Many upsets lead to the same one, so it is always worth looking up.
    Departure,
    Loss,
}

/// A position on its way through the steps.
pub(super) struct Node<S, const N: usize, const P: usize> {
    pub(super) duel: Duel<S, N, P>,
    /// The cards that are not yet known to lose.
    pub(super) moves: Bits<N>,
    /// A guess at the log-odds that the mover wins.
    pub(super) odds: f32,
    is_outsize: bool,
    /// Whether two rounds cannot finish it.
    is_deep: bool,
    /// A likely win near the end is cheaper to find again than to look up.
    is_worth_a_lookup: bool,
    /// What the table has on it.
    pub(super) entry: Option<Entry>,
    first_step: u64,
}

/// One thread's state.
pub(super) struct Searcher<'a, S, const N: usize, const P: usize> {
    pub(super) tables: &'a Caches,
    pub(super) worker: Worker<'a>,
    pub(super) endgames: Endgames<'a>,
    pub(super) history: History<S, N, P>,
    pub(super) admission: Admission,
    pub(super) shape: Shape,
    /// The step at which the search's turn runs out.
    allowance: u64,
}

impl<'a, S: Spacing, const N: usize, const P: usize> Searcher<'a, S, N, P> {
    pub(super) fn new(start: &Duel<S, N, P>, tables: &'a Caches, mut worker: Worker<'a>) -> Self {
        let shape = Shape::of(start, &mut worker.counters);
        Self {
            tables,
            endgames: Endgames::new(worker.counters.fresh()),
            history: History::new(start, shape.large, worker.counters.is_on(Technique::History)),
            admission: Admission::new(start),
            shape,
            allowance: u64::MAX,
            worker,
        }
    }

    /// The mover's winning card. Cards outside `moves` are known to lose.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn decide(&mut self, duel: &Duel<S, N, P>, moves: Bits<N>, expected: Expected) -> Found {
        step!(self.endgame(duel, moves));
        deeper(|| decide_long(self, duel, moves, expected))
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn decide_long(&mut self, duel: &Duel<S, N, P>, moves: Bits<N>, expected: Expected) -> Found {
        found!(Ok(duel.mine.card_of(duel.pile)));
        let node = &mut self.enter(duel, moves, expected)?;
        step!(self.look_up(node));
        let found = self.expand(node)?;
        self.record(node, found);
        Ok(found)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn expand(&mut self, node: &mut Node<S, N, P>) -> Found {
        step!(self.outsize_moves(node));
        step!(self.deep_position(node));
        step!(self.mirror(node));
        step!(self.moves_into_endgames(node));
        let next = if node.odds > 0.0 { Expected::Loss } else { Expected::Win };
        self.try_moves(&node.duel, node.moves, HISTORY_MOVES, next)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn endgame(&mut self, duel: &Duel<S, N, P>, moves: Bits<N>) -> Result<Attempt, Stop> {
        if !duel.long_moves().is_empty() || (self.shape.is_outsize(duel) && !self.shape.is_small(duel.pile)) {
            return Ok(Attempt::Open);
        }
        let attempt = Attempt::of(self.endgames.winning_card(duel, moves, &mut self.worker))?;
        if let Attempt::Decided(found) = attempt {
            self.history.learn(duel, found.is_some());
        }
        Ok(attempt)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn enter(
        &mut self,
        duel: &Duel<S, N, P>,
        moves: Bits<N>,
        expected: Expected,
    ) -> Result<Node<S, N, P>, Stop> {
        self.worker.spend(1)?;
        let duel = duel.trimmed();
        let is_outsize = self.shape.is_outsize(&duel);
        // Trimming may have emptied a hand.
        let is_deep = !is_outsize && duel.pile / 2 >= duel.round() && !duel.long_moves().is_empty();
        let expectation = if expected == Expected::Loss { -EXPECTATION_ODDS } else { EXPECTATION_ODDS };
        let odds = if is_outsize { 0.0 } else { self.history.odds(&duel) + expectation };
        Ok(Node {
            moves: moves & gap::open_moves(&duel),
            is_worth_a_lookup: is_deep || odds < EXPECTATION_ODDS || expected == Expected::Departure,
            entry: None,
            first_step: self.worker.meter.steps,
            duel,
            odds,
            is_outsize,
            is_deep,
        })
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn look_up(&mut self, node: &mut Node<S, N, P>) -> Result<Attempt, Stop> {
        if node.is_worth_a_lookup {
            let (table, key) = (&self.tables.positions, node.duel.key(node.duel.pile));
            node.entry = self.worker.counters.finds(Technique::Transpositions, || table.get(key.words()));
        }
        Ok(node.entry.and_then(Entry::decision).map_or(Attempt::Open, Attempt::Decided))
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn outsize_moves(&mut self, node: &Node<S, N, P>) -> Result<Attempt, Stop> {
        if !node.is_outsize {
            return Ok(Attempt::Open);
        }
        self.check_allowance()?;
        let moves = node.moves & self.endgames.hopeful_moves(&node.duel);
        self.try_moves(&node.duel, moves, 0, Expected::Win).map(Attempt::Decided)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn deep_position(&mut self, node: &Node<S, N, P>) -> Result<Attempt, Stop> {
        if node.is_deep { self.decide_deep(node).map(Attempt::Decided) } else { Ok(Attempt::Open) }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn mirror(&mut self, Node { duel, odds, .. }: &Node<S, N, P>) -> Result<Attempt, Stop> {
        let is_lost = *odds <= 0.0
            && duel.pile / MIRROR_LEAST_TURNS > duel.mine.top()
            && self.worker.counters.shows(Technique::Mirrors, || mirror::is_mirrored(duel));
        Ok(if is_lost { Attempt::Decided(None) } else { Attempt::Open })
    }

    /// For a likely winner these are the cheapest to try, all in one call.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn moves_into_endgames(&mut self, node: &mut Node<S, N, P>) -> Result<Attempt, Stop> {
        if node.odds > 0.0 {
            let long_moves = node.duel.long_moves();
            let found = self.endgames.winning_card(&node.duel, node.moves & !long_moves, &mut self.worker);
            match Attempt::of(found)? {
                Attempt::Decided(None) => node.moves = node.moves & long_moves,
                attempt => return Ok(attempt),
            }
        }
        Ok(Attempt::Open)
    }

    /// The first of `moves` that wins. The history picks the first `ordered` of them, and the rest go largest first.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn try_moves(&mut self, duel: &Duel<S, N, P>, mut moves: Bits<N>, ordered: u32, next: Expected) -> Found {
        for tried in 0..moves.len() {
            let card = if tried < ordered { self.history.best(duel, moves) } else { moves.highest() };
            moves = moves ^ Bits::only(card);
            if self.decide(&duel.after(card), Bits::ALL, next)?.is_none() {
                return Ok(Some(card));
            }
        }
        Ok(None)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn record(&mut self, node: &Node<S, N, P>, found: Option<u32>) {
        let steps = self.worker.meter.steps - node.first_step;
        if node.is_deep || (steps >= STEPS_WORTH_STORING[0] && (node.is_worth_a_lookup || found.is_none())) {
            self.tables.positions.put(node.duel.key(node.duel.pile).words(), Entry::decided(found), steps);
        }
        if !node.is_outsize {
            self.history.learn(&node.duel, found.is_some());
            self.worker.counters.shows(Technique::History, || found.is_some() == (node.odds > 0.0));
        }
    }

    /// What `search` finds, unless it takes more than about so many `steps`.
    pub(super) fn within(
        &mut self,
        steps: u64,
        search: impl FnOnce(&mut Self) -> Found,
    ) -> Result<Attempt, Stop> {
        self.allowance = self.worker.meter.steps.saturating_add(steps);
        let found = search(self);
        self.allowance = u64::MAX;
        match found {
            Err(Stop::Allowance) => Ok(Attempt::Open),
            found => found.map(Attempt::Decided),
        }
    }

    /// A line with no upset never asks: it is a proof, and is worth finishing whatever its length.
    pub(super) fn check_allowance(&self) -> Result<(), Stop> {
        if self.worker.meter.steps > self.allowance { Err(Stop::Allowance) } else { Ok(()) }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn decide_long<S: Spacing, const N: usize, const P: usize>(
    searcher: &mut Searcher<'_, S, N, P>,
    duel: &Duel<S, N, P>,
    moves: Bits<N>,
    expected: Expected,
) -> Found {
    searcher.decide_long(duel, moves, expected)
}
