//! The positions that one end has reached, in buckets by depth and pattern.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::order::Order;
use crate::patterns::Patterns;

/// With its place in the index and among the open ones, and room for those to grow.
const BYTES_PER_BUCKET: u64 = 112;

pub(super) struct Bucket {
    pub(super) patterns: Patterns,
    shelf: u32,
    range: Range<u32>,
}

/// The buckets of one depth.
pub(super) struct Layer<O> {
    pub(super) buckets: Vec<Bucket>,
    /// The buckets that have a move into one that is not yet made.
    pub(super) open: Vec<u32>,
    numbers: FxHashMap<Patterns, u32>,
    /// The orders of many buckets share an allocation.
    shelves: Vec<Box<[O]>>,
}

impl<O: Order> Layer<O> {
    pub(super) fn new() -> Self {
        Self {
            buckets: Vec::new(),
            open: Vec::new(),
            numbers: FxHashMap::default(),
            shelves: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn find(&self, patterns: Patterns) -> Option<u32> {
        self.numbers.get(&patterns).copied()
    }

    #[inline]
    pub(super) fn size(&self, number: u32) -> usize {
        self.buckets[number as usize].range.len()
    }

    #[inline]
    pub(super) fn orders(&self, number: u32) -> &[O] {
        let Bucket { shelf, range, .. } = &self.buckets[number as usize];
        &self.shelves[*shelf as usize][range.start as usize..range.end as usize]
    }

    #[inline]
    pub(super) fn orders_of(&self, patterns: Patterns) -> &[O] {
        self.find(patterns)
            .map_or(&[], |number| self.orders(number))
    }

    /// Adds buckets, each with the index at which its `orders` stop. Returns the bytes that they take.
    pub(super) fn shelve(&mut self, orders: Box<[O]>, stops: &[(Patterns, u32)]) -> u64 {
        let (shelf, mut start) = (self.shelves.len() as u32, 0);
        for &(patterns, stop) in stops {
            let (number, range) = (self.buckets.len() as u32, start..stop);
            self.numbers.insert(patterns, number);
            self.open.push(number);
            self.buckets.push(Bucket {
                patterns,
                shelf,
                range,
            });
            start = stop;
        }
        let bytes = size_of_val(&*orders) as u64 * 17 / 16 + BYTES_PER_BUCKET * stops.len() as u64;
        self.shelves.push(orders);
        bytes
    }
}
