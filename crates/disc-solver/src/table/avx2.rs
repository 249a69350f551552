//! Gathers a layer of whole blocks with AVX2. A byte shuffle fetches, for each of 32 orders at a
//! time, the byte that holds its target's bit. docs/benchmarks.md has the gain.

use std::arch::x86_64::{
    __m128i, __m256i, _mm256_and_si256, _mm256_andnot_si256, _mm256_broadcastsi128_si256,
    _mm256_cmpeq_epi8, _mm256_movemask_epi8, _mm256_or_si256, _mm256_set1_epi8,
    _mm256_setzero_si256, _mm256_shuffle_epi8,
};
use std::sync::LazyLock;

use zerocopy::transmute;

use super::reorder::{self, Edge, INNER_DISCS, Layer, Orders, PERMUTATIONS};

/// The first order of each vector. The last two overlap, to end where the block does.
const FIRSTS: [usize; 4] = [0, 32, 64, 88];

/// For each vector: the byte of each order's target, and the bit within it.
type Shuffle = [(__m256i, __m256i); 4];

static SHUFFLES: LazyLock<[Shuffle; PERMUTATIONS]> = LazyLock::new(|| {
    reorder::targets(INNER_DISCS).map(|targets| {
        FIRSTS.map(|first| {
            let targets: [u8; 32] =
                std::array::from_fn(|lane| targets.get(first + lane).copied().unwrap_or(0));
            (
                transmute!(targets.map(|target| target / 8)),
                transmute!(targets.map(|target| 1u8 << (target % 8))),
            )
        })
    })
});

/// Proof that the processor has the instructions.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    #[allow(unsafe_code)]
    pub(super) fn gather(self, layer: Layer<'_>) -> u64 {
        // SAFETY: only `detect` makes a `self`, once it has found both features.
        unsafe { gather(layer) }
    }
}

#[target_feature(enable = "avx2,popcnt")]
fn gather(layer: Layer<'_>) -> u64 {
    let shuffles = &*SHUFFLES;
    let zero = _mm256_setzero_si256();
    // A byte for each order, which is not 0 if the order's target is among `orders`.
    let spread = |orders: Orders, (bytes, bits): (__m256i, __m256i)| {
        let orders: __m128i = transmute!(orders);
        _mm256_and_si256(
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(orders), bytes),
            bits,
        )
    };
    let sources = |edges: &[Edge], last: &[Orders]| {
        let mut vectors = [zero; 4];
        for edge in edges {
            for (vector, &shuffle) in vectors.iter_mut().zip(&shuffles[edge.permutation()]) {
                *vector = _mm256_or_si256(*vector, spread(last[edge.block()], shuffle));
            }
        }
        let mut orders = 0;
        for (vector, first) in vectors.into_iter().zip(FIRSTS) {
            orders |= Orders::from(!_mm256_movemask_epi8(_mm256_cmpeq_epi8(vector, zero)) as u32)
                << first;
        }
        orders
    };
    let mark = |entries: &mut [u8], orders: Orders, depth: u8| {
        let old = FIRSTS.map(|first| {
            *entries[first..]
                .first_chunk::<32>()
                .expect("a block has 120 entries")
        });
        for ((first, old), unchanged) in FIRSTS.into_iter().zip(old).zip(shuffles[0]) {
            let absent = _mm256_cmpeq_epi8(spread(orders, unchanged), zero);
            let new = _mm256_or_si256(
                transmute!(old),
                _mm256_andnot_si256(absent, _mm256_set1_epi8(depth as i8)),
            );
            let new: [u8; 32] = transmute!(new);
            entries[first..first + 32].copy_from_slice(&new);
        }
    };
    layer.gather(sources, mark)
}
