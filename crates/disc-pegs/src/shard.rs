//! The blocks that one thread works on during a step of a search.

use std::mem::take;

use rustc_hash::FxHashMap;

use crate::IS_AUDITED;
use crate::geometry::{BlockId, Cell, Geometry, MAX_WORDS, Words, ones};
use crate::outbox::{Message, Outbox};
use crate::symmetry::Symmetry;

pub(crate) const SHARDS: usize = 16;

/// This many outer discs move within a group of blocks. A shard has whole groups.
const LOCAL_DISCS: u32 = if IS_AUDITED { 1 } else { 3 };

/// In place of a slot, for a block that has nothing more to give.
const FINISHED: u32 = u32::MAX;

/// One for the sender's group, and one for other groups.
pub(crate) type Outboxes = [Outbox; 2];

#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub(crate) geometry: &'a Geometry,
    pub(crate) symmetry: &'a Symmetry,
}

#[derive(Clone, Copy)]
struct Slot {
    block: BlockId,
    /// How many blocks it stands for.
    copies: u16,
    /// A bit for each word that has a part of the layer.
    active: u64,
}

/// One block's part of a layer.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) block: BlockId,
    pub(crate) active: u64,
    words: &'a [u64],
}

impl Part<'_> {
    /// The positions in one of the words.
    #[inline]
    pub(crate) fn at(self, word: usize) -> u64 {
        self.words[word]
    }

    pub(crate) fn cells(self, geometry: &Geometry) -> impl Iterator<Item = Cell> {
        ones(self.active).map(move |word| (geometry.word_id(self.block, word), self.at(word)))
    }
}

#[derive(Default)]
pub(crate) struct Shard {
    pub(crate) number: usize,
    numbers: FxHashMap<BlockId, u32>,
    slots: Vec<Slot>,
    /// For each slot in turn: the words of its layer, and then those of what it has seen, with the
    /// bits that are no position.
    words: Vec<u64>,
    free: Vec<u32>,
    /// The slots that have a part of the layer.
    pub(crate) layer: Vec<u32>,
    /// The positions of all its layers so far.
    pub(crate) count: u64,
    /// For each renaming of the pegs so far, what becomes of words and bits.
    renamings: FxHashMap<Vec<usize>, [Vec<u8>; 2]>,
}

impl Terrain<'_> {
    #[inline]
    pub(crate) fn group_of(self, block: BlockId) -> u64 {
        block >> (LOCAL_DISCS * self.geometry.bits)
    }

    #[inline]
    pub(crate) fn shard_of(self, block: BlockId) -> usize {
        (self.group_of(block).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SHARDS.ilog2())) as usize
    }

    /// Whether a block is in the standard order, and no trade of pegs leaves it as it is.
    #[inline]
    fn is_plain(self, block: BlockId) -> bool {
        let used = self.symmetry.used(self.geometry.outer(block).rev());
        used.is_some_and(|used| self.symmetry.unused(used).len() < 2)
    }
}

