//! Moves a whole block of positions at once.
//!
//! The positions of a block differ only in the order of the five lowest discs, so a set of them
//! is 120 bits. When one of those discs passes others in reading order, the bits are permuted.

use super::layout::{self, FACTORIAL};

pub(super) const INNER_DISCS: usize = 5;

/// One bit for each order of the inner discs.
pub(super) type Orders = u128;

/// A move from a block: the block that results, and how the inner discs change order.
#[derive(Clone, Copy)]
pub(super) struct Edge(u32);

pub(super) const PERMUTATIONS: usize = 32;

impl Edge {
    /// The inner disc at one place among the inner discs goes to another.
    pub(super) fn new(block: usize, from: usize, to: usize) -> Self {
        let permutation = match from.abs_diff(to) {
            0 => 0,
            // A swap of neighbours is the same either way.
            1 => from.min(to) * INNER_DISCS + from.max(to),
            _ => from * INNER_DISCS + to,
        };
        Self((block * PERMUTATIONS + permutation) as u32)
    }

    #[inline]
    pub(super) fn block(self) -> usize {
        self.0 as usize / PERMUTATIONS
    }

    /// 0 where nothing changes.
    #[inline]
    pub(super) fn permutation(self) -> usize {
        self.0 as usize % PERMUTATIONS
    }
}

/// By permutation and order: the order that results.
pub(super) fn targets(inner: usize) -> [Vec<u8>; PERMUTATIONS] {
    let mut targets = [const { Vec::new() }; PERMUTATIONS];
    for (from, to) in (0..inner).flat_map(|from| (0..inner).map(move |to| (from, to))) {
        let after =
            |rank: usize| layout::rank_after(layout::unrank(rank, inner), rank, from, to) as u8;
        targets[Edge::new(0, from, to).permutation()] = (0..FACTORIAL[inner]).map(after).collect();
    }
    targets
}

/// Consecutive blocks of one shape, in one layer of a sweep.
pub(super) struct Layer<'a> {
    /// Each block has `degree` of them.
    pub(super) edges: &'a [Edge],
    pub(super) degree: usize,
    /// The last layer, for every block of the table.
    pub(super) last: &'a [Orders],
    pub(super) seen: &'a mut [Orders],
    pub(super) next: &'a mut [Orders],
    /// Empty where the sweep only counts.
    pub(super) entries: &'a mut [u8],
    pub(super) width: usize,
    pub(super) depth: u8,
}

impl Layer<'_> {
    /// Fills in the layer and returns its size. `sources` gives the orders of a block that its
    /// edges lead into the last layer, and `mark` sets those orders' zeroed entries.
    #[inline(always)]
    pub(super) fn gather(
        self,
        sources: impl Fn(&[Edge], &[Orders]) -> Orders,
        mark: impl Fn(&mut [u8], Orders, u8),
    ) -> u64 {
        let Self {
            edges,
            degree,
            last,
            seen,
            next,
            entries,
            width,
            depth,
        } = self;
        let mut found = 0;
        for (block, (seen, next)) in seen.iter_mut().zip(next).enumerate() {
            let edges = &edges[block * degree..][..degree];
            let is_idle = *seen == (1 << width) - 1
                || edges.iter().fold(0, |any, edge| any | last[edge.block()]) == 0;
            *next = if is_idle {
                0
            } else {
                sources(edges, last) & !*seen
            };
            if *next != 0 {
                *seen |= *next;
                found += u64::from(next.count_ones());
                if let Some(entries) = entries.get_mut(block * width..(block + 1) * width) {
                    mark(entries, *next, depth);
                }
            }
        }
        found
    }
}
