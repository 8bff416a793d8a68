//! Backward induction: every state that play can reach is valued once, after all that can follow it.

use super::store::{Entry, Store};
use super::value::{self, Across, Combine};
use super::{Error, Game, Turn};
use crate::budget::Meter;

pub(super) struct Solved<S, V> {
    values: Store<S, V>,
    /// One line of play, each state waiting for the next. As a list, it can be longer than any call stack.
    waiting: Vec<Waiting<S>>,
    /// For each waiting state in turn, the values known so far of the states that follow it.
    known: Vec<V>,
    /// What the waiting turns and the finished values hold on the heap.
    turn_bytes: usize,
    value_bytes: usize,
}

struct Waiting<S> {
    state: S,
    turn: Turn<S>,
    known_from: usize,
}

impl<S: Clone + Eq + std::hash::Hash, V: Combine> Solved<S, V> {
    pub(super) fn new(values: Store<S, V>) -> Self {
        Self { values, waiting: Vec::new(), known: Vec::new(), turn_bytes: 0, value_bytes: 0 }
    }

    pub(super) fn solve<G: Game<State = S>>(
        &mut self,
        game: &G,
        across: Across<G, S, V>,
        state: &S,
        meter: &mut Meter,
    ) -> Result<V, Error> {
        if let Entry::Known(value) = self.values.get(state) {
            return Ok(value.clone());
        }
        let result = self.work_back(game, across, state, meter);
        // After a failure the finished values stay good, and the rest is forgotten.
        for Waiting { state, .. } in self.waiting.drain(..) {
            self.values.set(state, Entry::Unseen, &meter.budget)?;
        }
        self.known.clear();
        self.turn_bytes = 0;
        result
    }

    fn work_back<G: Game<State = S>>(
        &mut self,
        game: &G,
        across: Across<G, S, V>,
        start: &S,
        meter: &mut Meter,
    ) -> Result<V, Error> {
        self.open(game, start.clone(), meter)?;
        while !self.waiting.is_empty() {
            match self.first_unknown()? {
                Some(next) => self.open(game, next, meter)?,
                None => self.close(game, across, meter)?,
            }
        }
        Ok(self.known.pop().expect("the start was closed last"))
    }

    /// Looks up what follows the last waiting state, as far as the first state that has no value yet.
    fn first_unknown(&mut self) -> Result<Option<S>, Error> {
        let Waiting { turn, known_from, .. } = self.waiting.last().expect("a state waits");
        while let Some(next) = turn.next(self.known.len() - known_from) {
            match self.values.get(next) {
                Entry::Known(value) => self.known.push(value.clone()),
                Entry::Waiting => return Err(Error::Endless),
                Entry::Unseen => return Ok(Some(next.clone())),
            }
        }
        Ok(None)
    }

    fn open(&mut self, game: &impl Game<State = S>, state: S, meter: &mut Meter) -> Result<(), Error> {
        let turn = game.turn(&state);
        self.turn_bytes += Self::bytes_of(&turn);
        meter
            .budget
            .check_growth(self.values.bytes().saturating_add(self.turn_bytes + self.value_bytes) as f64)?;
        self.values.set(state.clone(), Entry::Waiting, &meter.budget)?;
        let steps = 1 + turn.width() * V::COST;
        self.waiting.push(Waiting { state, turn, known_from: self.known.len() });
        Ok(meter.spend(steps)?)
    }

    fn close<G>(&mut self, game: &G, across: Across<G, S, V>, meter: &mut Meter) -> Result<(), Error> {
        let Waiting { state, turn, known_from } = self.waiting.last().expect("a state waits");
        if let Some(across) = across {
            let states = (0..).map_while(|index| turn.next(index));
            states
                .zip(&mut self.known[*known_from..])
                .for_each(|(next, value)| across(game, state, next, value));
        }
        let value = value::of_turn(turn, &self.known[*known_from..], meter)?;
        meter.spend(turn.width() + value.heap_bytes())?;
        self.turn_bytes -= Self::bytes_of(turn);
        self.value_bytes += value.heap_bytes();
        self.known.truncate(*known_from);
        self.known.push(value.clone());
        let Waiting { state, .. } = self.waiting.pop().expect("a state waits");
        Ok(self.values.set(state, Entry::Known(value), &meter.budget)?)
    }

    /// A waiting turn, with the values that it will collect. Our own lists may be twice as long as what they hold.
    fn bytes_of(turn: &Turn<S>) -> usize {
        turn.heap_bytes() + 2 * (size_of::<Waiting<S>>() + turn.width() * size_of::<V>())
    }
}
