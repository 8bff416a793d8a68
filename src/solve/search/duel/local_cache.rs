//! One thread's small cache. It takes no lock, and a new entry replaces whatever had its place.

use crate::solve::search::cache::{holds, scatter};
use crate::solve::search::tuning::CACHE_BYTES;

/// Every key has the same number of words, and is not all zeros.
#[derive(Default)]
pub(super) struct LocalCache {
    /// A power of two of entries, each a key and its value.
    words: Vec<u64>,
    /// Since it last grew.
    puts: usize,
}

impl LocalCache {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn get(&mut self, key: &[u64]) -> Option<u64> {
        self.entry(key).filter(|entry| holds(entry, key)).map(|entry| entry[key.len()])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn put(&mut self, key: &[u64], value: u64) {
        if self.puts * (key.len() + 1) == 2 * self.words.len() {
            self.grow(key.len() + 1);
        }
        self.puts += 1;
        if let Some(entry) = self.entry(key) {
            entry[..key.len()].copy_from_slice(key);
            entry[key.len()] = value;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn entry(&mut self, key: &[u64]) -> Option<&mut [u64]> {
        let size = key.len() + 1;
        let start = (scatter(key) as usize & (self.words.len() / size).saturating_sub(1)) * size;
        self.words.get_mut(start..start + size)
    }

    #[cold]
    fn grow(&mut self, entry_words: usize) {
        let bytes = (2 * size_of_val(&self.words[..])).max(CACHE_BYTES[0]);
        let entries = 1 << (bytes / size_of::<u64>() / entry_words).ilog2();
        if bytes <= CACHE_BYTES[1] {
            (self.words, self.puts) = (vec![0; entries * entry_words], 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_to_its_limit_and_finds_only_what_was_put() {
        let mut cache = LocalCache::default();
        for n in 1..10_000 {
            assert_eq!(cache.get(&[n, 7, 7]), None);
            cache.put(&[n, 7, 7], 3 * n);
            assert_eq!(cache.get(&[n, 7, 7]), Some(3 * n));
            assert_eq!(size_of_val(&cache.words[..]), CACHE_BYTES[usize::from(n > 512)]);
        }
        assert_eq!((1..10_000).filter(|&n| cache.get(&[n, 7, 7]).is_some()).count(), 512);
    }
}
