//! A ruleset as a game of two sides: one player alone, and all the others.

use super::Turn;
use super::graph::{Graph, Node};
use super::ruleset::Ruleset;
use super::value::Combine;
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
        let mut moves = self.rules.moves(state).map(|(_, next)| next).peekable();
        if moves.peek().is_some() {
            return Node::Choose(moves);
        }
        let follows_an_ally = |mover: Seat| {
            mover != self.alone && mover.onward(self.rules.players()).last() != Some(self.alone)
        };
        match self.rules.without_a_move(state) {
            Turn::Won => Node::Won,
            Turn::Draw(states) => Node::Draw(states),
            _ if self.rules.mover(state).is_some_and(follows_an_ally) => Node::Won,
            _ => Node::Choose(moves),
        }
    }

    #[inline(always)]
    fn representative(&self, state: R::State) -> R::State {
        self.rules.representative(state)
    }

    #[inline(always)]
    fn option<V: Combine>(&self, &state: &R::State, &next: &R::State, value: V) -> V {
        let movers = self.rules.mover(state).zip(self.rules.mover(next));
        let keeps_the_side =
            movers.is_some_and(|(mover, next)| (mover == self.alone) == (next == self.alone));
        value.into_option(keeps_the_side, self.rules.gain(state, next))
    }

    fn bans(&self) -> u32 {
        self.rules.bans()
    }
}
