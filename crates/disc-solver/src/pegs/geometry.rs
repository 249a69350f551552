//! How positions lie in blocks, and how moves act on a block.
//!
//! The smallest discs choose a bit in a word, the next disc chooses the word, and the rest, the
//! outer discs, name the block.

use disc_core::{Disc, Move, Position, Problem, Rules};

use crate::reach::room;

pub(super) const MAX_PEGS: usize = 8;

/// The peg of each disc, the smallest lowest.
pub(super) type Code = u128;

/// The pegs of the outer discs, likewise.
pub(super) type BlockId = u64;

fn bits_per_disc(pegs: usize) -> u32 {
    pegs.next_power_of_two().ilog2()
}

fn discs_in_a_word(pegs: usize, discs: usize) -> usize {
    (u64::BITS.ilog(pegs as u32) as usize).min(discs - 1)
}

/// Whether blocks can hold such positions.
pub(crate) fn applies(rules: &Rules, discs: usize) -> bool {
    let pegs = rules.stack_count();
    rules.has_size_rule()
        && (3..=MAX_PEGS).contains(&pegs)
        && discs > 0
        && (discs - 1 - discs_in_a_word(pegs, discs)) * bits_per_disc(pegs) as usize
            <= BlockId::BITS as usize
}

/// The moves within a word that change the bit by one amount, upwards and downwards.
struct Slide {
    by: u32,
    up: u64,
    down: u64,
}

/// Two pegs, and for each word the positions in which no inner disc is on either.
pub(super) struct Pair<const WORDS: usize> {
    pegs: [usize; 2],
    pub(super) clear: [u64; WORDS],
}

pub(super) struct Geometry<const WORDS: usize> {
    pub(super) pegs: usize,
    pub(super) bits: u32,
    discs: usize,
    in_word: usize,
    linked: [[bool; MAX_PEGS]; MAX_PEGS],
    rooms: Vec<usize>,
    slides: Vec<Slide>,
    /// By source and destination: where in a word the disc that chooses the word can so move.
    crossings: [[u64; WORDS]; WORDS],
    pub(super) pairs: Vec<Pair<WORDS>>,
    /// By peg and number: the positions with more inner discs than that on the peg.
    crowded: Vec<Vec<[u64; WORDS]>>,
}

impl<const WORDS: usize> Geometry<WORDS> {
    /// Forwards and backwards.
    pub(super) fn both_ways(problem: &Problem) -> [Self; 2] {
        [false, true]
            .map(|backwards| Self::new(problem.rules(), problem.start().disc_count(), backwards))
    }

    /// With `backwards`, every move is undone.
    pub(super) fn new(rules: &Rules, discs: usize, backwards: bool) -> Self {
        let pegs = rules.stack_count();
        let in_word = discs_in_a_word(pegs, discs);
        let is_linked = |from: usize, to: usize| {
            if backwards {
                rules.is_linked(to, from)
            } else {
                rules.is_linked(from, to)
            }
        };
        let peg_of = |bit: usize, disc: usize| bit / pegs.pow(disc as u32) % pegs;
        let bits_where = |test: &dyn Fn(usize) -> bool| {
            (0..pegs.pow(in_word as u32))
                .map(|bit| u64::from(test(bit)) << bit)
                .sum::<u64>()
        };
        let on: Vec<Vec<u64>> = (0..in_word)
            .map(|disc| {
                (0..pegs)
                    .map(|peg| bits_where(&|bit| peg_of(bit, disc) == peg))
                    .collect()
            })
            .collect();
        let clear = |smaller: usize, a: usize, b: usize| {
            on[..smaller]
                .iter()
                .fold(u64::MAX, |clear, on| clear & !(on[a] | on[b]))
        };
        let movers = |disc: usize, from: usize, to: usize| {
            if is_linked(from, to) {
                on[disc][from] & clear(disc, from, to)
            } else {
                0
            }
        };

        let slides = (0..in_word)
            .flat_map(|disc| (1..pegs).map(move |gap| (disc, gap)))
            .map(|(disc, gap)| Slide {
                by: (gap * pegs.pow(disc as u32)) as u32,
                up: (gap..pegs).map(|high| movers(disc, high - gap, high)).sum(),
                down: (gap..pegs).map(|high| movers(disc, high, high - gap)).sum(),
            });
        let pairs = (0..pegs)
            .flat_map(|b| (0..b).map(move |a| [a, b]))
            .filter(|&[a, b]| is_linked(a, b) || is_linked(b, a));
        let pairs = pairs.map(|[a, b]| Pair {
            pegs: [a, b],
            clear: std::array::from_fn(|word| {
                if word == a || word == b {
                    0
                } else {
                    clear(in_word, a, b)
                }
            }),
        });
        let rooms: Vec<usize> = (0..pegs).map(|peg| room(rules, peg, discs)).collect();
        let crowded = (0..pegs)
            .filter(|_| rooms.iter().any(|&room| room < discs))
            .map(|peg| {
                let count = |bit: usize, word: usize| {
                    usize::from(word == peg)
                        + on.iter().filter(|on| on[peg] >> bit & 1 == 1).count()
                };
                (0..=in_word)
                    .map(|most| {
                        std::array::from_fn(|word| bits_where(&|bit| count(bit, word) > most))
                    })
                    .collect()
            });
        Self {
            pegs,
            bits: bits_per_disc(pegs),
            discs,
            in_word,
            linked: std::array::from_fn(|from| std::array::from_fn(|to| is_linked(from, to))),
            slides: slides.filter(|slide| slide.up | slide.down != 0).collect(),
            crossings: std::array::from_fn(|from| {
                std::array::from_fn(|to| {
                    if is_linked(from, to) {
                        clear(in_word, from, to)
                    } else {
                        0
                    }
                })
            }),
            pairs: pairs.collect(),
            crowded: crowded.collect(),
            rooms,
        }
    }

