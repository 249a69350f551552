//! Breadth-first search from some positions, a layer at a time.
//!
//! Blocks are dealt to shards by their largest discs, which seldom move. A shard spreads its own
//! blocks and sends on the few cells that leave it, so threads share nothing that they write. A block
//! gives up its memory once all of it has been seen.

use std::sync::atomic::{AtomicU64, Ordering};

use disc_budget::{Budget, Limit, Progress};

use crate::IS_AUDITED;
use crate::geometry::{BlockId, Cell, Code, Geometry, ones};
use crate::outbox::Outbox;
use crate::shard::{Outboxes, Part, SHARDS, Shard, Terrain};
use crate::symmetry::Symmetry;

/// With fewer words, a layer is too little work to share between threads.
const PARALLEL_FROM_WORDS: usize = if IS_AUDITED { 16 } else { 1 << 14 };

/// A shard asks the budget again after this many blocks, or messages.
const BLOCKS_PER_CHECK: usize = if IS_AUDITED { 2 } else { 256 };
const MESSAGES_PER_CHECK: usize = if IS_AUDITED { 4 } else { 512 };

pub(crate) struct Frontier<'a> {
    terrain: Terrain<'a>,
    shards: Vec<Shard>,
}

impl<'a> Frontier<'a> {
    /// The symmetry must leave each of the sources as it is.
    pub(crate) fn new(geometry: &'a Geometry, symmetry: &'a Symmetry, sources: &[Code]) -> Self {
        let cells = sources.iter().map(|&source| geometry.locate(source));
        Self::of_cells(geometry, symmetry, cells)
    }

    pub(crate) fn of_cells(
        geometry: &'a Geometry,
        symmetry: &'a Symmetry,
        sources: impl Iterator<Item = Cell>,
    ) -> Self {
        let terrain = Terrain { geometry, symmetry };
        let mut outbox = Outbox::default();
        for (id, bits) in sources {
            let (block, word) = geometry.split(id);
            outbox.send(
                terrain.shard_of(block),
                block,
                1 << word,
                [bits].into_iter(),
            );
        }
        Self::of_messages(terrain, &outbox)
    }

    fn of_messages(terrain: Terrain<'a>, outbox: &Outbox) -> Self {
        let mut shards: Vec<Shard> = (0..SHARDS).map(Shard::new).collect();
        shards
            .iter_mut()
            .for_each(|shard| shard.receive(&outbox.messages, outbox, terrain));
        Self { terrain, shards }
    }

    /// A new search from the part of the layer that is in some blocks.
    pub(crate) fn part(
        &self,
        is_wanted: impl Fn(BlockId) -> bool,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let parts: Vec<Part<'_>> = self.parts().filter(|part| is_wanted(part.block)).collect();
        // A block has its layer and what it has seen, and the outbox may hold twice the layer.
        budget.grant((parts.len() * (32 * self.terrain.geometry.words + 192)) as u64)?;
        let mut outbox = Outbox::default();
        for part in parts {
            let words = ones(part.active).map(|word| part.at(word));
            outbox.send(
                self.terrain.shard_of(part.block),
                part.block,
                part.active,
                words,
            );
        }
        Ok(Self::of_messages(self.terrain, &outbox))
    }

    /// The number of words that hold the current layer.
    pub(crate) fn width(&self) -> usize {
        self.terrain.geometry.words
            * self
                .shards
                .iter()
                .map(|shard| shard.layer.len())
                .sum::<usize>()
    }

    /// Looks at each shard that has a part of the layer.
    fn survey<R: Send>(
        &self,
        budget: &Budget<'_>,
        look: impl Fn(usize, &Shard) -> R + Send + Sync,
    ) -> Vec<R> {
        let busy = self
            .shards
            .iter()
            .enumerate()
            .filter(|(_, shard)| !shard.layer.is_empty());
        budget.map_if(
            self.width() >= 16 * PARALLEL_FROM_WORDS,
            busy.collect(),
            |(number, shard)| look(number, shard),
        )
    }

    /// The number of positions in all the layers so far.
    pub(crate) fn reached(&self) -> u64 {
        self.shards.iter().map(|shard| shard.count).sum()
    }

    /// Whether a position is in any layer so far.
    #[inline]
    pub(crate) fn has_reached(&self, code: Code) -> bool {
        let geometry = self.terrain.geometry;
        let (id, bit) = geometry.locate(code);
        let (block, word) = geometry.split(id);
        self.shards[self.terrain.shard_of(block)].has_seen(block, (word, bit), geometry.words)
    }

