//! Randomness that is the same on every platform and in every version. It uses only ChaCha's raw
//! words, since the ranges and shuffles of libraries may change.

use crate::mix::mix;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// Shorter lists are shuffled outright.
const FEISTEL_FROM: u64 = 1 << 16;

/// A seed and a distance: each distance has its own draws, whatever others are asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seed(pub(super) u64, pub(super) u128);

pub(super) struct Random(ChaCha8Rng);

impl Seed {
    pub(super) fn stream(self, number: u64) -> Random {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.0.to_le_bytes());
        key[8..24].copy_from_slice(&self.1.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(number);
        Random(words)
    }
}

impl Random {
    pub(super) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            // Lemire's method: this rejection makes every value equally likely.
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// The numbers below a bound in some order, any of which can be had at once.
#[derive(Debug)]
pub(super) enum Order {
    Ascending,
    Listed(Vec<u64>),
    /// A Feistel network on the next even number of bits, applied until the result is in range.
    Feistel {
        bound: u64,
        keys: [u64; 8],
    },
}

impl Order {
    pub(super) fn shuffled(bound: u64, mut random: Random) -> Self {
        if bound >= FEISTEL_FROM {
            return Self::Feistel {
                bound,
                keys: [(); 8].map(|()| random.0.next_u64()),
            };
        }
        let mut numbers: Vec<u64> = (0..bound).collect();
        random.shuffle(&mut numbers);
        Self::Listed(numbers)
    }

    pub(super) fn get(&self, mut place: u64) -> u64 {
        let (bound, keys) = match self {
            Self::Ascending => return place,
            Self::Listed(numbers) => return numbers[place as usize],
            Self::Feistel { bound, keys } => (*bound, keys),
        };
        let half = (u64::BITS - bound.leading_zeros()).div_ceil(2);
        let mask = (1 << half) - 1;
        loop {
            let halves = (place >> half, place & mask);
            let (left, right) = keys.iter().fold(halves, |(left, right), key| {
                (right, left ^ mix(right ^ key) & mask)
            });
            place = left << half | right;
            if place < bound {
                return place;
            }
        }
    }
}

pub(super) fn hash(text: &str) -> u64 {
    text.bytes()
        .fold(0, |state, byte| mix(state ^ u64::from(byte)))
}
