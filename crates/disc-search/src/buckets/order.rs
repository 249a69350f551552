//! The order of a position's loose discs, as one word, and what a move does to it.
//!
//! A cell of the word holds a disc's rank among the loose ones, stack by stack from the bottom up.
//! Each cell past those holds its own number, so a word is a permutation, and never 0.

use std::ops::{Add, BitAnd, BitOr, Mul, Not, Shl, Shr, Sub};

pub(crate) trait Order:
    Copy
    + Ord
    + Send
    + Sync
    + From<u8>
    + Into<u128>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const CELLS: u8;
    const BITS: u32;
    /// A 1 in each cell but the last.
    const ONES: Self;

    /// Its high bits are mixed best. `odd` picks the function.
    fn hash(self, odd: u64) -> u64;

    fn rotated(self, bits: u32) -> Self;

    /// The identity permutation, which is the order where no disc is loose.
    fn sorted() -> Self {
        (0..Self::CELLS).fold(0.into(), |order, cell| order | Self::at(cell, cell))
    }

    #[inline]
    fn at(cell: u8, rank: u8) -> Self {
        Self::from(rank) << (u32::from(cell) * Self::BITS)
    }

    #[inline]
    fn cell(cell: u8) -> Self {
        Self::at(cell, (1 << Self::BITS) - 1)
    }

    #[inline]
    fn cells_below(cell: u8) -> Self {
        Self::at(cell, 1) - 1.into()
    }

    fn rank_at(self, cell: u8) -> u8 {
        ((self & Self::cell(cell)) >> (u32::from(cell) * Self::BITS)).into() as u8
    }
}

impl Order for u64 {
    const CELLS: u8 = 16;
    const BITS: u32 = 4;
    const ONES: Self = (1 << 60) / 15;

    #[inline]
    fn hash(self, odd: u64) -> u64 {
        self.wrapping_mul(odd)
    }

    #[inline]
    fn rotated(self, bits: u32) -> Self {
        self.rotate_left(bits)
    }
}

impl Order for u128 {
    const CELLS: u8 = 25;
    const BITS: u32 = 5;
    const ONES: Self = (1 << 120) / 31;

    #[inline]
    fn hash(self, odd: u64) -> u64 {
        (((self >> 64) as u64).hash(odd).swap_bytes() ^ self as u64).hash(odd)
    }

    #[inline]
    fn rotated(self, bits: u32) -> Self {
        self.rotate_left(bits)
    }
}

/// In place of a rank, where there is no such disc.
pub(super) const NO_RANK: u8 = u8::MAX;

/// What one move between two patterns does to every order.
#[derive(Clone, Copy)]
pub(super) enum Shuffle {
    /// A disc is kept both before and after.
    Same,
    /// A loose disc changes cells, unless it has one of the ranks that would be kept there.
    Carry { from: u8, to: u8, unless: [u8; 2] },
    /// A kept disc becomes loose.
    Loosen { cell: u8, rank: u8 },
    /// The disc in a cell becomes kept, if it has the rank.
    Keep { cell: u8, rank: u8 },
}

