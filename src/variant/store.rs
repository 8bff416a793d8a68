//! Where the retrograde solver keeps its values: by number if the states have numbers, or else by hash.

use std::hash::Hash;

use super::value::Value;
use crate::budget::{Budget, ShardedMap, SolveError};

/// The values that are allocated together.
const PAGE: usize = 1 << 12;

type Page<K> = Box<[Option<K>; PAGE]>;

/// Gives each state that play can reach a number of its own.
pub(crate) struct Numbering<F> {
    /// About how many values a table must have room for. It is 0 for one pile, whose table grows as far as needed.
    pub(super) count: f64,
    /// Whether play reaches so many of them that a hash table would be no smaller.
    pub(super) is_filled: bool,
    pub(super) of: F,
}

/// The numbering of a game that has none.
pub(super) type Unnumbered<S> = fn(&S) -> usize;

impl<F> Numbering<F> {
    pub(super) fn of_piles(of: F) -> Option<Self> {
        Some(Self { count: 0.0, is_filled: true, of })
    }

    pub(super) fn bytes<K>(&self) -> f64 {
        self.count * size_of::<Option<K>>() as f64
    }

    pub(super) fn filled_if(self, is_filled: bool) -> Self {
        Self { is_filled, ..self }
    }
}

/// The form in which a table holds a `V`.
pub(super) trait Keeps<V>: Clone + From<V> + Into<V> {}

impl<V, K: Clone + From<V> + Into<V>> Keeps<V> for K {}

pub(super) struct Store<S, K, F> {
    slots: Slots<S, K, F>,
    /// Of the pages, and of what the values hold on the heap.
    bytes: usize,
}

enum Slots<S, K, F> {
    Hashed(ShardedMap<S, K>),
    Numbered(Vec<Option<Page<K>>>, F),
}

impl<S: Eq + Hash, K: Clone, F: Fn(&S) -> usize> Store<S, K, F> {
    pub(super) fn hashed() -> Self {
        Self { slots: Slots::Hashed(ShardedMap::default()), bytes: 0 }
    }

    /// Numbered if that fits the budget.
    pub(super) fn new(numbering: Option<Numbering<F>>, budget: &Budget) -> Self {
        let fits = |own: &Numbering<F>| {
            own.count < usize::MAX as f64 && budget.check_memory(own.bytes::<K>()).is_ok()
        };
        let numbered = |Numbering { of, .. }| Self { slots: Slots::Numbered(Vec::new(), of), bytes: 0 };
        numbering.filter(fits).map_or_else(Self::hashed, numbered)
    }

    #[inline(always)]
    pub(super) fn get<V>(&self, state: &S) -> Option<V>
    where
        K: Keeps<V>,
    {
        let kept = match &self.slots {
            Slots::Hashed(map) => look_up(map, state),
            Slots::Numbered(pages, number_of) => {
                let number = number_of(state);
                pages.get(number / PAGE)?.as_ref()?[number % PAGE].as_ref()
            }
        };
        kept.cloned().map(Into::into)
    }

    /// It fails only if the system refuses the memory.
    pub(super) fn set<V: Value>(&mut self, state: S, value: V, budget: &Budget) -> Result<(), SolveError>
    where
        K: Keeps<V>,
    {
        self.bytes += value.heap_bytes();
        let (pages, number) = match &mut self.slots {
            Slots::Hashed(map) => return map.insert(state, value.into(), budget).map(drop),
            Slots::Numbered(pages, number_of) => (pages, number_of(&state)),
        };
        let refused = |bytes: usize| budget.out_of_memory(bytes as f64, true);
        if pages.len() <= number / PAGE {
            pages.try_reserve(number / PAGE + 1 - pages.len()).map_err(|_| refused(self.bytes))?;
            pages.resize_with(number / PAGE + 1, || None);
        }
        let page = match &mut pages[number / PAGE] {
            Some(page) => page,
            missing => {
                self.bytes += size_of::<[Option<K>; PAGE]>();
                missing.insert(empty_page().ok_or_else(|| refused(self.bytes))?)
            }
        };
        page[number % PAGE] = Some(value.into());
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
            + match &self.slots {
                Slots::Hashed(map) => map.bytes(),
                Slots::Numbered(pages, _) => pages.capacity() * size_of::<Option<Page<K>>>(),
            }
    }
}

/// Out of line, so that the loop over a numbered game's moves stays small.
#[inline(never)]
fn look_up<'a, S: Eq + Hash, K>(map: &'a ShardedMap<S, K>, state: &S) -> Option<&'a K> {
    map.get(state)
}

#[cold]
fn empty_page<K: Clone>() -> Option<Page<K>> {
    let mut slots = Vec::new();
    slots.try_reserve_exact(PAGE).ok()?;
    slots.resize(PAGE, None);
    slots.into_boxed_slice().try_into().ok()
}
