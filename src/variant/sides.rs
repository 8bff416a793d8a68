//! A ruleset as a game of two sides: one player alone, and all the others.

use super::Turn;
use super::graph::{Graph, Node};
use super::ruleset::Ruleset;
use super::value::Value;
use crate::game::Seat;

pub(super) struct Sides<'a, R> {
    pub(super) rules: &'a R,
    pub(super) alone: Seat,
}

impl<'a, R: Ruleset> Graph for Sides<'a, R> {
    type State = R::State;

    const IS_LISTED: bool = true;

    #[inline]
    fn node(&self, &state: &R::State) -> Node<R::State, impl Iterator<Item = R::State> + use<'a, R>> {
        let follows_an_ally = |mover: Seat| {
            let players = self.rules.players();
            players > 2 && mover != self.alone && mover.index() != (self.alone.index() + 1) % players
        };
        let is_stuck = || self.rules.moves(state).next().is_none();
        match self.rules.without_a_move(state) {
            Turn::Won if is_stuck() => Node::Won,
            Turn::Draw(states) if is_stuck() => Node::Draw(states),
            Turn::Lost if self.rules.mover(state).is_some_and(follows_an_ally) && is_stuck() => Node::Won,
            _ => Node::Choose(self.rules.moves(state).map(|(_, next)| next)),
        }
    }

    #[inline(always)]
    fn representative(&self, state: R::State) -> R::State {
        self.rules.representative(state)
    }

    #[inline(always)]
    fn option<V: Value>(&self, &state: &R::State, &next: &R::State, value: V) -> V {
        let movers = self.rules.mover(state).zip(self.rules.mover(next));
        let keeps_the_side =
            movers.is_some_and(|(mover, next)| (mover == self.alone) == (next == self.alone));
        value.into_option(keeps_the_side, self.rules.gain(state, next))
    }

    fn bans(&self) -> u32 {
        self.rules.bans()
    }
}