impl Shuffle {
    /// Undoes the shuffle. It may give more orders, of which none belongs to the first pattern.
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Same => Self::Same,
            Self::Carry { from, to, .. } => Self::Carry {
                from: to,
                to: from,
                unless: [NO_RANK; 2],
            },
            Self::Loosen { cell, rank } => Self::Keep { cell, rank },
            Self::Keep { cell, rank } => Self::Loosen { cell, rank },
        }
    }

    /// Appends what becomes of the orders that allow the move.
    #[inline]
    pub(super) fn apply<O: Order>(self, orders: &[O], out: &mut Vec<O>) {
        let first = out.len();
        match self {
            Self::Same => out.extend_from_slice(orders),
            Self::Carry { from, to, unless } => {
                let (low, high) = (from.min(to), from.max(to));
                let span = (O::cells_below(high) | O::cell(high)) & !O::cells_below(low);
                let (landing, passed) = (O::cell(to), span & !O::cell(to));
                let leap = (u32::from(to) * O::BITS).wrapping_sub(u32::from(from) * O::BITS);
                let carried = |order: O, slid: O| {
                    order & !span | slid & passed | order.rotated(leap) & landing
                };
                if from < to {
                    out.extend(orders.iter().map(|&order| carried(order, order >> O::BITS)));
                } else {
                    out.extend(orders.iter().map(|&order| carried(order, order << O::BITS)));
                }
                if unless != [NO_RANK; 2] {
                    let [one, other] = unless.map(|rank| match rank {
                        NO_RANK => !O::from(0),
                        rank => O::at(to, rank),
                    });
                    retain_from(out, first, |order| {
                        (order & landing != one) & (order & landing != other)
                    });
                }
            }
            Self::Loosen { cell, rank } => {
                let (below, disc) = (O::cells_below(cell), O::at(cell, rank));
                let (above, later) = (O::cells_below(O::CELLS - 1) & !below, at_least(rank));
                out.extend(orders.iter().map(|&order| {
                    let order = order + later(order);
                    order & below | disc | (order & above) << O::BITS
                }));
            }
            Self::Keep { cell, rank } => {
                let (below, place, disc) = (O::cells_below(cell), O::cell(cell), O::at(cell, rank));
                let (last, later) = (O::at(O::CELLS - 1, O::CELLS - 1), at_least(rank));
                out.extend_from_slice(orders);
                retain_from(out, first, |order| order & place == disc);
                for order in &mut out[first..] {
                    let closed = *order & below | *order >> O::BITS & !below | last;
                    *order = closed - later(closed);
                }
            }
        }
    }
}

/// Gives a 1 in each cell but the last that holds `rank` or more.
#[inline]
fn at_least<O: Order>(rank: u8) -> impl Fn(O) -> O {
    let (high, ranks) = (O::ONES << (O::BITS - 1), O::ONES * rank.into());
    move |order| {
        let low_bits_reach = (order | high) - (ranks & !high);
        ((order & low_bits_reach | (order | low_bits_reach) & !ranks) & high) >> (O::BITS - 1)
    }
}

/// Filters the end of a list without a branch, which would be unpredictable.
#[inline]
fn retain_from<O: Order>(orders: &mut Vec<O>, first: usize, wanted: impl Fn(O) -> bool) {
    let (end, mut count) = (&mut orders[first..], 0);
    for index in 0..end.len() {
        let order = end[index];
        end[count] = order;
        count += usize::from(wanted(order));
    }
    orders.truncate(first + count);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pack<O: Order>(ranks: &[u8]) -> O {
        let all = ranks.iter().copied().chain(ranks.len() as u8..O::CELLS);
        all.zip(0..)
            .fold(0.into(), |order, (rank, cell)| order | O::at(cell, rank))
    }

    fn shuffles_equal_edits_of_a_list<O: Order>() {
        let after = |shuffle: Shuffle, ranks: &[u8]| {
            let mut out = Vec::new();
            shuffle.apply(&[pack::<O>(ranks)], &mut out);
            out.pop()
        };
        for (length, turn) in (1..=O::CELLS).flat_map(|n| (0..n).map(move |turn| (n, turn))) {
            let ranks: Vec<u8> = (0..u32::from(length))
                .map(|cell| ((cell * 29 + u32::from(turn)) % u32::from(length)) as u8)
                .collect();
            for cell in 0..length {
                let mut rest = ranks.clone();
                let rank = rest.remove(cell.into());
                let closed: Vec<u8> = rest.iter().map(|&it| it - u8::from(it > rank)).collect();
                assert!(after(Shuffle::Keep { cell, rank }, &ranks) == Some(pack(&closed)));
                assert!(after(Shuffle::Loosen { cell, rank }, &closed) == Some(pack(&ranks)));
                for to in 0..length {
                    let (from, unless) = (cell, [NO_RANK, turn]);
                    let mut carried = rest.clone();
                    carried.insert(to.into(), rank);
                    let expected = (rank != turn).then(|| pack(&carried));
                    assert!(after(Shuffle::Carry { from, to, unless }, &ranks) == expected);
                    let kept = after(Shuffle::Keep { cell, rank: to }, &ranks);
                    assert_eq!(kept.is_some(), to == rank);
                }
            }
        }
    }

    #[test]
    fn shuffles_equal_edits_of_a_list_in_both_widths() {
        shuffles_equal_edits_of_a_list::<u64>();
        shuffles_equal_edits_of_a_list::<u128>();
    }
}
