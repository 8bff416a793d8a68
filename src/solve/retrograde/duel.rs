//! The two-player path: strips of starting piles, each solved layer by layer. See [`kernel`] for the layout.

use std::ops::RangeInclusive;

use super::census::{self, Census};
use super::kernel::{self, LANES, Panel, Row, Row8, Row16, Row32, Row64};
use super::lattice::{self, Level};
use super::question::{Cost, Findings, Question};
use super::strips::{self, Pass};
use crate::budget::{Budget, Pages, SolveError};

/// The most moves that the hands allow.
fn longest_game(question: &Question) -> usize {
    (2 * question.hands[0].len()).min(2 * question.hands[1].len() + 1)
}

/// After `moves` moves, the mover and then the opponent, each as (player, cards played).
fn roles(moves: usize) -> [(usize, usize); 2] {
    [(moves % 2, moves / 2), (1 - moves % 2, moves.div_ceil(2))]
}

/// For each width of strip.
pub(super) fn costs(question: &Question, budget: &Budget) -> Result<Vec<Cost>, SolveError> {
    let (top, longest) = (question.top(), longest_game(question));
    let unit = census::unit(top);
    let count = |player: usize| Census::new(&question.hands[player], top, unit, longest.div_ceil(2), budget);
    let census = [count(0)?, count(1)?];
    let (mut layers, mut scratch, mut all_words, mut links) = ([0.0_f64; 2], 0.0_f64, 0.0, 0.0);
    for moves in 0..=longest {
        let [(mover, played), (opponent, opponent_played)] = roles(moves);
        let (rows, columns) = (census[mover].sets(played), census[opponent].sets(opponent_played));
        if rows == 0.0 || columns == 0.0 {
            break;
        }
        // Panels are whole tiles, and as long as their first column needs.
        let padding = LANES as f64 * (rows + columns + LANES as f64);
        let words = census[mover].pairs(played, &census[opponent], opponent_played) + padding;
        layers[moves % 2] = layers[moves % 2].max(words);
        scratch = scratch.max((columns + 2.0 * LANES as f64) * LANES as f64);
        (all_words, links) = (all_words + words, links + census[mover].links(played));
    }
    let lattices = if question.hands[0] == question.hands[1] { &census[..1] } else { &census };
    let fixed = lattices.iter().map(Census::lattice_bytes).sum::<f64>() + strips::result_bytes(question);
    let widest = strips::widths(&question.piles).last().unwrap_or_default();
    let cost = |width: u64| Cost {
        // Lower strips widen where the layers leave room, and their scratch with them.
        bytes: ((layers[0] + layers[1]) * width as f64 + scratch * budget.threads() as f64 * widest as f64)
            / 8.0
            + fixed,
        work: (all_words * (0.5 + width as f64 / 128.0) + 20.0 * links) * strips::passes(question, width),
        width: Some(width),
    };
    Ok(strips::widths(&question.piles).map(cost).collect())
}

pub(super) fn run(question: &Question, cost: Cost, budget: &Budget) -> Result<Findings, SolveError> {
    run_with::<true>(question, cost, budget)
}

fn run_with<const VECTORS: bool>(
    question: &Question,
    cost: Cost,
    budget: &Budget,
) -> Result<Findings, SolveError> {
    let mut kept: Option<Pages<Row64>> = None;
    strips::solve(question, |left| {
        let (top, most_played) = (*left.end(), longest_game(question).div_ceil(2));
        let build = |player: usize| lattice::build(&question.hands[player], top, most_played, budget);
        let first = build(0)?;
        let second = if question.hands[0] == question.hands[1] { None } else { Some(build(1)?) };
        let strip = Strip::new([&first, second.as_ref().unwrap_or(&first)], top, longest_game(question));
        let buffer = match &mut kept {
            Some(buffer) => buffer,
            None => {
                let rows = strip.buffer_for(cost.width.expect("this path always takes strips"));
                kept.insert(Pages::zeroed(rows).ok_or_else(|| budget.out_of_memory(cost.bytes, false))?)
            }
        };
        let fitting = strips::widths(&left).filter(|&width| strip.buffer_for(width) <= buffer.len());
        let width = fitting.last().expect("no strip has more states than the top one");
        let solve = match width {
            8 => Strip::solve::<Row8, VECTORS>,
            16 => Strip::solve::<Row16, VECTORS>,
            32 => Strip::solve::<Row32, VECTORS>,
            _ => Strip::solve::<Row64, VECTORS>,
        };
        solve(&strip, strips::highest(&left, width), buffer, budget)
    })
}

