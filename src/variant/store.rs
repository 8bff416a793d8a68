//! Where the retrograde solver keeps its values: by number if the states have numbers, or else by hash.

use std::hash::Hash;

use crate::budget::{Budget, ShardedMap, SolveError};

#[derive(Clone)]
pub(super) enum Entry<V> {
    Unseen,
    /// To meet such a state again is to have gone in a circle.
    Waiting,
    Known(V),
}

pub(super) enum Store<S, V> {
    Hashed(ShardedMap<S, Entry<V>>),
    /// Neighbouring piles lie side by side, so a long range never leaves the processor's cache.
    Numbered(Vec<Entry<V>>, Numbering<S>),
}

/// Gives each state a number of its own.
pub(crate) struct Numbering<S> {
    pub(super) piles: usize,
    pub(super) per_pile: usize,
    /// A state's pile, and its place among the states of that pile.
    pub(super) place: fn(&S) -> (u32, usize),
}

impl<S> Numbering<S> {
    fn count(&self) -> usize {
        self.piles.saturating_mul(self.per_pile)
    }

    fn bytes<V>(&self) -> usize {
        self.count().saturating_mul(size_of::<Entry<V>>())
    }

    fn of(&self, state: &S) -> usize {
        let (pile, place) = (self.place)(state);
        pile as usize * self.per_pile + place
    }
}

impl<S: Eq + Hash, V: Clone> Store<S, V> {
    pub(super) fn get(&self, state: &S) -> &Entry<V> {
        let entry = match self {
            Self::Hashed(map) => map.get(state),
            Self::Numbered(list, numbering) => list.get(numbering.of(state)),
        };
        entry.unwrap_or(&Entry::Unseen)
    }

    /// It fails only if the system refuses the memory.
    pub(super) fn set(&mut self, state: S, entry: Entry<V>, budget: &Budget) -> Result<(), SolveError> {
        match self {
            Self::Hashed(map) => map.insert(state, entry, budget).map(drop),
            Self::Numbered(list, numbering) => {
                let number = numbering.of(&state);
                if number >= list.len() {
                    let refused = |_| budget.out_of_memory(numbering.bytes::<V>() as f64, true);
                    list.try_reserve_exact(numbering.count() - list.len()).map_err(refused)?;
                    // A part at a time, since clearing all of it could outlast the deadline.
                    list.resize(numbering.count().min(number + 4096), Entry::Unseen);
                }
                list[number] = entry;
                Ok(())
            }
        }
    }

    /// Numbered states count in full from the start, so that a table over the budget is refused before any work.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Hashed(map) => map.bytes(),
            Self::Numbered(_, numbering) => numbering.bytes::<V>(),
        }
    }
}
