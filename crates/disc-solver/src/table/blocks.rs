//! Breadth-first search over blocks of up to 120 positions, a bit for each.
//!
//! Each block gathers its next layer from its neighbours' last one. No two threads write to the
//! same place, so the result does not depend on their number.

use super::cursor::{self, Shift};
use super::layout::{self, FACTORIAL, Layout};
use super::reorder::{self, INNER_DISCS, Orders, Reorder};
use super::{BuildError, UNREACHABLE};
use crate::Limit;
use crate::budget::Budget;
use crate::buffer::Buffer;

const BLOCKS_PER_STRIP: usize = 2048;
const PERMUTATION_BITS: u32 = 5;

/// With fewer blocks, a layer is too little work to share between threads.
const PARALLEL_FROM_BLOCKS: usize = 1 << 14;

/// Consecutive blocks of one shape: the unit of work.
struct Strip {
    blocks: usize,
    degree: usize,
    /// For each block and move: the block that results, and the permutation on the way.
    edges: Vec<u32>,
}

pub(super) struct BlockGraph {
    strips: Vec<Strip>,
    blocks: usize,
    /// Positions in a block.
    width: usize,
    reorder: &'static Reorder,
}

fn inner_discs(layout: &Layout) -> usize {
    layout.discs.min(INNER_DISCS)
}

impl BlockGraph {
    /// The bytes of the graph, and those of each sweep that is under way.
    pub(super) fn bytes(layout: &Layout) -> (u64, u64) {
        let blocks = (layout.orders() / FACTORIAL[inner_discs(layout)]) as u64;
        let shapes = layout.shapes.len();
        let moves: usize = (0..shapes)
            .map(|shape| cursor::shifts(layout, shape, false).len())
            .sum();
        (
            4 * blocks * moves as u64 + 256 * shapes as u64,
            48 * blocks * shapes as u64,
        )
    }

    /// With `backwards`, sweeps give distances from the root rather than to it.
    pub(super) fn new(layout: &Layout, backwards: bool, budget: &Budget<'_>) -> Self {
        let inner = inner_discs(layout);
        let width = FACTORIAL[inner];
        let per_shape = layout.orders() / width;
        let blocks = per_shape * layout.shapes.len();
        let starts = (0..layout.shapes.len()).flat_map(|shape| {
            (0..per_shape)
                .step_by(BLOCKS_PER_STRIP)
                .map(move |first| (shape, first))
        });
        let strips = budget.map_if(
            blocks > BLOCKS_PER_STRIP,
            starts.collect(),
            |(shape, first)| {
                let shifts = cursor::shifts(layout, shape, backwards);
                let blocks = BLOCKS_PER_STRIP.min(per_shape - first);
                let mut edges = Vec::with_capacity(blocks * shifts.len());
                for rank in (first..first + blocks).map(|block| block * width) {
                    let order = layout::unrank(rank, layout.discs);
                    edges.extend(shifts.iter().map(|&shift| {
                        let block = shift.shape * per_shape
                            + layout::rank_after(order, rank, shift.from, shift.to) / width;
                        (block as u32) << PERMUTATION_BITS | permutation_of(order, shift, inner)
                    }));
                }
                Strip {
                    blocks,
                    degree: shifts.len(),
                    edges,
                }
            },
        );
        Self {
            strips,
            blocks,
            width,
            reorder: Reorder::of(inner),
        }
    }

    pub(super) fn is_parallel(&self) -> bool {
        self.blocks >= PARALLEL_FROM_BLOCKS
    }

