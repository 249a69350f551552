//! The positions that one end of a search has reached, split by hash so that threads can add to
//! it side by side.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) const SHARDS: usize = 64;

/// Keeps a key from padding its entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
struct Packed<K: Copy>(K);

pub(crate) struct Shard<K: Copy>(FxHashMap<Packed<K>, u32>);

impl<K: Copy + Eq + Hash> Shard<K> {
    /// Returns whether the key is new, or nearer than before. That happens where the shortest way
    /// to it was on the shelf.
    #[inline]
    pub(crate) fn insert(&mut self, key: K, depth: u32) -> bool {
        let known = self.0.entry(Packed(key)).or_insert(u32::MAX);
        let nearer = depth < *known;
        *known = depth.min(*known);
        nearer
    }
}

pub(crate) struct Visited<K: Copy> {
    pub(crate) shards: Vec<Shard<K>>,
}

#[inline]
pub(crate) fn shard_of<K: Hash>(key: K) -> usize {
    // Bits that the map itself uses neither for the slot nor for the tag.
    (FxBuildHasher.hash_one(key) >> (usize::BITS - 13)) as usize % SHARDS
}

impl<K: Copy + Eq + Hash> Visited<K> {
    pub(crate) fn new() -> Self {
        Self {
            shards: (0..SHARDS).map(|_| Shard(FxHashMap::default())).collect(),
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, key: K, depth: u32) -> bool {
        self.shards[shard_of(key)].insert(key, depth)
    }

    #[inline]
    pub(crate) fn depth(&self, key: K) -> Option<u32> {
        self.shards[shard_of(key)].0.get(&Packed(key)).copied()
    }

    /// The bytes held once `more` keys have been added, and at any time on the way.
    pub(crate) fn bytes_with(&self, more: usize) -> u64 {
        let slots = |keys: usize| (keys * 8).div_ceil(7).next_power_of_two();
        let share = more.div_ceil(SHARDS) * 5 / 4;
        let peak = self
            .shards
            .iter()
            .map(|Shard(map)| match map.len() + share {
                keys if keys > map.capacity() => slots(keys) + slots(keys) / 8,
                _ => slots(map.capacity()),
            });
        peak.sum::<usize>() as u64 * (size_of::<(Packed<K>, u32)>() as u64 + 1)
    }
}
