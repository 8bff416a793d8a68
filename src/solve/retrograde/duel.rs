//! The two-player path: strips of 64 starting piles, each solved layer by layer. See [`kernel`] for the layout.

use super::census::{self, Census};
use super::kernel::{self, LANES, Panel, Row};
use super::lattice::{self, Level};
use super::question::{Cost, Findings, Question};
use crate::budget::{Budget, Pages, SolveError};
use crate::game::pile_set::PileSet;

const STRIP: u64 = u64::BITS as u64;

type Kernel = fn(&Panel<'_>, &mut Vec<Row>, &mut [Row]);

/// The most moves that the hands allow.
fn longest_game(question: &Question) -> usize {
    (2 * question.hands[0].len()).min(2 * question.hands[1].len() + 1)
}

/// After `moves` moves, the mover and then the opponent, each as (player, cards played).
fn roles(moves: usize) -> [(usize, usize); 2] {
    [(moves % 2, moves / 2), (1 - moves % 2, moves.div_ceil(2))]
}

pub(super) fn cost(question: &Question, budget: &Budget) -> Result<Cost, SolveError> {
    let (top, longest) = (question.top(), longest_game(question));
    let unit = census::unit(top);
    let count = |player: usize| Census::new(&question.hands[player], top, unit, longest.div_ceil(2), budget);
    let census = [count(0)?, count(1)?];
    let (mut buffers, mut scratch, mut work) = ([0.0_f64; 2], 0.0_f64, 0.0);
    for moves in 0..=longest {
        let [(mover, played), (opponent, opponent_played)] = roles(moves);
        let (rows, columns) = (census[mover].sets(played), census[opponent].sets(opponent_played));
        if rows == 0.0 || columns == 0.0 {
            break;
        }
        // Panels are whole tiles, and as long as their first column needs.
        let padding = LANES as f64 * (rows + columns + LANES as f64);
        let words = census[mover].pairs(played, &census[opponent], opponent_played) + padding;
        buffers[moves % 2] = buffers[moves % 2].max(words * 8.0);
        scratch = scratch.max((columns + 2.0 * LANES as f64) * size_of::<Row>() as f64);
        work += words + 20.0 * census[mover].links(played);
    }
    let lattices = census[0].lattice_bytes() + census[1].lattice_bytes();
    let strips = (top - question.piles.start()) / STRIP + 1;
    // The result takes a word for each strip, and then two for each run of wins.
    let result = strips as f64 * STRIP as f64 * 16.0;
    Ok(Cost {
        bytes: buffers[0] + buffers[1] + scratch * budget.threads() as f64 + lattices + result,
        work: work * strips as f64,
    })
}

pub(super) fn run(question: &Question, cost: Cost, budget: &Budget) -> Result<Findings, SolveError> {
    run_with(kernel::fill, question, cost, budget)
}

fn run_with(
    kernel: Kernel,
    question: &Question,
    cost: Cost,
    budget: &Budget,
) -> Result<Findings, SolveError> {
    let (mut buffers, mut moves, mut strips) = (None, None, Vec::new());
    // The top strip comes first: it has the most states, so its buffers serve the others.
    for top in question.piles.clone().rev().step_by(STRIP as usize) {
        let most_played = longest_game(question).div_ceil(2);
        let build = |player: usize| lattice::build(&question.hands[player], top, most_played, budget);
        let first = build(0)?;
        let second = if question.hands[0] == question.hands[1] { None } else { Some(build(1)?) };
        let strip = Strip::new([&first, second.as_ref().unwrap_or(&first)], top, longest_game(question));
        let buffers = match &mut buffers {
            Some(buffers) => buffers,
            None => buffers.insert(strip.allocate().ok_or_else(|| budget.out_of_memory(cost.bytes, false))?),
        };
        let (losses, winning_moves) = strip.solve(kernel, buffers, budget)?;
        moves.get_or_insert(winning_moves);
        strips.push((strip.lowest_pile()..=top, losses));
    }
    let mut wins = PileSet::default();
    for (piles, losses) in strips.into_iter().rev() {
        let won =
            piles.zip(0..).filter(|(pile, bit)| losses >> bit & 1 == 0 && question.piles.contains(pile));
        won.for_each(|(pile, _)| wins.push(pile..=pile));
    }
    Ok(Findings { wins, moves: moves.unwrap_or_default() })
}

/// Up to 64 starting piles that end at `top`.
struct Strip<'a> {
    lattices: [&'a [Level]; 2],
    top: u64,
    /// By number of moves made, the rows in each panel of that layer.
    layers: Vec<Vec<usize>>,
}

impl<'a> Strip<'a> {
    fn new(lattices: [&'a [Level]; 2], top: u64, longest_game: usize) -> Self {
        let mut strip = Self { lattices, top, layers: Vec::new() };
        let layers = (0..=longest_game).map(|moves| {
            let [mover, opponent] = strip.levels(moves);
            let rows = opponent.sums.iter().step_by(LANES).map(|sum| mover.count_within(top - sum));
            rows.take_while(|&rows| rows > 0).map(|rows| rows.next_multiple_of(LANES)).collect::<Vec<_>>()
        });
        strip.layers = layers.take_while(|panels| !panels.is_empty()).collect();
        strip
    }

    fn levels(&self, moves: usize) -> [&'a Level; 2] {
        roles(moves).map(|(player, played)| &self.lattices[player][played])
    }

    fn lowest_pile(&self) -> u64 {
        self.top.saturating_sub(STRIP - 1)
    }

    /// One buffer for the even layers and one for the odd.
    fn allocate(&self) -> Option<[Pages<Row>; 2]> {
        let sizes = self.layers.iter().map(|panels| panels.iter().sum());
        let buffer = |parity: usize| Pages::zeroed(sizes.clone().skip(parity).step_by(2).max().unwrap_or(0));
        Some([buffer(0)?, buffer(1)?])
    }

    /// The starting piles that the first player loses, and their winning moves at the top one.
    fn solve(
        &self,
        kernel: Kernel,
        [even, odd]: &mut [Pages<Row>; 2],
        budget: &Budget,
    ) -> Result<(u64, Vec<u32>), SolveError> {
        for (moves, panels) in self.layers.iter().enumerate().rev() {
            let (mut unfilled, mut filled): (&mut [Row], &[Row]) =
                if moves % 2 == 0 { (even, odd) } else { (odd, even) };
            let next_panels = self.layers.get(moves + 1).into_iter().flatten();
            let next_layer: Vec<&[Row]> = next_panels.flat_map(|&rows| filled.split_off(..rows)).collect();
            let jobs: Vec<&mut [Row]> =
                panels.iter().flat_map(|&rows| unfilled.split_off_mut(..rows)).collect();
            assert_eq!(jobs.len(), panels.len(), "no layer outgrows the top strip's buffers");
            let [mover, opponent] = self.levels(moves);
            let jobs = jobs.into_iter().zip(opponent.sums.chunks(LANES)).enumerate();
            budget.share_out(jobs, |scratch, (index, (rows, opponent_sums))| {
                let (lowest_pile, first_opponent) = (self.lowest_pile(), index * LANES);
                let panel = Panel {
                    lowest_pile,
                    mover,
                    opponent_sums,
                    first_opponent,
                    next_layer: &next_layer,
                    budget,
                };
                kernel(&panel, scratch, rows);
            })?;
            // In case a panel was given up.
            budget.check()?;
        }
        // After one move the opponent has played nothing, so each panel is one tile, of which row 0 counts.
        let cards = self.lattices[0].get(1).map_or(&[][..], |level| &level.sums);
        let opponent_loses =
            |set: usize| odd[set - set % LANES].0[set % LANES] >> (self.top - self.lowest_pile());
        let winning = cards.iter().enumerate().filter(|&(set, _)| opponent_loses(set) & 1 == 1);
        Ok((even[0].0[0], winning.map(|(_, &card)| card as u32).collect()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::retrograde::general;

    fn hand() -> impl Strategy<Value = Vec<u32>> {
        prop::collection::vec(1..40_u32, 0..9).prop_map(|mut cards| {
            cards.sort_unstable();
            cards
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::with_cases(100)
        })]

        #[test]
        fn vector_portable_and_general_paths_agree(a in hand(), b in hand(), low in 1..99_u64, more in 0..200_u64) {
            let question = Question { hands: vec![a, b], allies: 1, piles: low..=low + more };
            let (cost, budget) = (cost(&question, &Budget::default()).unwrap(), Budget::default());
            let vector = run(&question, cost, &budget).unwrap();
            let portable = run_with(kernel::fill_portably, &question, cost, &budget).unwrap();
            let general = general::run(&question, cost, &budget).unwrap();
            prop_assert_eq!((&vector.wins, &vector.moves), (&portable.wins, &portable.moves));
            prop_assert_eq!((&vector.wins, &vector.moves), (&general.wins, &general.moves));
        }

        #[test]
        fn the_estimate_covers_the_layers(a in hand(), b in hand(), top in 1..900_u64) {
            let question = Question { hands: vec![a, b], allies: 1, piles: top..=top };
            let longest = longest_game(&question);
            let build = |hand| lattice::build(hand, top, longest.div_ceil(2), &Budget::default()).unwrap();
            let (first, second) = (build(&question.hands[0]), build(&question.hands[1]));
            let buffers = Strip::new([&first, &second], top, longest).allocate().unwrap();
            let used = size_of_val(&*buffers[0]) + size_of_val(&*buffers[1]);
            let alone = Budget { threads: Some(1), ..Budget::default() };
            prop_assert!(used as f64 <= cost(&question, &alone).unwrap().bytes);
        }
    }
}
