//! Backward induction: each state that the answer needs is valued once, after those that follow it.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::mem;

use foldhash::fast::FixedState;

use super::Error;
use super::graph::{Graph, Node};
use super::store::{Keeps, Store};
use super::value::{self, Choice, Value};
use crate::budget::{Meter, SolveError};

/// A state that has no value yet, and how far the work on it has come.
struct Waiting<S, Moves, V: Value> {
    state: S,
    node: Node<S, Moves>,
    choice: Choice<V>,
    is_settled: bool,
    /// The values so far of the states of a draw.
    drawn: Vec<V>,
    /// What the node holds on the heap.
    node_bytes: usize,
}

struct Work<'a, G: Graph, V, K, F> {
    game: &'a G,
    store: &'a mut Store<G::State, K, F>,
    meter: &'a mut Meter,
    value: PhantomData<V>,
}

/// The value of `start`. After a failure, the values in `store` stay good.
pub(super) fn solve<G: Graph, V: Value, K: Keeps<V>, F: Fn(&G::State) -> usize>(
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

impl<G: Graph, V: Value, K: Keeps<V>, F: Fn(&G::State) -> usize> Work<'_, G, V, K, F> {
    fn work_back(&mut self, start: G::State) -> Result<V, Error> {
        // One line of play, each state waiting for the next. As a list, it can be longer than any call stack.
        let (mut line, mut line_bytes) = (Vec::new(), 0);
        // To meet one of these again is to have gone in a circle.
        let mut on_the_line = HashSet::with_hasher(FixedState::default());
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
                        current.is_settled = current.choice.consider(option) && G::IS_LISTED;
                    }
                }
            }
            // A list that is full is about to grow, and its old and new forms then take three times what it held.
            let room = |len: usize, capacity: usize| if len == capacity { 3 * capacity } else { capacity };
            let lists = room(line.len(), line.capacity()) * size_of_val(&current)
                + room(on_the_line.len(), on_the_line.capacity()) * (size_of::<G::State>() + 1) * 8 / 7;
            self.check_growth(lists + line_bytes + current.node_bytes)?;
        }
    }

    #[inline]
    fn check_growth(&self, line_bytes: usize) -> Result<(), Error> {
        Ok(self.meter.budget.check_growth((self.store.bytes() + line_bytes) as f64)?)
    }

    fn open(
        &mut self,
        state: G::State,
    ) -> Result<Waiting<G::State, impl Iterator<Item = G::State> + use<G, V, K, F>, V>, SolveError> {
        let (node, choice) = (self.game.node(&state), Choice::new(self.game.bans()));
        let node_bytes = node.held::<G>() * size_of::<(u64, G::State, V, V)>();
        let mut waiting = Waiting { state, node, choice, is_settled: false, drawn: Vec::new(), node_bytes };
        // A known option may settle the choice, and spare the search below those that come before it.
        if G::IS_LISTED && V::SETTLING.is_some() && matches!(waiting.node, Node::Choose(_)) {
            let mut is_all_known = true;
            while self.first_unknown(&mut waiting)?.is_some() {
                is_all_known = false;
            }
            if !is_all_known && !waiting.is_settled {
                (waiting.node, waiting.choice) =
                    (self.game.node(&waiting.state), Choice::new(self.game.bans()));
            } else {
                waiting.is_settled = true;
            }
        }
        Ok(waiting)
    }

    /// Looks up what follows a state, as far as the next state that is needed and has no value yet.
    #[inline(never)]
    fn first_unknown(
        &mut self,
        waiting: &mut Waiting<G::State, impl Iterator<Item = G::State>, V>,
    ) -> Result<Option<G::State>, SolveError> {
        let Waiting { state, node, choice, is_settled, drawn, .. } = waiting;
        let (game, store) = (self.game, &*self.store);
        match node {
            Node::Choose(moves) if !*is_settled => {
                for next in moves {
                    self.meter.spend(V::COST)?;
                    let next = game.representative(next);
                    let Some(value) = store.get(&next) else { return Ok(Some(next)) };
                    // A user's game is followed everywhere, since a circle or a draw anywhere in it is an error.
                    if choice.consider(game.option(state, &next, value)) && G::IS_LISTED {
                        *is_settled = true;
                        break;
                    }
                }
            }
            Node::Draw(states) => {
                for (_, next) in &states[drawn.len()..] {
                    self.meter.spend(V::COST)?;
                    let next = game.representative(next.clone());
                    let Some(value) = store.get(&next) else { return Ok(Some(next)) };
                    drawn.push(value);
                }
            }
            _ => {}
        }
        Ok(None)
    }
}

impl<S, Moves, V: Value> Waiting<S, Moves, V> {
    fn bytes(&self) -> usize {
        self.node_bytes + V::heap_bytes_of(&self.choice.options)
    }
}