/// The states of a strip, which depend only on its top pile.
struct Strip<'a> {
    lattices: [&'a [Level]; 2],
    /// By number of moves made, the rows in each panel of that layer.
    layers: Vec<Vec<usize>>,
}

impl<'a> Strip<'a> {
    fn new(lattices: [&'a [Level]; 2], top: u64, longest_game: usize) -> Self {
        let mut strip = Self { lattices, layers: Vec::new() };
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

    /// The rows of the largest even layer, and of the largest odd one.
    fn most_rows(&self) -> [usize; 2] {
        let sizes = self.layers.iter().map(|panels| panels.iter().sum());
        [0, 1].map(|parity| sizes.clone().skip(parity).step_by(2).max().unwrap_or(0))
    }

    /// The length of a buffer that holds both, with `width` piles to a word.
    fn buffer_for(&self, width: u64) -> usize {
        self.most_rows().iter().sum::<usize>() / (64 / width) as usize
    }

    fn solve<R: Row, const VECTORS: bool>(
        &self,
        piles: RangeInclusive<u64>,
        buffer: &mut [Row64],
        budget: &Budget,
    ) -> Result<Pass, SolveError> {
        let (lowest_pile, top) = piles.into_inner();
        let kernel = if VECTORS { kernel::fill::<R> } else { kernel::fill_portably::<R> };
        let (even, odd) = bytemuck::cast_slice_mut::<_, R>(buffer).split_at_mut(self.most_rows()[0]);
        for (moves, panels) in self.layers.iter().enumerate().rev() {
            let (mut unfilled, mut filled): (&mut [R], &[R]) =
                if moves % 2 == 0 { (even, odd) } else { (odd, even) };
            let next_panels = self.layers.get(moves + 1).into_iter().flatten();
            let next_layer: Vec<&[R]> = next_panels.flat_map(|&rows| filled.split_off(..rows)).collect();
            let jobs: Vec<&mut [R]> =
                panels.iter().flat_map(|&rows| unfilled.split_off_mut(..rows)).collect();
            assert_eq!(jobs.len(), panels.len(), "no layer outgrows the buffer");
            let [mover, opponent] = self.levels(moves);
            let jobs = jobs.into_iter().zip(opponent.sums.chunks(LANES)).enumerate();
            budget.share_out(jobs, |scratch, (index, (rows, opponent_sums))| {
                let panel = Panel {
                    lowest_pile,
                    mover,
                    opponent_sums,
                    first_opponent: index * LANES,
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
            |set: usize| odd[set - set % LANES].words()[set % LANES].into() >> (top - lowest_pile);
        let winning = cards.iter().enumerate().filter(|&(set, _)| opponent_loses(set) & 1 == 1);
        let moves = winning.map(|(_, &card)| card as u32).collect();
        Ok(Pass { lowest_pile, wins: !even[0].words()[0].into(), moves })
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
        fn vector_portable_and_general_paths_agree_at_every_width(a in hand(), b in hand(), low in 1..99_u64, more in 0..200_u64) {
            let question = Question { hands: vec![a, b], allies: 1, piles: low..=low + more };
            let budget = Budget::default();
            let whole = general::run(&question, general::costs(&question, &budget).unwrap()[0], &budget).unwrap();
            for cost in costs(&question, &budget).unwrap() {
                prop_assert_eq!(&run(&question, cost, &budget).unwrap(), &whole);
                prop_assert_eq!(&run_with::<false>(&question, cost, &budget).unwrap(), &whole);
            }
        }

        #[test]
        fn the_estimate_covers_the_layers(a in hand(), b in hand(), top in 1..900_u64) {
            let question = Question { hands: vec![a, b], allies: 1, piles: 1..=top };
            let longest = longest_game(&question);
            let build = |hand| lattice::build(hand, top, longest.div_ceil(2), &Budget::default()).unwrap();
            let (first, second) = (build(&question.hands[0]), build(&question.hands[1]));
            let strip = Strip::new([&first, &second], top, longest);
            for cost in costs(&question, &Budget { threads: Some(1), ..Budget::default() }).unwrap() {
                let used = strip.buffer_for(cost.width.unwrap()) * size_of::<Row64>();
                prop_assert!(used as f64 <= cost.bytes - strips::result_bytes(&question));
            }
        }
    }
}
