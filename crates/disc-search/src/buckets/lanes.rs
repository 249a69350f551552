//! A bit for each of many positions, so that one instruction works on them all (bit slicing).

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::order::Order;

const WORDS: usize = 4;
pub(super) const LANES: usize = 64 * WORDS;

#[derive(Clone, Copy, PartialEq)]
#[repr(align(32))]
pub(super) struct Lanes([u64; WORDS]);

impl Lanes {
    pub(super) const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub(super) fn all_if(condition: bool) -> Self {
        Self([u64::from(condition).wrapping_neg(); WORDS])
    }

    pub(super) fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)
        }))
    }

    #[inline]
    pub(super) fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline]
    pub(super) fn has(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline]
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([change(a), change(b), change(c), change(d)])
    }

    /// For each of 64 bits from `first` on, the orders that have it. There are at most `LANES` orders.
    pub(super) fn transposed<O: Order>(orders: &[O], first: u32) -> [Self; 64] {
        let mut rows = [Self::NONE; 64];
        for (lane, &order) in orders.iter().enumerate() {
            rows[lane % 64].0[lane / 64] = (order.into() >> first) as u64;
        }
        for width in [32, 16, 8, 4, 2, 1] {
            let low = u64::MAX / ((1 << width) + 1);
            for block in rows.chunks_exact_mut(2 * width) {
                let (upper, lower) = block.split_at_mut(width);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let change = (upper.map(|word| word >> width) ^ *lower).map(|word| word & low);
                    *lower = *lower ^ change;
                    *upper = *upper ^ change.map(|word| word << width);
                }
            }
        }
        rows
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.map(|word| !word)
    }
}
