//! The peer under free rules: the `pathfinding` crate on positions packed into one word, with
//! no allocation for successors.

use std::time::Instant;

use disc_solver::{Position, Rules};
use pathfinding::prelude::{astar, bfs_bidirectional, bfs_reach};

/// A board of at most sixteen cells, four bits each. A stack fills from the low end of its field.
pub struct Board<const STACKS: usize> {
    shifts: [u32; STACKS],
    capacities: [u32; STACKS],
}

impl<const STACKS: usize> Board<STACKS> {
    pub fn new(rules: &Rules) -> Self {
        let capacities = std::array::from_fn(|stack| rules.capacity(stack).unwrap_or(0) as u32);
        let shifts = std::array::from_fn(|stack| 4 * capacities[..stack].iter().sum::<u32>());
        Self { shifts, capacities }
    }

    pub fn pack(&self, position: &Position) -> u64 {
        let stack = |discs: &[u16]| {
            discs
                .iter()
                .rev()
                .fold(0, |field, &disc| field << 4 | u64::from(disc))
        };
        position
            .stacks()
            .zip(self.shifts)
            .map(|(discs, shift)| stack(discs) << shift)
            .sum()
    }

    fn field(&self, state: u64, stack: usize) -> u64 {
        state >> self.shifts[stack] & ((1 << (4 * self.capacities[stack])) - 1)
    }

    fn successors(&self, state: u64) -> impl Iterator<Item = u64> + use<STACKS> {
        let heights: [u32; STACKS] =
            std::array::from_fn(|stack| (67 - self.field(state, stack).leading_zeros()) / 4);
        let (mut next, mut count) = ([0; 12], 0);
        for from in (0..STACKS).filter(|&from| heights[from] > 0) {
            let top = self.shifts[from] + 4 * (heights[from] - 1);
            let disc = state >> top & 15;
            for to in (0..STACKS).filter(|&to| to != from && heights[to] < self.capacities[to]) {
                next[count] = state ^ disc << top | disc << (self.shifts[to] + 4 * heights[to]);
                count += 1;
            }
        }
        next.into_iter().take(count)
    }

    pub fn bidirectional(&self, start: u64, goal: u64) -> Option<usize> {
        let successors = |&state: &u64| self.successors(state);
        bfs_bidirectional(&start, &goal, successors, successors).map(|path| path.len() - 1)
    }

    /// A* with 1 for each misplaced disc, and 2 if it is on its goal stack. Gives up after so many seconds.
    pub fn astar(&self, start: u64, goal: u64, seconds: f64) -> Option<usize> {
        let mut homes = [0; 16];
        for stack in 0..STACKS {
            (0..self.capacities[stack]).for_each(|level| {
                homes[(self.field(goal, stack) >> (4 * level) & 15) as usize] = stack
            });
        }
        let bound = |&state: &u64| {
            let mut moves = 0u32;
            for stack in 0..STACKS {
                let field = self.field(state, stack);
                let settled_bits = (field ^ self.field(goal, stack)).trailing_zeros() & !3;
                let mut misplaced = field.unbounded_shr(settled_bits);
                while misplaced != 0 {
                    moves += 1 + u32::from(homes[(misplaced & 15) as usize] == stack);
                    misplaced >>= 4;
                }
            }
            moves
        };
        let (began, mut steps) = (Instant::now(), 0u32);
        let stop = |&state: &u64| {
            steps += 1;
            state == goal || (steps.is_multiple_of(4096) && began.elapsed().as_secs_f64() > seconds)
        };
        let (path, length) = astar(
            &start,
            |&state| self.successors(state).map(|next| (next, 1)),
            bound,
            stop,
        )?;
        (path.last() == Some(&goal)).then_some(length as usize)
    }

    pub fn reach(&self, start: u64) -> usize {
        bfs_reach(start, |&state| self.successors(state)).count()
    }
}