    /// Counts the positions at each distance from the first one of block `root`, telling `report`
    /// each count. Unless `entries` is empty, it must be zeroed, and receives the distances.
    pub(super) fn sweep(
        &self,
        root: usize,
        entries: &mut [u8],
        budget: &Budget<'_>,
        report: impl Fn(u64) -> Result<(), Limit>,
    ) -> Result<Vec<u64>, BuildError> {
        let mut seen: Buffer<Orders> = Buffer::zeroed(self.blocks)?;
        let (mut last, mut next) = (Buffer::zeroed(self.blocks)?, Buffer::zeroed(self.blocks)?);
        (seen[root / self.width], last[root / self.width]) = (1, 1);
        let mut layers = vec![1];
        loop {
            let depth = layers.len().min(UNREACHABLE.into()) as u8;
            let (mut seen, mut unfilled, mut rest) = (&mut *seen, &mut *next, &mut *entries);
            let work = self.strips.iter().map(|strip| Work {
                strip,
                seen: seen.split_off_mut(..strip.blocks).unwrap_or_default(),
                next: unfilled.split_off_mut(..strip.blocks).unwrap_or_default(),
                entries: rest
                    .split_off_mut(..strip.blocks * self.width)
                    .unwrap_or_default(),
            });
            let found = budget.map_if(self.is_parallel(), work.collect(), |work| {
                self.gather(work, &last, depth)
            });
            let found: u64 = found.into_iter().sum();
            report(found)?;
            if found == 0 {
                break;
            }
            if depth == UNREACHABLE && !entries.is_empty() {
                return Err(BuildError::TooDeep);
            }
            layers.push(found);
            std::mem::swap(&mut last, &mut next);
        }
        for (entries, &seen) in entries.chunks_exact_mut(self.width).zip(seen.iter()) {
            if seen != self.full() {
                mark(entries, !seen, UNREACHABLE);
            }
        }
        Ok(layers)
    }

    fn full(&self) -> Orders {
        (1 << self.width) - 1
    }

    fn gather(&self, work: Work<'_>, last: &[Orders], depth: u8) -> u64 {
        let Work {
            strip,
            seen,
            next,
            entries,
        } = work;
        let full = self.full();
        let mut found = 0;
        for (block, (seen, next)) in seen.iter_mut().zip(next).enumerate() {
            let mut reached = 0;
            if *seen != full {
                for &edge in &strip.edges[block * strip.degree..][..strip.degree] {
                    let orders = last[(edge >> PERMUTATION_BITS) as usize];
                    let permutation = edge % (1 << PERMUTATION_BITS);
                    reached |= if orders == 0 || permutation == 0 {
                        orders
                    } else {
                        self.reorder.sources(permutation, orders)
                    };
                }
            }
            *next = reached & !*seen;
            if *next != 0 {
                *seen |= *next;
                found += u64::from(next.count_ones());
                if let Some(entries) = entries.get_mut(block * self.width..(block + 1) * self.width)
                {
                    mark(entries, *next, depth);
                }
            }
        }
        found
    }
}

struct Work<'a> {
    strip: &'a Strip,
    seen: &'a mut [Orders],
    next: &'a mut [Orders],
    entries: &'a mut [u8],
}

/// In a block's first order the inner discs ascend, so each one's name is its place among them.
fn permutation_of(order: u64, shift: Shift, inner: usize) -> u32 {
    let disc = layout::disc_at(order, shift.from);
    if disc >= inner {
        return 0;
    }
    let others = layout::remove(order, shift.from);
    reorder::permutation(
        disc,
        (0..shift.to)
            .filter(|&place| layout::disc_at(others, place) < inner)
            .count(),
    )
}

/// Sets the zeroed entries of these orders to `value`, eight at a time.
#[inline]
fn mark(entries: &mut [u8], orders: Orders, value: u8) {
    const BIT_TO_BYTE: [u64; 256] = {
        let mut spread = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            spread[byte] = spread[byte / 2] << 8 | byte as u64 & 1;
            byte += 1;
        }
        spread
    };
    let (words, tail) = entries.as_chunks_mut::<8>();
    for (word, byte) in words.iter_mut().zip(orders.to_le_bytes()) {
        *word = (u64::from_le_bytes(*word) | (BIT_TO_BYTE[usize::from(byte)] * u64::from(value)))
            .to_le_bytes();
    }
    // Only blocks of fewer than eight positions have a tail.
    for (order, entry) in tail.iter_mut().enumerate() {
        *entry |= (orders >> order & 1) as u8 * value;
    }
}