    /// Where one move of an inner disc leads, capacities aside.
    #[inline]
    pub(super) fn spread(&self, set: &[u64; WORDS]) -> [u64; WORDS] {
        let mut next = [0; WORDS];
        for Slide { by, up, down } in &self.slides {
            for (next, word) in next.iter_mut().zip(set) {
                *next |= (word & up) << (by % 64) | (word & down) >> (by % 64);
            }
        }
        for (word, crossings) in set.iter().zip(&self.crossings) {
            for (next, crossing) in next.iter_mut().zip(crossings) {
                *next |= word & crossing;
            }
        }
        next
    }

    /// The pegs of the outer discs, the smallest first.
    #[inline]
    pub(super) fn outer(
        &self,
        block: BlockId,
    ) -> impl DoubleEndedIterator<Item = usize> + use<WORDS> {
        let bits = self.bits;
        (0..(self.discs - self.in_word - 1) as u32)
            .map(move |disc| (block >> (disc * bits)) as usize % (1 << bits))
    }

    /// The block after the one move that an outer disc might make between two pegs.
    #[inline]
    pub(super) fn across(&self, block: BlockId, pair: &Pair<WORDS>) -> Option<BlockId> {
        let [a, b] = pair.pegs;
        let (disc, from) = self
            .outer(block)
            .enumerate()
            .find(|&(_, peg)| peg == a || peg == b)?;
        self.linked[from][a + b - from]
            .then_some(block ^ ((a ^ b) as u64) << (disc as u32 * self.bits))
    }

    /// The positions of a block that overfill a peg.
    pub(super) fn overfull(&self, block: BlockId) -> [u64; WORDS] {
        let mut overfull = [0; WORDS];
        for (peg, crowded) in self.crowded.iter().enumerate() {
            let Some(left) =
                self.rooms[peg].checked_sub(self.outer(block).filter(|&on| on == peg).count())
            else {
                return [u64::MAX; WORDS];
            };
            overfull
                .iter_mut()
                .zip(crowded.get(left).into_iter().flatten())
                .for_each(|(all, more)| *all |= more);
        }
        overfull
    }

    /// The peg of each disc, the smallest first.
    pub(super) fn all(
        &self,
        code: Code,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + use<WORDS> {
        let bits = self.bits;
        (0..self.discs as u32).map(move |disc| (code >> (disc * bits)) as usize % (1 << bits))
    }

    pub(super) fn assemble(&self, pegs: impl DoubleEndedIterator<Item = usize>) -> Code {
        pegs.rev()
            .fold(0, |code, peg| code << self.bits | peg as Code)
    }

    /// A position's block, word and bit.
    pub(super) fn locate(&self, code: Code) -> (BlockId, usize, u32) {
        let bit = self
            .all(code)
            .take(self.in_word)
            .rev()
            .fold(0, |bit, peg| bit * self.pegs + peg);
        let rest = code >> (self.in_word as u32 * self.bits);
        (
            (rest >> self.bits) as BlockId,
            rest as usize % (1 << self.bits),
            bit as u32,
        )
    }

    /// The positions in a set of one block.
    pub(super) fn members(&self, block: BlockId, set: [u64; WORDS]) -> impl Iterator<Item = Code> {
        set.into_iter()
            .enumerate()
            .flat_map(move |(word, mut bits)| {
                let above = (Code::from(block) << self.bits | word as Code)
                    << (self.in_word as u32 * self.bits);
                std::iter::from_fn(move || {
                    let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                    bits &= bits - 1;
                    Some(
                        above
                            | self.assemble(
                                (0..self.in_word as u32)
                                    .map(|disc| bit / self.pegs.pow(disc) % self.pegs),
                            ),
                    )
                })
            })
    }

    pub(super) fn encode(&self, position: &Position) -> Code {
        self.assemble(
            crate::reach::places(position)[1..]
                .iter()
                .map(|&(peg, _)| peg),
        )
    }

    pub(super) fn decode(&self, code: Code) -> Position {
        position_of(self.pegs, self.all(code))
    }

    /// Where each move leads, capacities aside.
    pub(super) fn neighbours(&self, code: Code) -> impl Iterator<Item = Code> {
        self.pairs
            .iter()
            .filter_map(move |&Pair { pegs: [a, b], .. }| {
                let (disc, from) = self
                    .all(code)
                    .enumerate()
                    .find(|&(_, peg)| peg == a || peg == b)?;
                self.linked[from][a + b - from]
                    .then_some(code ^ ((a ^ b) as Code) << (disc as u32 * self.bits))
            })
    }

    pub(super) fn move_between(&self, before: Code, after: Code) -> Move {
        let disc = (before ^ after).trailing_zeros() / self.bits;
        let peg = |code: Code| (code >> (disc * self.bits)) as usize % (1 << self.bits);
        Move::new(disc as Disc + 1, peg(before), peg(after))
    }
}

/// The position with its discs on these pegs, the smallest first.
pub(super) fn position_of(
    pegs: usize,
    of_discs: impl DoubleEndedIterator<Item = usize> + ExactSizeIterator,
) -> Position {
    let mut stacks = vec![Vec::new(); pegs];
    of_discs
        .enumerate()
        .rev()
        .for_each(|(disc, peg)| stacks[peg].push(disc as Disc + 1));
    Position::new(stacks).expect("each disc has one peg")
}
