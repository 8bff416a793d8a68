//! Backward induction: each state that the answer needs is valued once, after those that follow it.

use std::marker::PhantomData;
use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use foldhash::HashSet;

use super::Error;
use super::graph::{Graph, Node};
use super::store::{Keeps, Store};
use super::value::{self, Choice, Combine};
use crate::budget::{Meter, SolveError};

/// A state that has no value yet, and how far the work on it has come.
struct Waiting<S, Moves, V: Combine> {
    state: S,
    node: Node<S, Moves>,
    choice: Choice<V>,
    is_settled: bool,
    /// The values so far of the states of a draw.
    drawn: Vec<V>,
    /// What the node holds on the heap.
    node_bytes: usize,
}

/// Why a look at a state's options stopped short.
enum Stop<S> {
    Settled,
    Unknown(S),
    GaveUp(SolveError),
}

struct Work<'a, G: Graph, V, K, F> {
    game: &'a G,
    store: &'a mut Store<G::State, K, F>,
    meter: &'a mut Meter,
    value: PhantomData<V>,
}

/// The value of `start`. After a failure, the values in `store` stay good.
pub(super) fn solve<G: Graph, V: Combine, K: Keeps<V>, F: Fn(&G::State) -> usize>(
    game: &G,
    start: &G::State,
    store: &mut Store<G::State, K, F>,
    meter: &mut Meter,
) -> Result<V, Error> {
    let start = game.representative(start.clone());
    match store.get(&start) {
        Some(value) => Ok(value),
        None => Work { game, store, meter, value: PhantomData }.work_back(start),
    }
}

impl<G: Graph, V: Combine, K: Keeps<V>, F: Fn(&G::State) -> usize> Work<'_, G, V, K, F> {
    fn work_back(&mut self, start: G::State) -> Result<V, Error> {
        // One line of play, each state waiting for the next. As a list, it can be longer than any call stack.
        let (mut line, mut line_bytes) = (Vec::new(), 0);
        // To meet one of these again is to have gone in a circle.
        let mut on_the_line = HashSet::default();
        let mut current = self.open(start)?;
        loop {
            if let Some(next) = self.first_unknown(&mut current)? {
                if !G::IS_LISTED && !on_the_line.insert(current.state.clone()) {
                    return Err(Error::Endless);
                }
                line_bytes += current.bytes();
                line.push(mem::replace(&mut current, self.open(next)?));
            } else {
                let value = match &current.node {
                    Node::Won => V::won()?,
                    Node::Choose(_) => current.choice.value(),
                    Node::Draw(states) => value::of_draw(states, &current.drawn, self.meter)?,
                };
                self.meter.spend(1 + value.heap_bytes())?;
                self.store.set(current.state.clone(), value.clone(), &self.meter.budget)?;
                let Some(earlier) = line.pop() else { return self.check_growth(0).map(|()| value) };
                line_bytes -= earlier.bytes();
                let closed = mem::replace(&mut current, earlier);
                if !G::IS_LISTED {
                    on_the_line.remove(&current.state);
                }
                match current.node {
                    Node::Draw(_) => current.drawn.push(value),
                    _ => {
                        let option = self.game.option(&current.state, &closed.state, value);
                        current.is_settled = current.choice.consider(option).is_break() && G::IS_LISTED;
                    }
                }
            }
            // While a list grows, its old and new forms take three times what it held.
            let lists = line.capacity() * size_of_val(&current) / 2 * 3
                + on_the_line.capacity() * (size_of::<G::State>() + 1) * 2;
            self.check_growth(lists + line_bytes + current.node_bytes)?;
        }
    }

    #[inline]
    fn check_growth(&self, line_bytes: usize) -> Result<(), Error> {
        Ok(self.meter.budget.check_growth((self.store.bytes() + line_bytes) as f64)?)
    }

    #[inline(always)]
    fn open(
        &mut self,
        state: G::State,
    ) -> Result<Waiting<G::State, impl Iterator<Item = G::State> + use<G, V, K, F>, V>, SolveError> {
        let (game, mut choice, mut is_settled) = (self.game, Choice::new(self.game.bans()), false);
        // A known option may settle the choice, and spare the search below those that come before it.
        if G::IS_LISTED
            && V::SETTLING.is_some()
            && let Node::Choose(mut moves) = game.node(&state)
        {
            let mut is_all_known = true;
            let stop = moves.try_for_each(|next| match self.look_up(&state, next, &mut choice) {
                Break(Stop::Unknown(_)) => {
                    is_all_known = false;
                    Continue(())
                }
                other => other,
            });
            match stop {
                Break(Stop::GaveUp(limit)) => return Err(limit),
                Continue(()) if !is_all_known => choice = Choice::new(game.bans()),
                _ => is_settled = true,
            }
        }
        let node = game.node(&state);
        let node_bytes = node.held::<G>() * size_of::<(u64, G::State, V, V)>();
        Ok(Waiting { state, node, choice, is_settled, drawn: Vec::new(), node_bytes })
    }

    /// Looks up what follows a state, as far as the first state that is needed and has no value yet.
    #[inline(always)]
    fn first_unknown(
        &mut self,
        waiting: &mut Waiting<G::State, impl Iterator<Item = G::State>, V>,
    ) -> Result<Option<G::State>, SolveError> {
        let Waiting { state, node, choice, is_settled, drawn, .. } = waiting;
        match node {
            Node::Choose(moves) if !*is_settled => {
                match moves.try_for_each(|next| self.look_up(state, next, choice)) {
                    Break(Stop::Unknown(next)) => return Ok(Some(next)),
                    Break(Stop::GaveUp(limit)) => return Err(limit),
                    Break(Stop::Settled) | Continue(()) => {}
                }
            }
            Node::Draw(states) => {
                for (_, next) in &states[drawn.len()..] {
                    self.meter.spend(V::COST)?;
                    let next = self.game.representative(next.clone());
                    let Some(value) = self.store.get(&next) else { return Ok(Some(next)) };
                    drawn.push(value);
                }
            }
            _ => {}
        }
        Ok(None)
    }

    /// Adds the move from `state` to `next` to `choice`, if its value is known.
    #[inline(always)]
    fn look_up(
        &mut self,
        state: &G::State,
        next: G::State,
        choice: &mut Choice<V>,
    ) -> ControlFlow<Stop<G::State>> {
        if let Err(limit) = self.meter.spend(V::COST) {
            return Break(Stop::GaveUp(limit));
        }
        let next = self.game.representative(next);
        let Some(value) = self.store.get(&next) else { return Break(Stop::Unknown(next)) };
        // A user's game is followed everywhere, since a circle or a draw anywhere in it is an error.
        match choice.consider(self.game.option(state, &next, value)) {
            Break(()) if G::IS_LISTED => Break(Stop::Settled),
            _ => Continue(()),
        }
    }
}

impl<S, Moves, V: Combine> Waiting<S, Moves, V> {
    fn bytes(&self) -> usize {
        self.node_bytes + V::heap_bytes_of(&self.choice.options)
    }
}
