//! Moves all of a block at once with AVX2, on four pegs that are all linked. docs/benchmarks.md has the gain.
//!
//! A disc moves freely among the pegs that no smaller disc is on. So for each disc, the positions
//! that have it on such a peg are merged, and then copied to all such pegs.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi8, _mm256_and_si256 as and, _mm256_andnot_si256, _mm256_castsi256_pd,
    _mm256_cmpeq_epi64, _mm256_movemask_pd, _mm256_mullo_epi16, _mm256_or_si256 as or,
    _mm256_permute4x64_epi64, _mm256_sad_epu8, _mm256_set1_epi8, _mm256_set1_epi16,
    _mm256_set1_epi64x, _mm256_setzero_si256, _mm256_shuffle_epi8, _mm256_shuffle_epi32,
    _mm256_slli_epi16, _mm256_srli_epi16, _mm256_sub_epi16, _mm256_testz_si256,
};

use zerocopy::transmute;

use crate::geometry::{Words, ones};

/// The words that differ only in the peg of the fourth disc.
type Quad = [u64; 4];

/// For each peg, the positions of a word in which none of its first `discs` discs is there.
const fn free(discs: usize) -> Quad {
    let (mut free, mut bit) = ([u64::MAX; 4], 0);
    while bit < 64 * discs {
        free[(bit % 64) >> (2 * (bit / 64)) & 3] &= !(1 << (bit % 64));
        bit += 1;
    }
    free
}

/// The positions in which the disc after the first `discs` is on a free peg. `first` has it on the first peg.
const fn movable(discs: usize, first: u64) -> u64 {
    let (free, step) = (free(discs), 1 << (2 * discs));
    free[0] & first
        | free[1] & first << step
        | free[2] & first << (2 * step)
        | free[3] & first << (3 * step)
}

const FREE: Quad = free(3);

/// By peg, the positions of a quad in which none of the first four discs is there.
const OPEN: [Quad; 4] = {
    let [a, b, c, d] = FREE;
    [[0, a, a, a], [b, 0, b, b], [c, c, 0, c], [d, d, d, 0]]
};

/// By the pegs of the sixth disc and the fifth, the positions in which the sixth may move.
const OPEN_TO_SIXTH: [[Quad; 4]; 4] = {
    let ([a, b, c, d], no) = (OPEN, [0; 4]);
    [[no, a, a, a], [b, no, b, b], [c, c, no, c], [d, d, d, no]]
};

/// Where the moves of the first four discs lead. The result may include the quad's own positions.
#[inline]
#[target_feature(enable = "avx2")]
fn within(quad: __m256i) -> __m256i {
    const SWAP_QUARTERS: [[u8; 16]; 2] =
        [[2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13]; 2];
    let first = or(quad, _mm256_srli_epi16::<1>(quad));
    let first = and(
        or(first, _mm256_srli_epi16::<2>(first)),
        _mm256_set1_epi16(0x1111),
    );
    let first = _mm256_sub_epi16(_mm256_slli_epi16::<4>(first), first);

    let mask = _mm256_set1_epi64x(const { movable(1, 0x000f_000f_000f_000f) } as i64);
    let second = and(quad, mask);
    let second = or(second, _mm256_srli_epi16::<4>(second));
    let second = and(
        or(second, _mm256_srli_epi16::<8>(second)),
        _mm256_set1_epi16(0xf),
    );
    let second = and(_mm256_mullo_epi16(second, _mm256_set1_epi16(0x1111)), mask);

    let mask = _mm256_set1_epi64x(const { movable(2, 0xffff) } as i64);
    let third = and(quad, mask);
    let third = or(third, _mm256_shuffle_epi8(third, transmute!(SWAP_QUARTERS)));
    let third = and(
        or(third, _mm256_shuffle_epi32::<0b10_11_00_01>(third)),
        mask,
    );

    let mask: __m256i = transmute!(FREE);
    let fourth = and(quad, mask);
    let fourth = or(fourth, _mm256_shuffle_epi32::<0b01_00_11_10>(fourth));
    let fourth = and(
        or(fourth, _mm256_permute4x64_epi64::<0b01_00_11_10>(fourth)),
        mask,
    );
    or(or(first, second), or(third, fourth))
}

