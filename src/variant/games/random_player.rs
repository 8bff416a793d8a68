//! Alice takes a uniform amount from 1 to the whole pile, and Bob takes one. Who empties the pile wins.

use super::odds::check_exact;
use crate::variant::grid::MAX_STONES;
use crate::variant::ruleset::*;

/// The denominator divides the factorial of the pile, which has 16,326 digits here.
const MAX_EXACT_STONES: u32 = 5_000;

pub(super) struct RandomPlayer;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum State {
    AliceTakes(u32),
    AliceStops(u32),
    BobTakes(u32),
}

impl Ruleset for RandomPlayer {
    const ABOUT: About = About {
        name: "random-player",
        summary: "Alice takes a uniform amount, and Bob takes one. Who empties the pile wins",
        parameters: &[],
        position: Shape::pile(MAX_STONES as u64),
        kinds: &[Kind::Chance],
    };

    type State = State;

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn describe(&self) -> Option<String> {
        Some(format!("Random-player game: {}.", Self::ABOUT.summary))
    }

    fn start(&self, position: &[u32], _: Seat) -> State {
        State::AliceTakes(position[0])
    }

    fn moves(&self, state: State) -> impl Iterator<Item = (impl Display, State)> {
        let only = match state {
            State::AliceStops(stones) => Some(("stop", State::BobTakes(stones))),
            State::BobTakes(stones @ 1..) => Some(("1", State::AliceTakes(stones - 1))),
            _ => None,
        };
        only.into_iter()
    }

    fn without_a_move(&self, state: State) -> Turn<State> {
        let State::AliceTakes(stones @ 1..) = state else { return Turn::Lost };
        // She takes a stone at a time, and out of n stops with chance 1/n. That makes every amount equally
        // likely, with two states to follow rather than n.
        Turn::Draw(vec![
            (1, State::AliceStops(stones - 1)),
            (u64::from(stones - 1), State::AliceTakes(stones - 1)),
        ])
    }

    fn numbering(&self, _: &[u32]) -> Option<Numbering<impl Fn(&State) -> usize + use<>>> {
        Numbering::of_piles(|state: &State| match *state {
            State::AliceTakes(stones) => 3 * stones as usize,
            State::AliceStops(stones) => 3 * stones as usize + 1,
            State::BobTakes(stones) => 3 * stones as usize + 2,
        })
    }

    fn check(&self, grid: &Grid, is_exact: bool) -> Result<(), InputError> {
        check_exact(grid, is_exact, MAX_EXACT_STONES)
    }
}