impl Shard {
    pub(crate) fn new(number: usize) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }

    fn part(&self, slot: u32, words: usize) -> Part<'_> {
        let Slot { block, active, .. } = self.slots[slot as usize];
        Part {
            block,
            active,
            words: &self.words[2 * words * slot as usize..][..words],
        }
    }

    pub(crate) fn parts(&self, words: usize) -> impl Iterator<Item = Part<'_>> {
        self.layer.iter().map(move |&slot| self.part(slot, words))
    }

    pub(crate) fn part_of(&self, block: BlockId, words: usize) -> Option<Part<'_>> {
        self.numbers
            .get(&block)
            .filter(|&&slot| slot != FINISHED)
            .map(|&slot| self.part(slot, words))
    }

    /// Whether a position has been seen, or is none. A block that was not wanted counts as all seen.
    #[inline]
    pub(crate) fn has_seen(&self, block: BlockId, (word, bit): (usize, u64), words: usize) -> bool {
        self.numbers.get(&block).is_some_and(|&slot| {
            slot == FINISHED || self.words[words * (2 * slot as usize + 1) + word] & bit != 0
        })
    }

    fn slot_of(&mut self, block: BlockId, Terrain { geometry, symmetry }: Terrain<'_>) -> u32 {
        *self.numbers.entry(block).or_insert_with(|| {
            let copies = symmetry
                .used(geometry.outer(block).rev())
                .map_or(1, |used| symmetry.copies(used) as u16);
            let slot = Slot {
                block,
                copies,
                active: 0,
            };
            let (void, words) = (geometry.void(block), geometry.words);
            let number = self.free.pop().unwrap_or(self.slots.len() as u32);
            if let Some(free) = self.slots.get_mut(number as usize) {
                *free = slot;
            } else {
                self.slots.push(slot);
                self.words.resize(self.words.len() + 2 * words, 0);
            }
            // A slot is freed with an empty layer.
            self.words[words * (2 * number as usize + 1)..][..words]
                .copy_from_slice(&void[..words]);
            number
        })
    }

    /// Adds to the layer whatever is new in those of some messages that are for this shard.
    pub(crate) fn receive(&mut self, messages: &[Message], outbox: &Outbox, terrain: Terrain<'_>) {
        let (size, own) = (terrain.geometry.words, self.number);
        let mut due: Vec<(u32, &Message)> = Vec::with_capacity(messages.len());
        for message in messages.iter().filter(|message| message.shard == own) {
            let slot = self.slot_of(message.block, terrain);
            due.extend((slot != FINISHED).then_some((slot, message)));
        }
        // Most messages bring nothing new. Without a branch on that, their cache misses overlap.
        let mut count = 0;
        for index in 0..due.len() {
            let (slot, message) = due[index];
            let seen = &self.words[size * (2 * slot as usize + 1)..][..size];
            let fresh = outbox
                .read(message)
                .fold(0, |fresh, (word, bits)| fresh | bits & !seen[word]);
            due[count] = (slot, message);
            count += usize::from(fresh != 0);
        }
        for &(slot, message) in &due[..count] {
            self.add(slot, outbox.read(message), size);
        }
    }

    /// Adds some words to a slot's layer. That must leave it some position, as the slot joins `layer`.
    #[inline]
    fn add(&mut self, slot: u32, words: impl Iterator<Item = (usize, u64)>, size: usize) {
        let (layer, seen) = self.words[2 * size * slot as usize..][..2 * size].split_at_mut(size);
        let Slot { active, copies, .. } = &mut self.slots[slot as usize];
        if *active == 0 {
            self.layer.push(slot);
        }
        for (word, bits) in words {
            let fresh = bits & !seen[word];
            (layer[word], seen[word]) = (layer[word] | fresh, seen[word] | fresh);
            self.count += u64::from(*copies) * u64::from(fresh.count_ones());
            *active |= u64::from(fresh != 0) << word;
        }
    }

    /// Takes out the layer's slots, in batches of whole groups. All but the last have at least `size`.
    pub(crate) fn take_layer(&mut self, size: usize, terrain: Terrain<'_>) -> Vec<Vec<u32>> {
        let mut layer = take(&mut self.layer);
        if layer.len() <= size {
            self.layer.reserve(2 * layer.len());
            return vec![layer];
        }
        let group_of = |slot: &u32| terrain.group_of(self.slots[*slot as usize].block);
        layer.sort_by_cached_key(group_of);
        let (mut batches, mut rest) = (Vec::new(), &layer[..]);
        while let Some(last) = rest.iter().take(size).next_back().map(group_of) {
            let end = rest.partition_point(|slot| group_of(slot) <= last);
            batches.push(rest[..end].to_vec());
            rest = &rest[end..];
        }
        batches
    }

    /// Moves on some of the last layer's slots. What leaves their blocks is sent.
    pub(crate) fn spread(
        &mut self,
        slots: &[u32],
        terrain: Terrain<'_>,
        is_wanted: &impl Fn(BlockId) -> bool,
        outbox: &mut Outboxes,
    ) {
        let (geometry, size, mut next) = (terrain.geometry, terrain.geometry.words, [0; MAX_WORDS]);
        for &number in slots {
            self.leave(number, terrain, is_wanted, outbox);
            let slot = &mut self.slots[number as usize];
            let (layer, seen) =
                self.words[2 * size * number as usize..][..2 * size].split_at_mut(size);
            let goes_on = is_wanted(slot.block);
            let at_once = goes_on.then(|| geometry.step_at_once(layer, seen, slot.active));
            let (active, count) = at_once.flatten().unwrap_or_else(|| {
                let mut touched = 0;
                for word in ones(slot.active) {
                    let set = take(&mut layer[word]);
                    if goes_on {
                        touched |= geometry.spread(word, set, &mut next);
                    }
                }
                ones(touched).fold((0, 0), |(active, count), word| {
                    let fresh = take(&mut next[word]) & !seen[word];
                    (layer[word], seen[word]) = (fresh, seen[word] | fresh);
                    (
                        active | u64::from(fresh != 0) << word,
                        count + fresh.count_ones(),
                    )
                })
            });
            slot.active = active;
            self.count += u64::from(slot.copies) * u64::from(count);
            if active != 0 {
                self.layer.push(number);
            } else if !goes_on || seen.iter().all(|&seen| seen == u64::MAX) {
                self.numbers.insert(slot.block, FINISHED);
                self.free.push(number);
            }
        }
    }

    /// Sends the words to where the moves of outer discs lead.
    #[inline]
    fn leave(
        &mut self,
        slot: u32,
        terrain: Terrain<'_>,
        is_wanted: &impl Fn(BlockId) -> bool,
        outbox: &mut Outboxes,
    ) {
        let (geometry, Slot { block, active, .. }) = (terrain.geometry, self.slots[slot as usize]);
        // Each pair has as many words, so only the loop over those that are left is unpredictable.
        let layer = self.part(slot, geometry.words).words;
        let left = geometry.pairs.iter().rev().fold(0, |left, pair| {
            let has_any = (geometry.is_four || active & pair.words != 0)
                && pair
                    .listed
                    .iter()
                    .fold(0, |any, &word| any | layer[usize::from(word)])
                    & pair.clear
                    != 0;
            left << 1 | u64::from(has_any)
        });
        for pair in ones(left).map(|pair| &geometry.pairs[pair]) {
            let layer = self.part(slot, geometry.words).words;
            let leaving = pair
                .listed
                .iter()
                .map(|&word| layer[usize::from(word)] & pair.clear);
            match geometry.across(block, pair).filter(|&next| is_wanted(next)) {
                Some(next) if terrain.is_plain(next) => {
                    let is_far = terrain.group_of(next) != terrain.group_of(block);
                    outbox[usize::from(is_far)].send(
                        terrain.shard_of(next),
                        next,
                        pair.words,
                        leaving,
                    );
                }
                Some(next) => self.standardise(
                    next,
                    ones(pair.words).zip(leaving).collect(),
                    terrain,
                    &mut outbox[1],
                ),
                None => {}
            }
        }
    }

    /// Sends every image of some words to the standard block that stands for theirs.
    #[cold]
    fn standardise(
        &mut self,
        block: BlockId,
        cells: Vec<(usize, u64)>,
        terrain: Terrain<'_>,
        outbox: &mut Outbox,
    ) {
        let Terrain { geometry, symmetry } = terrain;
        let mut add_image = |renaming: Vec<usize>, cells: &[(usize, u64)], set: &mut Words| {
            let [words, places] = self
                .renamings
                .entry(renaming)
                .or_insert_with_key(|renaming| geometry.renamed(renaming));
            for &(word, bits) in cells {
                set[usize::from(words[word])] |=
                    ones(bits).fold(0, |image, bit| image | 1 << places[bit]);
            }
        };
        let cells_of = |set: &Words| {
            set[..geometry.words]
                .iter()
                .copied()
                .enumerate()
                .filter(|&(_, bits)| bits != 0)
                .collect::<Vec<(usize, u64)>>()
        };
        let (renaming, mut set) = (
            symmetry.renaming(geometry.pegs, geometry.outer(block).rev()),
            [0; MAX_WORDS],
        );
        let block = geometry.assemble(geometry.outer(block).map(|peg| renaming[peg])) as BlockId;
        add_image(renaming, &cells, &mut set);
        let unused = symmetry.unused(
            symmetry
                .used(geometry.outer(block).rev())
                .expect("it was just renamed"),
        );
        // Swaps of each peg with the ones before it, in turn, make every order of them.
        for (index, &b) in unused.iter().enumerate().skip(1) {
            let before = cells_of(&set);
            for &a in &unused[..index] {
                let mut swap: Vec<usize> = (0..geometry.pegs).collect();
                swap.swap(a, b);
                add_image(swap, &before, &mut set);
            }
        }
        let (shard, cells) = (terrain.shard_of(block), cells_of(&set));
        let words = cells.iter().map(|&(word, _)| 1 << word).sum();
        outbox.send(shard, block, words, cells.iter().map(|cell| cell.1));
    }

    pub(crate) fn map_bytes(&self) -> usize {
        self.numbers.capacity() * 8 / 7 * (1 + size_of::<(BlockId, u32)>())
    }

    /// With an eighth for the allocator's gaps.
    pub(crate) fn bytes(&self) -> u64 {
        let slots = size_of_val(&self.words[..]) + self.slots.len() * (size_of::<Slot>() + 16);
        (slots as u64 + self.map_bytes() as u64) * 9 / 8
    }
}
