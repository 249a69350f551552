//! How positions lie in blocks, and how moves act on a block.
//!
//! The smallest discs choose a bit in a word, and the next few choose the word. Those are the inner
//! discs. The rest, the outer discs, name the block.

use disc_core::{Disc, Move, Position, Problem, Rules};

use disc_graph::reach::room;

pub(crate) const MAX_PEGS: usize = 8;
pub(crate) const MAX_WORDS: usize = 64;

/// The peg of each disc, the smallest lowest.
pub(crate) type Code = u128;

/// The pegs of the outer discs, likewise.
pub(crate) type BlockId = u64;

/// The same for the discs that choose a word and its block, and then some positions in that word.
pub(crate) type Cell = (u64, u64);

/// A block's words, and then zeros.
pub(crate) type Words = [u64; MAX_WORDS];

fn bits_per_disc(pegs: usize) -> u32 {
    pegs.next_power_of_two().ilog2()
}

fn discs_in_a_word(pegs: usize, discs: usize) -> usize {
    (u64::BITS.ilog(pegs as u32) as usize).min(discs)
}

/// Whether blocks can hold such positions.
pub fn applies(rules: &Rules, discs: usize) -> bool {
    let pegs = rules.stack_count();
    rules.has_size_rule()
        && (3..=MAX_PEGS).contains(&pegs)
        && discs > 0
        && (discs - discs_in_a_word(pegs, discs)) * bits_per_disc(pegs) as usize
            <= u64::BITS as usize
}

/// The move from one word to another between two pegs.
#[derive(Clone, Copy)]
struct Crossing {
    /// The positions in which it can be made.
    clear: u64,
    to: u8,
}

/// Two pegs, and the positions of a block in which no inner disc is on either.
pub(crate) struct Pair {
    pub(crate) pegs: [usize; 2],
    pub(crate) clear: u64,
    /// A bit for each word that has such positions.
    pub(crate) words: u64,
    /// The same words, listed.
    pub(crate) listed: Vec<u8>,
}

pub(crate) struct Geometry {
    pub(crate) pegs: usize,
    pub(crate) bits: u32,
    /// In a block.
    pub(crate) words: usize,
    /// Whether `four` can move its blocks.
    pub(crate) is_four: bool,
    /// The lowest bit of each outer disc.
    outer_ones: BlockId,
    discs: usize,
    in_word: usize,
    /// The discs that choose a word.
    choosing: usize,
    /// The pegs of those discs for each word, and the other way round.
    word_codes: Vec<u64>,
    word_numbers: Vec<u8>,
    linked: [[bool; MAX_PEGS]; MAX_PEGS],
    /// For each byte of a word, and each value of it: where moves within the word lead.
    slides: Box<[[u64; 256]; 8]>,
    /// For each word, and each of the `pairs`.
    crossings: Vec<Crossing>,
    pub(crate) pairs: Vec<Pair>,
    /// For each peg that can be overfilled: its room, and by number where in a word it has more discs.
    crowded: Vec<(usize, usize, Vec<u64>)>,
}

impl Geometry {
    /// Forwards and backwards.
    pub(crate) fn both_ways(problem: &Problem) -> [Self; 2] {
        [false, true]
            .map(|backwards| Self::new(problem.rules(), problem.start().disc_count(), backwards))
    }

