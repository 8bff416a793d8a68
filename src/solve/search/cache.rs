//! What the search has learnt: a cache of positions, shared by its threads and kept between questions.
//!
//! An entry holds its whole key, so a slot's index decides where to look and never what is found. Each shard
//! has a lock, so no thread sees half an entry, and each grows on its own, so a small search pays for a
//! small table.

use std::sync::{Mutex, MutexGuard};

use crate::budget::{Budget, Pages};

const SHARDS: usize = 16;
const ENTRIES_A_BUCKET: usize = 4;
const FIRST_BUCKETS: usize = 4;

/// What is known of a position, from the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// With this card.
    Won(u32),
    Lost,
    /// Begun, and not decided.
    Open,
    /// A thread is at work here.
    Busy,
}

impl Entry {
    pub(super) fn decided(winning_card: Option<u32>) -> Self {
        winning_card.map_or(Self::Lost, Self::Won)
    }

    /// The winning card or none, if it says which.
    pub(super) fn decision(self) -> Option<Option<u32>> {
        match self {
            Self::Won(card) => Some(Some(card)),
            Self::Lost => Some(None),
            Self::Open | Self::Busy => None,
        }
    }

    pub(super) fn is_decided(self) -> bool {
        self.decision().is_some()
    }

    /// ```text
    /// | log2(steps): 24 | kind: 8 | card: 32 |     all zero in an empty slot
    /// ```
    /// Cheaper entries are smaller numbers, so the least word of a bucket is the one to replace.
    fn pack(self, steps: u64) -> u64 {
        let (kind, number) = match self {
            Self::Won(card) => (1, card),
            Self::Lost => (2, 0),
            Self::Open => (3, 0),
            Self::Busy => (4, 0),
        };
        u64::from((steps | 1).ilog2()) << 40 | kind << 32 | u64::from(number)
    }

    fn unpack(word: u64) -> Option<Self> {
        match (word >> 32) as u8 {
            1 => Some(Self::Won(word as u32)),
            2 => Some(Self::Lost),
            3 => Some(Self::Open),
            4 => Some(Self::Busy),
            _ => None,
        }
    }
}

/// Every key of one table has the same number of words, and so have the details that go with it.
pub(super) struct Cache {
    shards: Box<[Padded]>,
    budget: Budget,
    /// The fraction of the memory budget that it may fill.
    part: f64,
}

/// A cache line pair to each lock, so that threads on different shards do not disturb each other.
#[repr(align(128))]
struct Padded(Mutex<Shard>);

struct Shard {
    /// Buckets of entries, each a key, its details and a packed [`Entry`].
    words: Pages<u64>,
    /// Zero, or a power of two.
    buckets: usize,
    entries: usize,
    /// Whether the budget, or the system, has refused more room.
    is_full_size: bool,
}

impl Cache {
    pub(super) fn new(budget: &Budget, part: f64) -> Self {
        let empty = || Shard { words: Pages::Heap(Vec::new()), buckets: 0, entries: 0, is_full_size: false };
        Self {
            shards: (0..SHARDS).map(|_| Padded(Mutex::new(empty()))).collect(),
            budget: budget.clone(),
            part,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        (0..SHARDS).map(|shard| size_of_val(&*self.lock(shard).words)).sum()
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn get(&self, key: &[u64]) -> Option<Entry> {
        self.get_details(key, &mut [])
    }

    /// `steps` is what the entry cost to find: costly entries are the last to be dropped.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn put(&self, key: &[u64], known: Entry, steps: u64) {
        self.put_details(key, &[], known, steps);
    }

    /// Also fills in the words that were stored with the entry, if there is one.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn get_details(&self, key: &[u64], details: &mut [u64]) -> Option<Entry> {
        let (hash, last) = (scatter(key), key.len() + details.len());
        let mut shard = self.lock(shard_of(hash));
        let entry = shard.bucket(hash, last + 1).find(|entry| holds(entry, key))?;
        details.copy_from_slice(&entry[key.len()..last]);
        Entry::unpack(entry[last])
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn put_details(&self, key: &[u64], details: &[u64], known: Entry, steps: u64) {
        let hash = scatter(key);
        let mut shard = self.lock(shard_of(hash));
        if 2 * shard.entries >= shard.buckets * ENTRIES_A_BUCKET && !shard.is_full_size {
            shard.grow(key.len(), key.len() + details.len() + 1, self);
        }
        shard.insert(hash, key, details, known.pack(steps), known.is_decided());
    }

    #[inline(always)]
    fn lock(&self, shard: usize) -> MutexGuard<'_, Shard> {
        self.shards[shard].0.lock().expect("nothing panics under the lock")
    }
}

