//! Whether the stacks have room for the containers that must move (Bortfeldt and Forster 2012).
//!
//! Containers above some rank can end only on stacks whose floors are above it too. Their shortfall
//! of room can be made up only by cutting other stacks down. Several ranks are tested side by side.

use wide::i16x16;

use crate::bay::{Bay, GROUND, Rank, Stack};

const LANES: usize = 16;

/// A number for each rank that is tested.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lanes(i16x16);

impl Lanes {
    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline]
    pub(crate) fn exceeds(self, other: Self) -> bool {
        self.0.simd_gt(other.0).any()
    }
}

/// The ranks that are tested.
#[derive(Clone, Copy, Default)]
pub(crate) struct Thresholds(Lanes);

impl Thresholds {
    /// The ranks of good containers, where alone the supply changes. If they are too many, those
    /// with the largest shortfall. Also returns the shortfall.
    pub(crate) fn choose(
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
                    .zip(shortfall.0.to_array())
                    .for_each(|(entry, shortfall)| entry.0 = -shortfall);
            }
            scratch.select_nth_unstable(LANES);
        }
        let thresholds = Self::of(scratch);
        (thresholds, thresholds.shortfall(bay, row, stacks))
    }

    fn of(ranks: &[(i16, Rank)]) -> Self {
        Self(Lanes(i16x16::from_array(std::array::from_fn(|lane| {
            ranks.get(lane).map_or(GROUND, |entry| entry.1).into()
        }))))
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
    pub(crate) fn between(&self, low: Rank, high: Rank, amount: u8) -> Lanes {
        let thresholds = self.0.0;
        Lanes(!splat(low).simd_gt(thresholds) & splat(high).simd_gt(thresholds) & splat(amount))
    }
}

/// `i16x16::splat` stays a loop of stores in a build for size, as the browser's is.
#[inline]
fn splat(value: u8) -> i16x16 {
    let four = u64::from(value) * 0x0001_0001_0001_0001;
    wide::bytemuck::cast([four, four, four, four])
}