    /// With `backwards`, every move is undone.
    pub(crate) fn new(rules: &Rules, discs: usize, backwards: bool) -> Self {
        let (pegs, bits) = (rules.stack_count(), bits_per_disc(rules.stack_count()));
        let in_word = discs_in_a_word(pegs, discs);
        // On three pegs a layer is too thin to fill a large block.
        let choosing = (if pegs == 3 {
            1
        } else {
            MAX_WORDS.ilog(pegs) as usize
        })
        .min(discs - in_word);
        let words = pegs.pow(choosing as u32);
        let is_linked = |from: usize, to: usize| {
            if backwards {
                rules.is_linked(to, from)
            } else {
                rules.is_linked(from, to)
            }
        };
        let digit = |number: usize, disc: usize| number / pegs.pow(disc as u32) % pegs;
        let bits_where = |test: &dyn Fn(usize) -> bool| {
            (0..pegs.pow(in_word as u32))
                .map(|bit| u64::from(test(bit)) << bit)
                .sum::<u64>()
        };
        let on: Vec<Vec<u64>> = (0..in_word)
            .map(|disc| {
                (0..pegs)
                    .map(|peg| bits_where(&|bit| digit(bit, disc) == peg))
                    .collect()
            })
            .collect();
        let clear = |smaller: usize, a: usize, b: usize| {
            on[..smaller]
                .iter()
                .fold(u64::MAX, |clear, on| clear & !(on[a] | on[b]))
        };

        let mut slides = Box::new([[0; 256]; 8]);
        for bit in 0..pegs.pow(in_word as u32) {
            let moves =
                (0..in_word).flat_map(|disc| (0..pegs).map(move |to| (disc, digit(bit, disc), to)));
            let moves = moves.filter(|&(disc, from, to)| {
                is_linked(from, to) && clear(disc, from, to) >> bit & 1 == 1
            });
            let targets: u64 = moves
                .map(|(disc, from, to)| {
                    1 << (bit + to * pegs.pow(disc as u32) - from * pegs.pow(disc as u32))
                })
                .sum();
            let (without, with) = slides[bit / 8].split_at_mut(1 << (bit % 8));
            with.iter_mut()
                .zip(without)
                .for_each(|(with, without)| *with = *without | targets);
        }
        let word_codes: Vec<u64> = (0..words)
            .map(|word| {
                (0..choosing)
                    .rev()
                    .fold(0, |code, disc| code << bits | digit(word, disc) as u64)
            })
            .collect();
        let mut word_numbers = vec![0; 1 << (choosing as u32 * bits)];
        word_codes
            .iter()
            .zip(0..)
            .for_each(|(&code, word)| word_numbers[code as usize] = word);
        let pairs = (0..pegs)
            .flat_map(|b| (0..b).map(move |a| [a, b]))
            .filter(|&[a, b]| is_linked(a, b) || is_linked(b, a));
        let mut pairs: Vec<Pair> = pairs
            .map(|[a, b]| Pair {
                pegs: [a, b],
                clear: clear(in_word, a, b),
                words: 0,
                listed: Vec::new(),
            })
            .collect();
        let mut crossings = Vec::new();
        for (word, &code) in word_codes.iter().enumerate() {
            for Pair {
                pegs: [a, b],
                clear,
                words,
                listed,
            } in &mut pairs
            {
                let (a, b) = (*a, *b);
                let mover = digits(code, bits, choosing)
                    .enumerate()
                    .find(|&(_, peg)| peg == a || peg == b);
                *words |= u64::from(mover.is_none()) << word;
                listed.extend(mover.is_none().then_some(word as u8));
                crossings.push(
                    match mover.filter(|&(_, from)| is_linked(from, a + b - from)) {
                        Some((disc, _)) => Crossing {
                            clear: *clear,
                            to: word_numbers[code as usize ^ (a ^ b) << (disc as u32 * bits)],
                        },
                        None => Crossing { clear: 0, to: 0 },
                    },
                );
            }
        }
        let crowded = (0..pegs)
            .map(|peg| (peg, room(rules, peg, discs)))
            .filter(|&(_, room)| room < discs)
            .map(|(peg, room)| {
                let count = |bit: usize| on.iter().filter(|on| on[peg] >> bit & 1 == 1).count();
                (
                    peg,
                    room,
                    (0..in_word)
                        .map(|most| bits_where(&|bit| count(bit) > most))
                        .collect(),
                )
            });
        Self {
            pegs,
            bits,
            words,
            is_four: pegs == 4 && words == MAX_WORDS && rules.linked_pairs().count() == 12,
            outer_ones: (0..(discs - in_word - choosing) as u32)
                .map(|disc| 1 << (disc * bits))
                .sum(),
            discs,
            in_word,
            choosing,
            word_codes,
            word_numbers,
            linked: std::array::from_fn(|from| std::array::from_fn(|to| is_linked(from, to))),
            slides,
            crossings,
            pairs,
            crowded: crowded.collect(),
        }
    }

    /// Adds to `next` where one move of an inner disc leads from some positions of a word, capacities
    /// aside. Returns a bit for each word that may have gained.
    #[inline]
    pub(crate) fn spread(&self, word: usize, set: u64, next: &mut Words) -> u64 {
        next[word % MAX_WORDS] |= set
            .to_le_bytes()
            .into_iter()
            .zip(&*self.slides)
            .fold(0, |all, (byte, slides)| all | slides[usize::from(byte)]);
        let mut touched = 1 << word;
        for &Crossing { clear, to } in
            &self.crossings[word * self.pairs.len()..][..self.pairs.len()]
        {
            next[usize::from(to) % MAX_WORDS] |= set & clear;
            touched |= u64::from(set & clear != 0) << (to % 64);
        }
        touched
    }

