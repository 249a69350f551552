//! A bay packed into bytes.

use disc_core::{Position, Puzzle};

use crate::IS_AUDITED;

/// The most that the packing takes.
pub(crate) const MAX_STACKS: usize = 64;
pub(crate) const MAX_CONTAINERS: usize = 254;

const FIRST_EFFORT: i64 = if IS_AUDITED { 20 } else { 10_000 };

/// A priority's rank among those of the bay, from 1.
pub(crate) type Rank = u8;

/// The ground takes any container.
pub(crate) const GROUND: Rank = Rank::MAX;

/// From one stack to another.
pub(crate) type Shift = (u8, u8);

/// What no move changes.
pub(crate) struct Bay {
    /// No more than there are containers.
    pub(crate) rooms: Vec<u8>,
    /// By rank, how many containers have a lower one.
    pub(crate) lower: [u8; 256],
    pub(crate) containers: usize,
    /// The effort for a position's first attempt at its bound. Each later one has four times as much.
    pub(crate) first_effort: i64,
}

impl Bay {
    /// The bay, and a position as a row: each stack's ranks from the bottom up, and then a 0.
    pub(crate) fn new(puzzle: &Puzzle, position: &Position) -> Option<(Self, Vec<Rank>)> {
        let (containers, stacks) = (position.disc_count(), position.stack_count());
        if containers > MAX_CONTAINERS || stacks > MAX_STACKS {
            return None;
        }
        let mut sizes: Vec<Option<u32>> = position
            .stacks()
            .flatten()
            .map(|&disc| puzzle.size(disc))
            .collect();
        sizes.sort_unstable();
        let mut lower = [containers as u8; 256];
        let mut rank = 1;
        lower[0] = 0;
        let firsts: Vec<usize> = (0..containers)
            .filter(|&at| at == 0 || sizes[at - 1] != sizes[at])
            .collect();
        for &first in &firsts {
            (lower[rank], rank) = (first as u8, rank + 1);
        }
        let rank = |&disc: &u16| {
            firsts.partition_point(|&first| sizes[first] <= puzzle.size(disc)) as Rank
        };
        let row = position
            .stacks()
            .flat_map(|stack| stack.iter().map(rank).chain([0]))
            .collect();
        let rooms = (0..stacks)
            .map(|stack| {
                puzzle
                    .rules()
                    .capacity(stack)
                    .map_or(containers, |room| room.min(containers)) as u8
            })
            .collect();
        Some((
            Self {
                rooms,
                lower,
                containers,
                first_effort: FIRST_EFFORT,
            },
            row,
        ))
    }
}

/// One stack of a row.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stack {
    /// Where it begins in the row.
    pub(crate) start: u16,
    pub(crate) height: u8,
    /// How many containers at its bottom are in order.
    pub(crate) good: u8,
    /// The highest of those, or the ground.
    pub(crate) floor: Rank,
}

impl Stack {
    #[inline]
    pub(crate) fn bad(self) -> u8 {
        self.height - self.good
    }

    #[inline]
    pub(crate) fn end(self) -> usize {
        usize::from(self.start) + usize::from(self.height)
    }
}

/// Finds the stacks of a row, and returns the number of bad containers.
#[inline]
pub(crate) fn survey(row: &[Rank], stacks: &mut [Stack]) -> u32 {
    let (mut at, mut bad) = (0, 0);
    for stack in stacks {
        let (start, mut floor) = (at, GROUND);
        while row[at].wrapping_sub(1) < floor {
            (floor, at) = (row[at], at + 1);
        }
        let good = at - start;
        while row[at] != 0 {
            at += 1;
        }
        *stack = Stack {
            start: start as u16,
            height: (at - start) as u8,
            good: good as u8,
            floor,
        };
        (bad, at) = (bad + u32::from(stack.bad()), at + 1);
    }
    bad
}

/// Moves the top container of one stack onto another.
#[inline]
pub(crate) fn shift(row: &mut [Rank], from: Stack, to: Stack) {
    let (top, end) = (from.end() - 1, to.end());
    let container = row[top];
    if top < end {
        row.copy_within(top + 1..end, top);
        row[end - 1] = container;
    } else {
        row.copy_within(end..top, end + 1);
        row[end] = container;
    }
}
