//! Sets of containers, as one or more machine words.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(crate) const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub(crate) fn one(index: u8) -> Self {
        Self(std::array::from_fn(|word| {
            u64::from(WORDS == 1 || usize::from(index / 64) == word) << (index % 64)
        }))
    }

    /// The indices below `end`.
    pub(crate) fn below(end: usize) -> Self {
        Self(std::array::from_fn(|word| {
            u64::MAX.unbounded_shr(64 - end.saturating_sub(64 * word).min(64) as u32)
        }))
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(crate) fn for_each(self, mut visit: impl FnMut(u8)) {
        for (mut word, first) in self.0.into_iter().zip([0u8, 64, 128, 192]) {
            while word != 0 {
                visit(first + word.trailing_zeros() as u8);
                word &= word - 1;
            }
        }
    }

    pub(crate) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Takes out the highest index.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<u8> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        let bit = self.0[word].ilog2();
        self.0[word] ^= 1 << bit;
        Some((64 * word) as u8 + bit as u8)
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
