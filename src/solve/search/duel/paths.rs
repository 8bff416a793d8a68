//! The ways to hold two hands, and which of them suits a deal. The search is compiled once for each.

use std::sync::{Arc, Mutex};

use super::hand::Held;
use super::portfolio::Unclaimed;
use super::prover::{Lemmas, Narrow};
use super::search::{Caches, Expected, Searcher};
use super::spacing::{Dense, Ranks, Spacing};
use super::state::Duel;
use crate::budget::{Budget, SolveError};
use crate::game::laws::common_factor;
use crate::game::{Hand, Pile};
use crate::solve::advice::{Client, Question};
use crate::solve::search::bits::Bits;
use crate::solve::search::counters::Techniques;
use crate::solve::search::sets::spendable_sets;
use crate::solve::search::tuning::{MOST_BITS_A_VALUE, PROVER_MEMORY};
use crate::solve::search::worker::{self, Found, Stop, Worker};

/// A question for two players, in the smallest numbers that it can have.
#[derive(Debug)]
pub(in crate::solve::search) struct Deal {
    pile: u32,
    /// The mover's and the opponent's, ascending.
    hands: [Vec<u32>; 2],
    /// Those of both hands, ascending and without repeats.
    pub(super) values: Vec<u32>,
    /// What the pile and the cards were divided by.
    factor: u32,
    /// About how many different sets of cards the loser can spend.
    pub(super) sets: u64,
    /// Its place in [`PATHS`].
    pub(super) path: usize,
}

impl Deal {
    /// It is `None` if no path can hold the hands.
    pub(in crate::solve::search) fn new(pile: Pile, hands: &[Hand; 2]) -> Option<Self> {
        let [mine, theirs] = hands;
        let sets = spendable_sets(pile, mine, &[theirs]).max(spendable_sets(pile, theirs, &[mine])) as u64;
        let cards = hands.iter().flat_map(Hand::cards);
        let factor = cards.fold(0, |factor, card| common_factor(card.get(), factor)).max(1);
        let hands =
            hands.each_ref().map(|hand| Vec::from_iter(hand.cards().iter().map(|card| card.get() / factor)));
        let mut values = hands.concat();
        values.sort_unstable();
        values.dedup();
        let deal = Self { pile: pile.get() / factor, hands, values, factor, sets, path: 0 };
        Some(Self { path: deal.first_suitable_path()?, ..deal })
    }

    /// Whether it takes a path with a bit for every value, which has the most shortcuts.
    pub(in crate::solve::search) fn is_dense(&self) -> bool {
        PATHS[self.path].is_dense
    }

    fn start<S: Spacing, const N: usize, const P: usize>(&self, spacing: S) -> Duel<S, N, P> {
        let [mine, theirs] = self.hands.each_ref().map(|values| Held::new(spacing, values));
        Duel { pile: self.pile, is_second: false, mine, theirs }
    }

    /// The start of a long game with full hands, in which both players have a gap in the lower half.
    fn for_the_prover(&self) -> Option<Narrow> {
        let suits = |hand: &Held<Dense, 1, 1>| !hand.has_lower_half() && hand.is_full();
        PATHS[0]
            .holds(self)
            .then(|| self.start(Dense))
            .filter(|start| suits(&start.mine) && suits(&start.theirs) && start.pile / 2 > start.round())
    }

    fn first_suitable_path(&self) -> Option<usize> {
        let (top, values) = (self.values.last().copied().unwrap_or(0), self.values.len() as u32);
        let is_dense = top < 64 || top <= MOST_BITS_A_VALUE * values;
        let mut holding = (0..PATHS.len()).filter(|&path| PATHS[path].holds(self));
        // Fuzzers take any path that can hold the hands, so that positions small enough to check reach them all.
        match cfg!(fuzzing) {
            true => holding.cycle().nth(self.pile as usize % 60),
            false => holding.find(|&path| is_dense || !PATHS[path].is_dense),
        }
    }
}

/// What the search has learnt on each path, and the values that the bits of its hands stand for.
#[derive(Default)]
pub(in crate::solve::search) struct Duels {
    kept: [Option<(Caches, Ranks)>; PATHS.len()],
    pub(in crate::solve::search) lemmas: Arc<Lemmas>,
}

impl Duels {
    /// The bytes of the tables, less those for the path of `deal`.
    pub(in crate::solve::search) fn bytes_beside(&self, deal: Option<&Deal>) -> usize {
        let path = deal.map(|deal| deal.path);
        let others = self.kept.iter().enumerate().filter(|&(other, _)| Some(other) != path);
        others.flat_map(|(_, kept)| kept).map(|(tables, _)| tables.bytes()).sum()
    }

    /// Drops the tables, less those for the path of `deal`.
    pub(in crate::solve::search) fn forget_beside(&mut self, deal: Option<&Deal>) {
        let path = deal.map(|deal| deal.path);
        self.kept
            .iter_mut()
            .enumerate()
            .filter(|&(other, _)| Some(other) != path)
            .for_each(|(_, kept)| *kept = None);
    }

