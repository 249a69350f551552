//! Moves a whole block of positions at once.
//!
//! The positions of a block differ only in the order of the five lowest discs, so a set of them
//! is 120 bits. When one of those discs passes others in reading order, the bits are permuted.

use std::sync::OnceLock;

use super::layout::{self, FACTORIAL};

pub(super) const INNER_DISCS: usize = 5;

/// One bit for each order of the inner discs.
pub(super) type Orders = u128;

/// Names a permutation: the inner disc at one place among the inner discs goes to another.
/// It is 0 where nothing changes, and always below 32.
pub(super) fn permutation(from: usize, to: usize) -> u32 {
    match from.abs_diff(to) {
        0 => 0,
        // A swap of neighbours is the same either way.
        1 => (from.min(to) * INNER_DISCS + from.max(to)) as u32,
        _ => (from * INNER_DISCS + to) as u32,
    }
}

pub(super) struct Reorder {
    /// By permutation and order: the order that results.
    targets: [[u8; 128]; 32],
    /// By permutation, byte of the set and its value: the orders that lead into those.
    by_byte: [OnceLock<Vec<[Orders; 256]>>; 32],
}

impl Reorder {
    pub(super) fn of(inner: usize) -> &'static Self {
        static BY_DISCS: [OnceLock<Reorder>; INNER_DISCS + 1] =
            [const { OnceLock::new() }; INNER_DISCS + 1];
        BY_DISCS[inner].get_or_init(|| {
            let mut targets = [[u8::MAX; 128]; 32];
            for (from, to) in (0..inner).flat_map(|from| (0..inner).map(move |to| (from, to))) {
                let orders = targets[permutation(from, to) as usize]
                    .iter_mut()
                    .take(FACTORIAL[inner]);
                for (rank, target) in orders.enumerate() {
                    *target = layout::rank_after(layout::unrank(rank, inner), rank, from, to) as u8;
                }
            }
            Self {
                targets,
                by_byte: Default::default(),
            }
        })
    }

    /// The orders that the permutation takes into `orders`.
    #[inline]
    pub(super) fn sources(&self, permutation: u32, orders: Orders) -> Orders {
        let permutation = permutation as usize % 32;
        let by_byte = self.by_byte[permutation].get_or_init(|| self.tabulate(permutation));
        by_byte
            .iter()
            .zip(orders.to_le_bytes())
            .fold(0, |sources, (table, byte)| {
                sources | table[usize::from(byte)]
            })
    }

    fn tabulate(&self, permutation: usize) -> Vec<[Orders; 256]> {
        let mut tables = vec![[0; 256]; 15];
        for (source, &target) in self.targets[permutation].iter().enumerate() {
            if let Some(table) = tables.get_mut(usize::from(target / 8)) {
                let holding = table
                    .iter_mut()
                    .enumerate()
                    .filter(|(byte, _)| byte >> (target % 8) & 1 == 1);
                holding.for_each(|(_, sources)| *sources |= 1 << source);
            }
        }
        tables
    }
}