    /// Whether any block's part of the layer passes a test.
    pub(crate) fn has(
        &self,
        budget: &Budget<'_>,
        test: impl Fn(Part<'_>) -> bool + Send + Sync,
    ) -> bool {
        self.survey(budget, |_, shard| {
            shard.parts(self.terrain.geometry.words).any(&test)
        })
        .contains(&true)
    }

    /// The positions that are in the current layers of both.
    pub(crate) fn common(&self, other: &Self, budget: &Budget<'_>) -> Vec<Code> {
        let geometry = self.terrain.geometry;
        let of_shard = |number: usize, shard: &Shard| {
            let mut common = Vec::new();
            for own in shard.parts(geometry.words) {
                if let Some(others) = other.shards[number].part_of(own.block, geometry.words) {
                    let cells = ones(own.active & others.active).map(|word| {
                        (
                            geometry.word_id(own.block, word),
                            own.at(word) & others.at(word),
                        )
                    });
                    common.extend(cells.flat_map(|cell| geometry.members(cell)));
                }
            }
            common
        };
        self.survey(budget, of_shard).concat()
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let words = self.terrain.geometry.words;
        self.shards.iter().flat_map(move |shard| shard.parts(words))
    }

    /// The blocks that have a part of the layer.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = BlockId> {
        self.parts().map(|part| part.block)
    }

    pub(crate) fn layer(&self) -> impl Iterator<Item = Cell> {
        self.parts()
            .flat_map(|part| part.cells(self.terrain.geometry))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.shards.iter().map(Shard::bytes).sum()
    }

    /// The most that a copy of the current layer takes.
    pub(crate) fn bytes_of_layer(&self) -> u64 {
        self.width() as u64 * size_of::<Cell>() as u64
    }

    /// Goes on to the next layer. After an error the frontier is of no use.
    pub(crate) fn step(&mut self, progress: Progress, budget: &Budget<'_>) -> Result<(), Limit> {
        self.step_within(|_| true, progress, budget)
    }

    /// The same, but only into some blocks. One that is not wanted now must never be wanted later.
    pub(crate) fn step_within(
        &mut self,
        is_wanted: impl Fn(BlockId) -> bool + Sync,
        progress: Progress,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let (terrain, is_large) = (self.terrain, self.width() >= PARALLEL_FROM_WORDS);
        let meter = &Meter {
            held: AtomicU64::new(self.bytes()),
            progress,
            budget,
        };
        meter.grow(0, 0)?;
        let busy = self
            .shards
            .iter_mut()
            .filter(|shard| !shard.layer.is_empty());
        let outboxes = budget.map_if(is_large, busy.collect(), |shard| {
            let (mut outbox, mut counted) = (Outboxes::default(), shard.bytes());
            // A group gets its own messages while it is still in the cache.
            for slots in shard.take_layer(BLOCKS_PER_CHECK, terrain) {
                shard.spread(&slots, terrain, &is_wanted, &mut outbox);
                meter.deliver(shard, &outbox[0], terrain, &mut counted)?;
                outbox[0].clear();
                if slots.len() >= BLOCKS_PER_CHECK {
                    meter.report(shard, outbox.iter().map(Outbox::bytes).sum(), &mut counted)?;
                }
            }
            let [_, others] = outbox;
            meter.held.fetch_add(others.bytes(), Ordering::Relaxed);
            Ok(others)
        });
        let outboxes: Vec<Outbox> = outboxes.into_iter().collect::<Result<_, Limit>>()?;
        let messages = outboxes.iter().flat_map(|outbox| &outbox.messages);
        let addressed = messages.fold(0u32, |shards, message| shards | 1 << message.shard);
        let busy = self
            .shards
            .iter_mut()
            .filter(|shard| addressed >> shard.number & 1 == 1);
        let settled = budget.map_if(is_large, busy.collect(), |shard| {
            let mut counted = shard.bytes();
            outboxes
                .iter()
                .try_for_each(|outbox| meter.deliver(shard, outbox, terrain, &mut counted))
        });
        settled.into_iter().collect()
    }
}

/// The bytes that all the shards hold during a step. A layer can be many times the last, so each
/// shard asks for more as it goes.
struct Meter<'a> {
    held: AtomicU64,
    progress: Progress,
    budget: &'a Budget<'a>,
}

impl Meter<'_> {
    /// Adds bytes that are held from now on, and asks for some more that are held for a moment.
    fn grow(&self, bytes: u64, passing: u64) -> Result<(), Limit> {
        let held = self.held.fetch_add(bytes, Ordering::Relaxed) + bytes;
        self.budget.grant(held + passing)?;
        self.budget.check(self.progress)
    }

    /// Tells of a shard's growth since `counted`.
    fn report(&self, shard: &Shard, message_bytes: u64, counted: &mut u64) -> Result<(), Limit> {
        let bytes = shard.bytes().max(*counted);
        // A map that doubles holds both its tables for a moment, and other threads have messages too.
        self.grow(
            bytes - std::mem::replace(counted, bytes),
            2 * shard.map_bytes() as u64 + 3 * message_bytes,
        )
    }

    fn deliver(
        &self,
        shard: &mut Shard,
        outbox: &Outbox,
        terrain: Terrain<'_>,
        counted: &mut u64,
    ) -> Result<(), Limit> {
        for messages in outbox.messages.chunks(MESSAGES_PER_CHECK) {
            shard.receive(messages, outbox, terrain);
            if messages.len() == MESSAGES_PER_CHECK {
                self.report(shard, outbox.bytes(), counted)?;
            }
        }
        Ok(())
    }
}
