//! Whether the stacks have room for the containers that must move (Bortfeldt and Forster 2012).
//!
//! Containers above some rank can end only on stacks whose floors are above it too. Their shortfall
//! of room can be made up only by cutting other stacks down. Several ranks are tested side by side.

use super::bay::{Bay, GROUND, Rank, Stack};

const LANES: usize = 16;

/// A number for each rank that is tested.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Lanes([i16; LANES]);

impl Lanes {
    #[inline]
    fn zip(self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        Self(std::array::from_fn(|lane| {
            combine(self.0[lane], other.0[lane])
        }))
    }

    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }

    #[inline]
    pub(super) fn minus(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_sub)
    }

    #[inline]
    pub(super) fn max(self, other: Self) -> Self {
        self.zip(other, i16::max)
    }

    #[inline]
    pub(super) fn exceeds(self, other: Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .fold(false, |exceeds, (&own, other)| exceeds | (own > other))
    }
}

/// The ranks that are tested.
#[derive(Clone, Copy, Default)]
pub(super) struct Thresholds(Lanes);

impl Thresholds {
    /// The ranks of good containers, where alone the supply changes. If they are too many, those
    /// with the largest shortfall. Also returns the shortfall.
    pub(super) fn choose(
        bay: &Bay,
        row: &[Rank],
        stacks: &[Stack],
        scratch: &mut Vec<(i16, Rank)>,
    ) -> (Self, Lanes) {
        scratch.clear();
        for stack in stacks {
            scratch.extend(
                row[usize::from(stack.start)..][..usize::from(stack.good)]
                    .iter()
                    .map(|&rank| (0, rank)),
            );
        }
        if scratch.len() > LANES {
            scratch.sort_unstable();
            scratch.dedup();
        }
        if scratch.len() > LANES {
            for chunk in scratch.chunks_mut(LANES) {
                let shortfall = Self::of(chunk).shortfall(bay, row, stacks);
                chunk
                    .iter_mut()
                    .zip(shortfall.0)
                    .for_each(|(entry, shortfall)| entry.0 = -shortfall);
            }
            scratch.select_nth_unstable(LANES);
        }
        let thresholds = Self::of(scratch);
        (thresholds, thresholds.shortfall(bay, row, stacks))
    }

    fn of(ranks: &[(i16, Rank)]) -> Self {
        Self(Lanes(std::array::from_fn(|lane| {
            ranks.get(lane).map_or(GROUND, |entry| entry.1).into()
        })))
    }

    fn shortfall(&self, bay: &Bay, row: &[Rank], stacks: &[Stack]) -> Lanes {
        let mut shortfall = Lanes::default();
        for (stack, &room) in stacks.iter().zip(&bay.rooms) {
            let bad = &row[usize::from(stack.start) + usize::from(stack.good)..stack.end()];
            shortfall = bad
                .iter()
                .fold(shortfall, |sum, &rank| sum.plus(self.between(0, rank, 1)));
            shortfall = shortfall.minus(self.between(0, stack.floor, room - stack.good));
        }
        shortfall
    }

    /// `amount` for the thresholds from `low` up to but not including `high`, and 0 for the others.
    ///
    /// With a container and its new floor, that is the room which it takes from larger ones. With a
    /// container that is cut off, the floor under it and the room above that, it is the room gained.
    #[inline]
    pub(super) fn between(&self, low: Rank, high: Rank, amount: u8) -> Lanes {
        let (low, high, amount) = (i16::from(low), i16::from(high), i16::from(amount));
        Lanes(
            self.0
                .0
                .map(|threshold| -i16::from((low <= threshold) & (threshold < high)) & amount),
        )
    }
}
