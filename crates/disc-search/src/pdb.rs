//! A pattern database that holds only what a solution of some length can pass through.
//!
//! One sweep spreads from each end, until their radii add up to that length. A pattern on such a
//! solution is then within one sweep. The other reaches it too, by going on through only those
//! patterns that leave it enough moves.

use disc_budget::{Budget, Buffer};

use crate::IS_AUDITED;
use crate::graph::{BACKWARD, FORWARD};
use crate::patterns::{Abstraction, Patterns};
use crate::pieces_per_wave;
use disc_budget::{Limit, Progress};

const PATTERNS_PER_PIECE: usize = if IS_AUDITED { 4 } else { 256 };

pub(crate) const UNKNOWN: u32 = u8::MAX as u32;

/// A longer distance is stored as this one.
const MAX_DISTANCE: u32 = UNKNOWN - 1;

/// Patterns with their entries.
type List = Vec<(Patterns, u32)>;

pub(crate) struct Pdb {
    pub(crate) abstraction: Abstraction,
    /// By entry, one more than the distance from each end; 0 where that is not known.
    depths: Buffer<[u8; 2]>,
    radii: [u32; 2],
    rims: [List; 2],
    /// For each end, the entries that it has reached beyond its radius.
    beyond: [Vec<u32>; 2],
    /// How many patterns the sweeps have passed, within their radii.
    within: usize,
    length: u32,
}

impl Pdb {
    pub(crate) fn new(abstraction: Abstraction, budget: &Budget<'_>) -> Result<Self, Limit> {
        budget.grant(2 * abstraction.entries() + abstraction.bytes())?;
        let mut depths: Buffer<[u8; 2]> = Buffer::zeroed(abstraction.entries() as usize)?;
        let rims = [FORWARD, BACKWARD].map(|end| {
            let patterns = abstraction.ends[end];
            let entry = abstraction.entry_of(patterns);
            depths[entry as usize][end] = 1;
            vec![(patterns, entry)]
        });
        Ok(Self {
            abstraction,
            depths,
            radii: [0; 2],
            rims,
            beyond: Default::default(),
            within: 0,
            length: 0,
        })
    }

    pub(crate) fn bytes(&self) -> u64 {
        let lists = [FORWARD, BACKWARD]
            .map(|end| 16 * self.rims[end].capacity() + 4 * self.beyond[end].capacity());
        (2 * self.depths.len() + lists[0] + lists[1]) as u64 + self.abstraction.bytes()
    }

    /// Whether a pattern without distances is on no solution of any length.
    pub(crate) fn is_whole(&self) -> bool {
        self.rims.iter().all(Vec::is_empty)
    }

    /// The bound on the whole solution, or `UNKNOWN`.
    pub(crate) fn bound(&self) -> u32 {
        let start = self.abstraction.entry_of(self.abstraction.ends[FORWARD]);
        self.distances(FORWARD)(start).1
    }

    /// Gives an entry's bounds on the moves made from an end, and on those left, or `UNKNOWN`.
    #[inline]
    pub(crate) fn distances(&self, end: usize) -> impl Fn(u32) -> (u32, u32) {
        let all = &*self.depths;
        move |entry| {
            let distance = |end: usize| all[entry as usize][end % 2].wrapping_sub(1).into();
            (distance(end), distance(1 - end))
        }
    }

    /// Finds the distances of every pattern on a solution of up to `length` moves.
    pub(crate) fn extend(&mut self, length: u32, budget: &Budget<'_>) -> Result<(), Limit> {
        if length <= self.length || self.is_whole() {
            return Ok(());
        }
        // What lies beyond the radii is found anew each time, which must not become the greater cost.
        let wants_whole = length > MAX_DISTANCE
            || 3 * (self.beyond[0].len() + self.beyond[1].len()) > 2 * self.within;
        for end in [FORWARD, BACKWARD] {
            for entry in self.beyond[end].drain(..) {
                self.depths[entry as usize][end] = 0;
            }
        }
        while !self.is_whole() && (wants_whole || self.radii[0] + self.radii[1] < length) {
            // An empty rim counts as the larger.
            let [forward, backward] = self.rims.each_ref().map(|rim| rim.len().wrapping_sub(1));
            let end = usize::from(backward < forward);
            let rim = std::mem::take(&mut self.rims[end]);
            self.within += rim.len();
            self.radii[end] += 1;
            self.rims[end] = self.spread(end, &rim, self.radii[end], |_| true, budget)?;
        }
        for end in [FORWARD, BACKWARD] {
            let fits = |depth: u32| {
                move |other: u8| {
                    u32::from(other).wrapping_sub(1) < (length + 1).saturating_sub(depth)
                }
            };
            let mut depth = self.radii[end];
            let depths = &*self.depths;
            let rim = self.rims[end]
                .iter()
                .filter(|&&(_, entry)| fits(depth)(depths[entry as usize][1 - end]));
            let mut layer: List = rim.copied().collect();
            while !layer.is_empty() {
                depth += 1;
                layer = self.spread(end, &layer, depth, fits(depth), budget)?;
                self.beyond[end].extend(layer.iter().map(|&(_, entry)| entry));
            }
        }
        self.length = length;
        Ok(())
    }

    /// Marks and returns the new neighbours of a layer whose depth from the other end is `wanted`.
    fn spread(
        &mut self,
        end: usize,
        layer: &[(Patterns, u32)],
        distance: u32,
        wanted: impl Fn(u8) -> bool + Sync,
        budget: &Budget<'_>,
    ) -> Result<List, Limit> {
        let (mut next, end) = (List::new(), end % 2);
        let room = PATTERNS_PER_PIECE.min(layer.len()) * self.abstraction.most_steps();
        let pieces = pieces_per_wave(16 * room as u64, budget);
        for wave in layer.chunks(PATTERNS_PER_PIECE * pieces) {
            budget.check(Progress::counting(self.within as u64))?;
            let listed =
                layer.len() + 2 * next.len() + room * wave.len().div_ceil(PATTERNS_PER_PIECE);
            budget.grant(self.bytes() + 16 * listed as u64)?;
            let (abstraction, depths) = (&self.abstraction, &mut *self.depths);
            // Neither loop branches on whether a pattern is new, which would be unpredictable.
            let found = budget.map(wave.chunks(PATTERNS_PER_PIECE).collect(), |piece| {
                let (mut found, mut own) = (List::with_capacity(4 * piece.len()), [(0, 0); 256]);
                for &(patterns, _) in piece {
                    let mut count = 0u8;
                    abstraction.steps(&abstraction.view(patterns), end, |step| {
                        let known = depths[step.entry as usize];
                        own[usize::from(count)] = (step.patterns, step.entry);
                        count += u8::from((known[end] == 0) & wanted(known[1 - end]));
                    });
                    found.extend_from_slice(&own[..count.into()]);
                }
                found
            });
            for mut found in found {
                let mut count = 0;
                for index in 0..found.len() {
                    let known = &mut depths[found[index].1 as usize][end];
                    found[count] = found[index];
                    count += usize::from(*known == 0);
                    *known = distance.min(MAX_DISTANCE) as u8 + 1;
                }
                next.extend_from_slice(&found[..count]);
            }
        }
        Ok(next)
    }
}
