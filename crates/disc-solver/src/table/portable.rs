//! Gathers a layer on any processor, permuting by table a byte at a time.

use std::sync::OnceLock;

use super::reorder::{self, INNER_DISCS, Layer, Orders, PERMUTATIONS};

/// By permutation, byte of a set and its value: the orders that lead into those.
type Tables = [Vec<[Orders; 256]>; PERMUTATIONS];

pub(super) fn gather(layer: Layer<'_>, inner: usize) -> u64 {
    static BY_DISCS: [OnceLock<Tables>; INNER_DISCS + 1] =
        [const { OnceLock::new() }; INNER_DISCS + 1];
    let tables =
        BY_DISCS[inner].get_or_init(|| reorder::targets(inner).map(|targets| tabulate(&targets)));
    let permuted = |permutation: usize, orders: Orders| {
        if orders == 0 || permutation == 0 {
            return orders;
        }
        let bytes = tables[permutation].iter().zip(orders.to_le_bytes());
        bytes.fold(0, |sources, (table, byte)| {
            sources | table[usize::from(byte)]
        })
    };
    layer.gather(
        |edges, last| {
            edges.iter().fold(0, |all, edge| {
                all | permuted(edge.permutation(), last[edge.block()])
            })
        },
        mark,
    )
}

fn tabulate(targets: &[u8]) -> Vec<[Orders; 256]> {
    let mut tables = vec![[0; 256]; targets.len().div_ceil(8)];
    for (source, &target) in targets.iter().enumerate() {
        let table = tables[usize::from(target / 8)].iter_mut().enumerate();
        table
            .filter(|(byte, _)| byte >> (target % 8) & 1 == 1)
            .for_each(|(_, sources)| *sources |= 1 << source);
    }
    tables
}

/// Sets the zeroed entries of these orders to `value`, eight at a time.
#[inline]
pub(super) fn mark(entries: &mut [u8], orders: Orders, value: u8) {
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
