use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::RandomState;

use super::{Budget, SolveError};

const SHARDS: usize = 64;

/// A hash map that grows a small part at a time. A single map of gigabytes would double in one go, and pass both
/// the deadline and the memory budget between two looks at them.
pub(crate) struct ShardedMap<K, V> {
    shards: Vec<HashMap<K, V>>,
    chooser: RandomState,
    capacity: usize,
}

impl<K, V> Default for ShardedMap<K, V> {
    fn default() -> Self {
        Self {
            shards: (0..SHARDS).map(|_| HashMap::default()).collect(),
            chooser: RandomState::default(),
            capacity: 0,
        }
    }
}

impl<K: Eq + Hash, V> ShardedMap<K, V> {
    pub(crate) fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.shards[self.chooser.hash_one(key) as usize % SHARDS].get(key)
    }

    /// Gives back the value that `key` had. It fails only if the system refuses the memory.
    pub(crate) fn insert(&mut self, key: K, value: V, budget: &Budget) -> Result<Option<V>, SolveError> {
        let bytes = self.bytes() as f64;
        let shard = &mut self.shards[self.chooser.hash_one(&key) as usize % SHARDS];
        let before = shard.capacity();
        shard.try_reserve(1).map_err(|_| budget.out_of_memory(bytes, true))?;
        self.capacity += shard.capacity() - before;
        Ok(shard.insert(key, value))
    }

    /// Its slots, an eighth of them free, and half as much again for the outgrown ones that the allocator keeps.
    pub(crate) fn bytes(&self) -> usize {
        (self.capacity + self.capacity / 7) * (size_of::<(K, V)>() + 1) / 2 * 3
    }
}
