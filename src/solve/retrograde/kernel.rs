//! The inner loop of the two-player path.
//!
//! A state is the pair of sets that the players have played. Its word has one bit for each of 64 *starting*
//! piles, set where the mover loses. Play does not change the starting pile, so no shift is needed:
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
//! mover's set 0   [ . . . .. . ]    [ .  . .. . ]      a row is two cache lines, and a
//!             1   [ . . . .. . ]    [ .  . .. . ]      move is one OR of whole rows
//!             2   [ . . . .. . ]    [ .  . .. . ]
//!             3   [ . . . .. . ]                       sets ascend by sum, so a panel stops
//!             4   [ . . . .. . ]                       where more than the pile has been played
//! ```
//!
//! One move on, the roles are swapped, so each panel first transposes its share of that layer into a
//! scratch buffer that stays in cache.

use bytemuck::{Pod, Zeroable};

use super::lattice::Level;
use crate::budget::Budget;

pub(super) const LANES: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub(super) [u64; LANES]);

const NO_LOSSES: Row = Row([0; LANES]);

/// One panel to fill.
pub(super) struct Panel<'a> {
    /// The starting pile of bit 0.
    pub(super) lowest_pile: u64,
    pub(super) mover: &'a Level,
    /// The sums of up to [`LANES`] of the opponent's sets.
    pub(super) opponent_sums: &'a [u64],
    /// The number of the first of those sets.
    pub(super) first_opponent: usize,
    /// The panels of the layer one move on. Each is a multiple of [`LANES`] rows, and none is longer than the last.
    pub(super) next_layer: &'a [&'a [Row]],
    pub(super) budget: &'a Budget,
}

impl Panel<'_> {
    /// Very unequal hands have panels of gigabytes. One that is given up is left unfinished, and must not be read.
    #[inline(always)]
    fn gives_up_at(&self, index: usize) -> bool {
        index % 4096 == 4095 && self.budget.check().is_err()
    }
}

/// [`fill_portably`], compiled for each family of vector instructions and chosen at run time.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
pub(super) fn fill(panel: &Panel<'_>, scratch: &mut Vec<Row>, rows: &mut [Row]) {
    fill_portably(panel, scratch, rows);
}

#[inline(always)]
pub(super) fn fill_portably(panel: &Panel<'_>, scratch: &mut Vec<Row>, rows: &mut [Row]) {
    let after_move = transpose_next_layer(panel, scratch);
    let (sets, padding) = rows.split_at_mut(panel.mover.len().min(rows.len()));
    let (mut reachable, mut reachable_for) = (NO_LOSSES, u64::MAX);
    for (set, (row, &sum)) in sets.iter_mut().zip(&panel.mover.sums).enumerate() {
        if panel.gives_up_at(set) {
            return;
        }
        if sum != reachable_for {
            (reachable, reachable_for) = (piles_that_reach(panel, sum), sum);
        }
        let mut wins = [0; LANES];
        for &link in panel.mover.links(set) {
            // Links ascend, so the rest take too many stones too. The exit also keeps the compiler from
            // vectorising across links, with gathers that make AVX-512 twice as slow.
            let Some(Row(opponent_loses)) = after_move.get(link as usize) else { break };
            for lane in 0..LANES {
                wins[lane] |= opponent_loses[lane];
            }
        }
        *row = Row(std::array::from_fn(|lane| !wins[lane] & reachable.0[lane]));
    }
    padding.fill(NO_LOSSES);
}

/// A row for each set that the mover can have after a move without taking too many stones.
#[inline(always)]
fn transpose_next_layer<'a>(panel: &Panel<'_>, scratch: &'a mut Vec<Row>) -> &'a [Row] {
    let reaching = panel.next_layer.partition_point(|rows| rows.len() > panel.first_opponent);
    let len = reaching * LANES;
    scratch.reserve_exact(len.saturating_sub(scratch.len()));
    for (index, rows) in panel.next_layer[..reaching].iter().enumerate() {
        if panel.gives_up_at(index) {
            return &[];
        }
        scratch.resize(scratch.len().max((index + 1) * LANES), NO_LOSSES);
        let turned = &mut scratch.as_chunks_mut::<LANES>().0[index];
        let tile: &[Row; LANES] = rows[panel.first_opponent..].first_chunk().expect("panels are whole tiles");
        // The tile comes from main memory, so it is the one that is walked in order.
        for (opponent, source) in tile.iter().enumerate() {
            for (row, &word) in turned.iter_mut().zip(&source.0) {
                row.0[opponent] = word;
            }
        }
    }
    &scratch[..len]
}

/// For each of the opponent's sets, the starting piles that are at least the stones played.
#[inline(always)]
fn piles_that_reach(panel: &Panel<'_>, mover_sum: u64) -> Row {
    let mut piles = NO_LOSSES;
    for (lane, opponent_sum) in piles.0.iter_mut().zip(panel.opponent_sums) {
        let too_small = (mover_sum + opponent_sum).saturating_sub(panel.lowest_pile);
        *lane = if too_small < 64 { u64::MAX << too_small } else { 0 };
    }
    piles
}