impl Shard {
    #[inline(always)]
    fn bucket(&mut self, hash: u64, entry_words: usize) -> impl Iterator<Item = &mut [u64]> {
        let size = ENTRIES_A_BUCKET * entry_words;
        let start = (hash as usize & self.buckets.saturating_sub(1)) * size;
        self.words.get_mut(start..start + size).unwrap_or_default().chunks_exact_mut(entry_words)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn insert(&mut self, hash: u64, key: &[u64], details: &[u64], packed: u64, is_decided: bool) {
        let last = key.len() + details.len();
        let rank = |entry: &&mut [u64]| if holds(entry, key) { 0 } else { entry[last] + 1 };
        let Some(entry) = self.bucket(hash, last + 1).min_by_key(rank) else { return };
        // Another thread may have decided what this one gave up on.
        if !is_decided && holds(entry, key) && Entry::unpack(entry[last]).is_some_and(Entry::is_decided) {
            return;
        }
        let was_empty = entry[last] == 0;
        entry[..key.len()].copy_from_slice(key);
        entry[key.len()..last].copy_from_slice(details);
        entry[last] = packed;
        self.entries += usize::from(was_empty);
    }

    /// Doubles the room, while the whole table stays within its part of the budget.
    #[cold]
    fn grow(&mut self, key_words: usize, entry_words: usize, table: &Cache) {
        let (buckets, size) = ((2 * self.buckets).max(FIRST_BUCKETS), ENTRIES_A_BUCKET * entry_words);
        let bytes = SHARDS * Pages::<u64>::bytes_for(buckets * size);
        let fits = table.budget.check_memory(bytes as f64 / table.part).is_ok();
        // Without any table even small positions would take for ever, so the first few kilobytes are free.
        let Some(mut larger) = (fits || self.buckets == 0).then(|| Pages::zeroed(buckets * size)).flatten()
        else {
            self.is_full_size = true;
            return;
        };
        // Each bucket splits in two, by one more bit of the hash.
        let words: &mut [u64] = &mut larger;
        for (bucket, entries) in self.words.chunks_exact(size).enumerate() {
            let mut ends = [bucket * size, (bucket + self.buckets) * size];
            for entry in entries.chunks_exact(entry_words).filter(|entry| entry[entry_words - 1] != 0) {
                let end = &mut ends[usize::from(scatter(&entry[..key_words]) as usize & self.buckets != 0)];
                words[*end..][..entry_words].copy_from_slice(entry);
                *end += entry_words;
            }
        }
        (self.words, self.buckets) = (larger, buckets);
    }
}

#[inline(always)]
pub(super) fn holds(entry: &[u64], key: &[u64]) -> bool {
    entry.iter().zip(key).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
}

#[inline(always)]
pub(super) fn scatter(key: &[u64]) -> u64 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15;
    key.iter().fold(ODD as u64, |hash, word| {
        let product = u128::from(hash ^ word) * ODD;
        product as u64 ^ (product >> 64) as u64
    })
}

fn shard_of(hash: u64) -> usize {
    (hash >> 48) as usize % SHARDS
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(memory: u64) -> Cache {
        Cache::new(&Budget { memory: Some(memory), ..Budget::default() }, 0.5)
    }

    #[test]
    fn growing_keeps_nearly_every_entry() {
        let table = table(1 << 30);
        (0..20_000).for_each(|n| table.put(&[n, 7], Entry::Won(n as u32), 1));
        let kept = (0..20_000).filter(|&n| table.get(&[n, 7]) == Some(Entry::Won(n as u32))).count();
        assert!(kept > 18_000, "{kept}");
        assert!((0..20_000).all(|n| table.get(&[n, 8]).is_none()));
    }

    #[test]
    fn a_full_table_stays_within_half_its_budget_and_keeps_costly_entries() {
        let table = table(100_000);
        table.put(&[1, 1], Entry::Lost, 1 << 20);
        (0..50_000).for_each(|n| table.put(&[n, 7], Entry::Lost, 5));
        assert!((20_000..=50_000).contains(&table.bytes()), "{}", table.bytes());
        assert_eq!(table.get(&[1, 1]), Some(Entry::Lost));
    }

    #[test]
    fn a_decision_is_never_reopened() {
        let table = table(1 << 20);
        for known in [Entry::Busy, Entry::Open, Entry::Won(4)] {
            table.put(&[1], known, 1);
            assert_eq!(table.get(&[1]), Some(known));
        }
        table.put(&[1], Entry::Open, 1 << 30);
        assert_eq!(table.get(&[1]), Some(Entry::Won(4)));
    }

    #[test]
    fn threads_that_fight_over_slots_read_only_whole_entries() {
        let table = table(1);
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    for n in (0..40_000).map(|n| (n * 7 + thread) % 1000) {
                        let key = [n, !n, n << 20];
                        assert!(table.get(&key).is_none_or(|known| known == Entry::Won(n as u32)));
                        table.put(&key, Entry::Won(n as u32), 1);
                    }
                });
            }
        });
    }
}