/// The ones in each byte.
#[inline]
#[target_feature(enable = "avx2")]
fn count_ones(quad: __m256i) -> __m256i {
    const COUNTS: [[u8; 16]; 2] = [[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2];
    let (counts, low) = (transmute!(COUNTS), _mm256_set1_epi8(0xf));
    _mm256_add_epi8(
        _mm256_shuffle_epi8(counts, and(quad, low)),
        _mm256_shuffle_epi8(counts, and(_mm256_srli_epi16::<4>(quad), low)),
    )
}

/// Replaces a block's layer, which lies in its `active` words, by the next. Returns the active words
/// then, and the layer's size. `None` if the processor lacks AVX2.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn step(layer: &mut Words, seen: &mut Words, active: u64) -> Option<(u64, u32)> {
    // SAFETY: the processor has just been found to have the one feature that is enabled.
    is_x86_feature_detected!("avx2").then(|| unsafe { step_with_avx2(layer, seen, active) })
}

#[target_feature(enable = "avx2")]
fn step_with_avx2(layer: &mut Words, seen: &mut Words, active: u64) -> (u64, u32) {
    // By the pegs of the sixth disc and the fifth.
    let [layer, seen]: [&mut [[Quad; 4]; 4]; 2] = [
        zerocopy::transmute_mut!(layer),
        zerocopy::transmute_mut!(seen),
    ];
    let (open, none): ([__m256i; 4], _) = (transmute!(OPEN), _mm256_setzero_si256());
    let (mut by_sixth, mut busy) = ([none; 4], 0);
    for sixth in 0..4 {
        busy |= u64::from((active >> (16 * sixth)) as u16 != 0) << sixth;
    }
    let pegs: [[__m256i; 4]; 4] = transmute!(OPEN_TO_SIXTH);
    for sixth in ones(busy) {
        for fifth in 0..4 {
            by_sixth[fifth] = or(
                by_sixth[fifth],
                and(transmute!(layer[sixth % 4][fifth]), pegs[sixth % 4][fifth]),
            );
        }
    }
    let any = or(or(by_sixth[0], by_sixth[1]), or(by_sixth[2], by_sixth[3]));
    for (sixth, &open) in open.iter().enumerate() {
        busy |= u64::from(_mm256_testz_si256(any, open) == 0) << sixth;
    }
    let (mut active, mut counts) = (0, none);
    for sixth in ones(busy) {
        let (layer, seen, pegs) = (
            &mut layer[sixth % 4],
            &mut seen[sixth % 4],
            &pegs[sixth % 4],
        );
        let (quads, mut by_fifth, mut empty): ([__m256i; 4], _, _) = (transmute!(*layer), none, 0);
        for fifth in 0..4 {
            by_fifth = or(by_fifth, and(quads[fifth], open[fifth]));
        }
        for fifth in 0..4 {
            let moved = or(
                within(quads[fifth]),
                or(
                    and(by_fifth, open[fifth]),
                    and(by_sixth[fifth], pegs[fifth]),
                ),
            );
            let known: __m256i = transmute!(seen[fifth]);
            let fresh = _mm256_andnot_si256(known, moved);
            (layer[fifth], seen[fifth]) = (transmute!(fresh), transmute!(or(known, fresh)));
            empty |= _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(fresh, none)))
                << (4 * fifth);
            counts = _mm256_add_epi8(counts, count_ones(fresh));
        }
        active |= u64::from(!empty as u16) << (16 * sixth);
    }
    let counts: Quad = transmute!(_mm256_sad_epu8(counts, none));
    (active, counts.iter().sum::<u64>() as u32)
}

#[test]
fn a_whole_block_moves_as_its_words_do() {
    let geometry = super::Geometry::new(&disc_core::Rules::hanoi(4).unwrap(), 6, false);
    for position in 0..4096 {
        let mut layer = [0; 64];
        layer[position / 64] = 1 << (position % 64);
        let mut expected = [0; 64];
        geometry.spread(position / 64, layer[position / 64], &mut expected);
        let active = (0..64)
            .map(|word| u64::from(expected[word] != 0) << word)
            .sum();
        let count = expected.iter().map(|word| word.count_ones()).sum();
        let (mut next, mut seen) = (layer, layer);
        let Some(stepped) = step(&mut next, &mut seen, 1 << (position / 64)) else {
            return assert!(!is_x86_feature_detected!("avx2"));
        };
        assert_eq!((stepped, next), ((active, count), expected));
        assert_eq!(
            seen,
            std::array::from_fn(|word| layer[word] | expected[word])
        );
    }
}
