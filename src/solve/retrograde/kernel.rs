//! The inner loop of the two-player path.
//!
//! A state is the pair of sets that the players have played. Its word has one bit for each *starting* pile of
//! a strip, set where the mover loses. Play does not change the starting pile, so no shift is needed:
//!
//! ```text
//! loses = !(OR of the words one move on) & (starting pile >= stones played)
//! ```
//!
//! An emptied pile counts as a loss, since every word one move on has a 0 there. A layer holds the states with
//! the same numbers of cards played. It is cut into panels, each for 16 of the opponent's sets:
//!
//! ```text
//!                   panel 0           panel 1
//!                 opponent's sets   opponent's sets
//!                   0 1 2 .. 15       16 17 .. 31
//! mover's set 0   [ . . . .. . ]    [ .  . .. . ]      a row is 16 words, and a
//!             1   [ . . . .. . ]    [ .  . .. . ]      move is one OR of whole rows
//!             2   [ . . . .. . ]    [ .  . .. . ]
//!             3   [ . . . .. . ]                       sets ascend by sum, so a panel stops
//!             4   [ . . . .. . ]                       where more than the pile has been played
//! ```
//!
//! One move on, the roles are swapped, so each panel first transposes its share of that layer into a
//! scratch buffer that stays in cache.

use std::ops::{BitAnd, BitOr, Not, Range};

use bytemuck::{Pod, Zeroable};

use super::lattice::Level;
use super::strips;
use crate::budget::Budget;

pub(super) const LANES: usize = 16;

/// A word for each of [`LANES`] states.
pub(super) trait Row: Pod + Send + Sync {
    type Word: Pod
        + Into<u64>
        + BitOr<Output = Self::Word>
        + BitAnd<Output = Self::Word>
        + Not<Output = Self::Word>;

    /// The low bits of `piles`.
    fn word(piles: u64) -> Self::Word;

    #[inline(always)]
    fn words(&self) -> &[Self::Word; LANES] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [Self::Word; LANES] {
        bytemuck::cast_mut(self)
    }
}

/// An alignment cannot depend on a type parameter, and a row that straddles cache lines is slow.
macro_rules! row {
    ($name:ident, $word:ty, $align:literal) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C, align($align))]
        pub(super) struct $name([$word; LANES]);

        impl Row for $name {
            type Word = $word;

            #[inline(always)]
            fn word(piles: u64) -> $word {
                piles as $word
            }
        }
    };
}

row!(Row8, u8, 16);
row!(Row16, u16, 32);
row!(Row32, u32, 64);
row!(Row64, u64, 64);

/// One panel to fill.
pub(super) struct Panel<'a, R> {
    /// The starting pile of bit 0.
    pub(super) lowest_pile: u64,
    pub(super) mover: &'a Level,
    /// The sums of up to [`LANES`] of the opponent's sets.
    pub(super) opponent_sums: &'a [u64],
    /// The number of the first of those sets.
    pub(super) first_opponent: usize,
    /// The panels of the layer one move on. Each is a multiple of [`LANES`] rows, and none is longer than the last.
    pub(super) next_layer: &'a [&'a [R]],
    pub(super) budget: &'a Budget,
}

impl<R> Panel<'_, R> {
    /// `0..len` a batch at a time, since very unequal hands have panels of gigabytes. It ends early if the budget
    /// does, and then the panel must not be read.
    #[inline(always)]
    fn batches(&self, len: usize) -> impl Iterator<Item = Range<usize>> {
        const BATCH: usize = 1 << 14;
        let firsts = (0..len).step_by(BATCH).take_while(|&first| first == 0 || self.budget.check().is_ok());
        firsts.map(move |first| first..len.min(first + BATCH))
    }
}

/// [`fill_portably`], compiled for each family of vector instructions and chosen at run time.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
pub(super) fn fill<R: Row>(panel: &Panel<'_, R>, scratch: &mut Vec<R>, rows: &mut [R]) {
    fill_portably(panel, scratch, rows);
}

#[inline(always)]
pub(super) fn fill_portably<R: Row>(panel: &Panel<'_, R>, scratch: &mut Vec<R>, rows: &mut [R]) {
    let after_move = transpose_next_layer(panel, scratch);
    let (sets, padding) = rows.split_at_mut(panel.mover.len().min(rows.len()));
    for batch in panel.batches(sets.len()) {
        fill_rows(panel, after_move, batch.start, &mut sets[batch]);
    }
    padding.fill(R::zeroed());
}

/// The rows of the mover's sets from `first` on.
#[inline(always)]
fn fill_rows<R: Row>(panel: &Panel<'_, R>, after_move: &[R], first: usize, rows: &mut [R]) {
    let (mut reachable, mut reachable_for) = (R::zeroed(), u64::MAX);
    for ((row, &sum), links) in
        rows.iter_mut().zip(&panel.mover.sums[first..]).zip(panel.mover.links_from(first))
    {
        if sum != reachable_for {
            (reachable, reachable_for) = (piles_that_reach(panel, sum), sum);
        }
        let mut wins = *R::zeroed().words();
        for &link in links {
            // Links ascend, so the rest take too many stones too. The exit also keeps the compiler from
            // vectorising across links, with gathers that make AVX-512 twice as slow.
            let Some(opponent_loses) = after_move.get(link as usize) else { break };
            for (wins, &loses) in wins.iter_mut().zip(opponent_loses.words()) {
                *wins = *wins | loses;
            }
        }
        *row.words_mut() = std::array::from_fn(|lane| !wins[lane] & reachable.words()[lane]);
    }
}

/// A row for each set that the mover can have after a move without taking too many stones.
#[inline(always)]
fn transpose_next_layer<'a, R: Row>(panel: &Panel<'_, R>, scratch: &'a mut Vec<R>) -> &'a [R] {
    let reaching = panel.next_layer.partition_point(|rows| rows.len() > panel.first_opponent);
    scratch.reserve_exact((reaching * LANES).saturating_sub(scratch.len()));
    for batch in panel.batches(reaching) {
        scratch.resize(scratch.len().max(batch.end * LANES), R::zeroed());
        for (rows, turned) in
            panel.next_layer[batch.clone()].iter().zip(&mut scratch.as_chunks_mut::<LANES>().0[batch])
        {
            let tile: &[R; LANES] =
                rows[panel.first_opponent..].first_chunk().expect("panels are whole tiles");
            // The tile comes from main memory. Touching all its cache lines first lets them arrive together.
            let lines = bytemuck::cast_slice::<R, u64>(tile).iter().step_by(8);
            std::hint::black_box(lines.fold(0, |any, word| any | word));
            for (opponent, source) in tile.iter().enumerate() {
                for (row, &word) in turned.iter_mut().zip(source.words()) {
                    row.words_mut()[opponent] = word;
                }
            }
        }
    }
    scratch.get(..reaching * LANES).unwrap_or_default()
}

/// For each of the opponent's sets, the starting piles that are at least the stones played.
#[inline(always)]
fn piles_that_reach<R: Row>(panel: &Panel<'_, R>, mover_sum: u64) -> R {
    let mut piles = R::zeroed();
    for (lane, opponent_sum) in piles.words_mut().iter_mut().zip(panel.opponent_sums) {
        *lane = R::word(strips::at_least(mover_sum + opponent_sum, panel.lowest_pile));
    }
    piles
}