    /// Moves a whole block, where the pegs and the processor allow that. See `four::step`.
    #[inline]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub(crate) fn step_at_once(
        &self,
        layer: &mut [u64],
        seen: &mut [u64],
        active: u64,
    ) -> Option<(u64, u32)> {
        #[cfg(target_arch = "x86_64")]
        if self.is_four {
            return super::four::step(layer.first_chunk_mut()?, seen.first_chunk_mut()?, active);
        }
        None
    }

    pub(crate) fn outer_count(&self) -> usize {
        self.discs - self.in_word - self.choosing
    }

    /// The pegs of the outer discs, the smallest first.
    #[inline]
    pub(crate) fn outer(&self, block: BlockId) -> impl DoubleEndedIterator<Item = usize> + use<> {
        digits(block, self.bits, self.outer_count())
    }

    /// The block after the one move that an outer disc might make between two pegs.
    #[inline]
    pub(crate) fn across(&self, block: BlockId, pair: &Pair) -> Option<BlockId> {
        let [a, b] = pair.pegs;
        let elsewhere = |peg: usize| {
            let differs = block ^ (self.outer_ones * peg as u64);
            differs | differs >> 1 | differs >> (self.bits - 1)
        };
        let on_either = self.outer_ones & !(elsewhere(a) & elsewhere(b));
        let shift = (on_either != 0).then(|| on_either.trailing_zeros())?;
        let from = (block >> shift) as usize % (1 << self.bits);
        self.linked[from][a + b - from].then_some(block ^ ((a ^ b) as u64) << shift)
    }

    /// For each word of a block, the bits that are no position, or one that overfills a peg.
    pub(crate) fn void(&self, block: BlockId) -> Words {
        let mut void =
            [u64::MAX.unbounded_shl(self.pegs.pow(self.in_word as u32) as u32); MAX_WORDS];
        for (peg, room, crowded) in &self.crowded {
            let outer = self.outer(block).filter(|on| on == peg).count();
            for (void, &code) in void.iter_mut().zip(&self.word_codes) {
                let left = room.checked_sub(
                    outer
                        + digits(code, self.bits, self.choosing)
                            .filter(|on| on == peg)
                            .count(),
                );
                *void |= left.map_or(u64::MAX, |left| crowded.get(left).copied().unwrap_or(0));
            }
        }
        void
    }

    /// The name of a block's word.
    #[inline]
    pub(crate) fn word_id(&self, block: BlockId, word: usize) -> u64 {
        block << (self.choosing as u32 * self.bits) | self.word_codes[word]
    }

    /// The block and the word of such a name.
    #[inline]
    pub(crate) fn split(&self, id: u64) -> (BlockId, usize) {
        (
            id >> (self.choosing as u32 * self.bits),
            self.word_numbers[id as usize & (self.word_numbers.len() - 1)].into(),
        )
    }

    /// What each word and each bit of a block become, when the pegs are renamed.
    pub(crate) fn renamed(&self, renaming: &[usize]) -> [Vec<u8>; 2] {
        [self.choosing, self.in_word].map(|discs| {
            let image = |number: usize| {
                (0..discs as u32)
                    .map(|disc| {
                        renaming[number / self.pegs.pow(disc) % self.pegs] * self.pegs.pow(disc)
                    })
                    .sum::<usize>() as u8
            };
            (0..self.pegs.pow(discs as u32)).map(image).collect()
        })
    }

    /// The peg of each disc, the smallest first.
    pub(crate) fn all(
        &self,
        code: Code,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + use<> {
        let bits = self.bits;
        (0..self.discs as u32).map(move |disc| (code >> (disc * bits)) as usize % (1 << bits))
    }

    pub(crate) fn assemble(&self, pegs: impl DoubleEndedIterator<Item = usize>) -> Code {
        pegs.rev()
            .fold(0, |code, peg| code << self.bits | peg as Code)
    }

    /// The cell that holds only one position.
    pub(crate) fn locate(&self, code: Code) -> Cell {
        let bit = self
            .all(code)
            .take(self.in_word)
            .rev()
            .fold(0, |bit, peg| bit * self.pegs + peg);
        ((code >> (self.in_word as u32 * self.bits)) as u64, 1 << bit)
    }

    pub(crate) fn members(&self, (id, bits): Cell) -> impl Iterator<Item = Code> {
        let above = Code::from(id) << (self.in_word as u32 * self.bits);
        ones(bits).map(move |bit| {
            above
                | self.assemble(
                    (0..self.in_word as u32).map(|disc| bit / self.pegs.pow(disc) % self.pegs),
                )
        })
    }

    pub(crate) fn encode(&self, position: &Position) -> Code {
        self.assemble(
            disc_graph::reach::places(position)[1..]
                .iter()
                .map(|&(peg, _)| peg),
        )
    }

    pub(crate) fn decode(&self, code: Code) -> Position {
        position_of(self.pegs, self.all(code))
    }

    /// Where each move leads, capacities aside.
    pub(crate) fn neighbours(&self, code: Code) -> impl Iterator<Item = Code> {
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

    pub(crate) fn move_between(&self, before: Code, after: Code) -> Move {
        let disc = (before ^ after).trailing_zeros() / self.bits;
        let peg = |code: Code| (code >> (disc * self.bits)) as usize % (1 << self.bits);
        Move::new(disc as Disc + 1, peg(before), peg(after))
    }
}

/// The position with its discs on these pegs, the smallest first.
pub(crate) fn position_of(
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

#[inline]
fn digits(code: u64, bits: u32, count: usize) -> impl DoubleEndedIterator<Item = usize> {
    (0..count as u32).map(move |disc| (code >> (disc * bits)) as usize % (1 << bits))
}

/// The places of a word's ones.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}
