//! The ways to hold two hands, and which of them suits a deal. The search is compiled once for each.

use super::bits::Bits;
use super::hand::Held;
use super::spacing::{Dense, Ranks, Spacing};
use super::state::Duel;
use super::{Caches, Expected, Searcher};
use crate::budget::{Budget, SolveError};
use crate::game::laws::common_factor;
use crate::game::{Hand, Pile};
use crate::solve::advice::{Client, Question};
use crate::solve::search::crew::{self, Crew, Found, Stopped};
use crate::solve::search::sets::spendable_sets;

/// Dense hands try piles one by one, which is wasted on a few cards spread over many values.
const MOST_BITS_A_VALUE: u32 = 3;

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
pub(in crate::solve::search) struct Duels([Option<(Caches, Ranks)>; PATHS.len()]);

impl Duels {
    /// The bytes of the tables, less those for the path of `deal`.
    pub(in crate::solve::search) fn bytes_beside(&self, deal: Option<&Deal>) -> usize {
        let path = deal.map(|deal| deal.path);
        let others = self.0.iter().enumerate().filter(|&(other, _)| Some(other) != path);
        others.flat_map(|(_, kept)| kept).map(|(tables, _)| tables.bytes()).sum()
    }

    /// Drops the tables, less those for the path of `deal`.
    pub(in crate::solve::search) fn forget_beside(&mut self, deal: Option<&Deal>) {
        let path = deal.map(|deal| deal.path);
        self.0
            .iter_mut()
            .enumerate()
            .filter(|&(other, _)| Some(other) != path)
            .for_each(|(_, kept)| *kept = None);
    }

    /// The mover's winning card. The tables that it uses stay within `part` of the memory budget.
    pub(in crate::solve::search) fn winning_card(
        &mut self,
        deal: &Deal,
        budget: &Budget,
        part: f64,
    ) -> Result<Option<u32>, SolveError> {
        let (tables, ranks) = self.tables(deal, budget, part);
        crew::run(budget, |crew| (PATHS[deal.path].search)(deal, ranks, tables, crew))
    }

    pub(in crate::solve::search) fn advise(
        &mut self,
        deal: &Deal,
        budget: &Budget,
        part: f64,
        client: &mut Client<'_>,
    ) {
        let (tables, ranks) = self.tables(deal, budget, part);
        crew::advise(budget, client, |crew, client| {
            (PATHS[deal.path].advise)(deal, ranks, tables, crew, client)
        });
    }

    fn tables(&mut self, deal: &Deal, budget: &Budget, part: f64) -> &(Caches, Ranks) {
        let (path, kept) = (&PATHS[deal.path], &mut self.0[deal.path]);
        let values = if path.is_dense { &[][..] } else { &deal.values };
        kept.take_if(|(_, ranks)| !values.iter().all(|&value| ranks.has(value)));
        kept.get_or_insert_with(|| (Caches::new(budget, part), Ranks::new(values)))
    }
}

pub(super) struct Path {
    pub(super) is_dense: bool,
    pub(super) bits: u32,
    pub(super) copies: usize,
    pub(super) search: fn(&Deal, &Ranks, &Caches, Crew<'_>) -> Found,
    advise: Advise,
}

type Advise = fn(&Deal, &Ranks, &Caches, Crew<'_>, &mut Client<'_, Stopped>);

impl Path {
    const fn dense<const N: usize, const P: usize>() -> Self {
        let search: fn(&Deal, &Ranks, &Caches, Crew<'_>) -> Found =
            |deal, _, tables, crew| search::<_, N, P>(Dense, deal, tables, crew);
        let advise: Advise =
            |deal, _, tables, crew, client| advise::<_, N, P>(Dense, deal, tables, crew, client);
        Self { is_dense: true, bits: Bits::<N>::SIZE, copies: 1 << (P - 1), search, advise }
    }

    const fn ranked<const N: usize, const P: usize>() -> Self {
        let search: fn(&Deal, &Ranks, &Caches, Crew<'_>) -> Found =
            |deal, ranks, tables, crew| search::<_, N, P>(ranks, deal, tables, crew);
        let advise: Advise =
            |deal, ranks, tables, crew, client| advise::<_, N, P>(ranks, deal, tables, crew, client);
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
pub(super) const PATHS: [Path; 13] = [
    Path::dense::<1, 1>(),
    Path::dense::<1, 3>(),
    Path::dense::<1, 11>(),
    Path::dense::<2, 1>(),
    Path::dense::<2, 3>(),
    Path::dense::<4, 1>(),
    Path::dense::<4, 3>(),
    Path::dense::<16, 1>(),
    Path::ranked::<1, 1>(),
    Path::ranked::<2, 1>(),
    Path::ranked::<2, 3>(),
    Path::ranked::<2, 11>(),
    Path::ranked::<8, 1>(),
];

/// The stones of the mover's winning card, as they were before the deal was divided.
fn search<S: Spacing, const N: usize, const P: usize>(
    spacing: S,
    deal: &Deal,
    tables: &Caches,
    crew: Crew<'_>,
) -> Found {
    let start = deal.start::<S, N, P>(spacing);
    let found = Searcher::new(&start, tables, crew).answer(&start, deal.sets)?;
    Ok(found.map(|card| spacing.stones(card) * deal.factor))
}

/// One searcher takes all the questions, so its guide goes on learning.
fn advise<S: Spacing, const N: usize, const P: usize>(
    spacing: S,
    deal: &Deal,
    tables: &Caches,
    crew: Crew<'_>,
    client: &mut Client<'_, Stopped>,
) {
    assert_eq!(deal.factor, 1, "the questions would be in other units than the deal");
    let mut searcher = Searcher::new(&deal.start::<S, N, P>(spacing), tables, crew);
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