    /// The mover's winning card.
    pub(in crate::solve::search) fn winning_card(
        &mut self,
        deal: &Deal,
        budget: &Budget,
        techniques: &Techniques,
    ) -> Result<Option<u32>, SolveError> {
        let cards = |side: usize| deal.hands[side].iter().copied();
        if !self.lemmas.is_empty() {
            let card = self.lemmas.winning_card(deal.pile, cards(0), cards(1));
            if card.is_some() || self.lemmas.given_back(deal.pile, cards(0), cards(1)).is_some() {
                return Ok(card.map(|card| card * deal.factor));
            }
        }
        // What an earlier question left must not keep the prover from this one.
        if budget.check_memory(2.0 * self.lemmas.bytes() as f64 / PROVER_MEMORY).is_err() {
            self.lemmas = Arc::default();
        }
        let (tables, ranks) = tables(&mut self.kept, deal, budget);
        let lemmas = Mutex::new(Arc::get_mut(&mut self.lemmas));
        worker::run(budget, techniques, |worker| {
            (PATHS[deal.path].search)(deal, ranks, tables, &lemmas, worker)
        })
    }

    pub(in crate::solve::search) fn advise(
        &mut self,
        deal: &Deal,
        budget: &Budget,
        techniques: &Techniques,
        client: &mut Client<'_>,
    ) {
        let (tables, ranks) = tables(&mut self.kept, deal, budget);
        worker::advise(budget, techniques, client, |worker, client| {
            (PATHS[deal.path].advise)(deal, ranks, tables, worker, client)
        });
    }
}

fn tables<'k>(kept: &'k mut [Option<(Caches, Ranks)>], deal: &Deal, budget: &Budget) -> &'k (Caches, Ranks) {
    let (path, kept) = (&PATHS[deal.path], &mut kept[deal.path]);
    let values = if path.is_dense { &[][..] } else { &deal.values };
    kept.take_if(|(_, ranks)| !values.iter().all(|&value| ranks.has(value)));
    kept.get_or_insert_with(|| (Caches::new(budget), Ranks::new(values)))
}

pub(super) struct Path {
    pub(super) is_dense: bool,
    pub(super) bits: u32,
    pub(super) copies: usize,
    pub(super) search: Search,
    advise: Advise,
}

type Search = fn(&Deal, &Ranks, &Caches, &Unclaimed<'_>, Worker<'_>) -> Found;
type Advise = fn(&Deal, &Ranks, &Caches, Worker<'_>, &mut Client<'_, Stop>);

impl Path {
    const fn dense<const N: usize, const P: usize>() -> Self {
        let search: Search =
            |deal, _, tables, lemmas, worker| search::<_, N, P>(Dense, deal, tables, lemmas, worker);
        let advise: Advise =
            |deal, _, tables, worker, client| advise::<_, N, P>(Dense, deal, tables, worker, client);
        Self { is_dense: true, bits: Bits::<N>::SIZE, copies: 1 << (P - 1), search, advise }
    }

    const fn ranked<const N: usize, const P: usize>() -> Self {
        let search: Search =
            |deal, ranks, tables, lemmas, worker| search::<_, N, P>(ranks, deal, tables, lemmas, worker);
        let advise: Advise =
            |deal, ranks, tables, worker, client| advise::<_, N, P>(ranks, deal, tables, worker, client);
        Self { is_dense: false, bits: Bits::<N>::SIZE, copies: 1 << (P - 1), search, advise }
    }

    pub(super) fn holds(&self, deal: &Deal) -> bool {
        let highest =
            if self.is_dense { deal.values.last().copied().unwrap_or(0) } else { deal.values.len() as u32 };
        let mut stacks = deal.hands.iter().flat_map(|hand| hand.chunk_by(u32::eq));
        highest < self.bits && stacks.all(|equal| equal.len() <= self.copies)
    }
}

/// By words and planes, the quickest first. Hands that need more are too large to copy at every move.
pub(super) const PATHS: [Path; 9] = [
    Path::dense::<1, 1>(),
    Path::dense::<1, 4>(),
    Path::dense::<2, 1>(),
    Path::dense::<4, 3>(),
    Path::dense::<16, 1>(),
    Path::ranked::<1, 1>(),
    Path::ranked::<2, 3>(),
    Path::ranked::<2, 11>(),
    Path::ranked::<8, 1>(),
];

/// The stones of the mover's winning card, as they were before the deal was divided.
fn search<S: Spacing, const N: usize, const P: usize>(
    spacing: S,
    deal: &Deal,
    tables: &Caches,
    lemmas: &Unclaimed<'_>,
    worker: Worker<'_>,
) -> Found {
    let start = deal.start::<S, N, P>(spacing);
    let found =
        Searcher::new(&start, tables, worker).answer(&start, deal.sets, deal.for_the_prover(), lemmas)?;
    Ok(found.map(|card| spacing.stones(card) * deal.factor))
}

/// One searcher takes all the questions, so its history goes on learning.
fn advise<S: Spacing, const N: usize, const P: usize>(
    spacing: S,
    deal: &Deal,
    tables: &Caches,
    worker: Worker<'_>,
    client: &mut Client<'_, Stop>,
) {
    assert_eq!(deal.factor, 1, "the questions would be in other units than the deal");
    let mut searcher = Searcher::new(&deal.start::<S, N, P>(spacing), tables, worker);
    client(&mut |&Question { pile, hands, is_second, is_top_lost }| {
        let [mine, theirs] = hands.map(|values| Held::new(spacing, values));
        let (moves, expected) = match is_top_lost {
            true => (!Bits::only(mine.cards().highest()), Expected::Departure),
            false => (Bits::ALL, Expected::Win),
        };
        let found = searcher.decide(&Duel { pile, is_second, mine, theirs }, moves, expected)?;
        Ok(found.map(|card| spacing.stones(card)))
    });
}
