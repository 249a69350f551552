//! The blocks that must move, and which of them wait for which (Gupta and Nau 1992).

use disc_core::Position;

use crate::constraints::GoalConstraints;
use crate::feedback::{Graph, Set};

pub(crate) struct Movers<'a> {
    pub(crate) position: &'a Position,
    pub(crate) constraints: &'a GoalConstraints,
    /// By block.
    pub(crate) must_move: Vec<bool>,
    pub(crate) count: usize,
    /// Those that end on a block. The others go to the table at once, and so never move twice.
    pub(crate) stacked: Vec<usize>,
}

impl<'a> Movers<'a> {
    pub(crate) fn of(position: &'a Position, constraints: &'a GoalConstraints) -> Self {
        let mut must_move = vec![false; constraints.under.len()];
        for tower in position.stacks() {
            let mut under = 0;
            for &block in tower {
                must_move[usize::from(block)] = must_move[usize::from(under)]
                    || constraints.under[usize::from(block)].is_some_and(|wanted| wanted != under)
                    || constraints.over[usize::from(under)].is_some_and(|wanted| wanted != block);
                under = block;
            }
        }
        let movers = || (0..must_move.len()).filter(|&block| must_move[block]);
        let (count, stacked) = (
            movers().count(),
            movers()
                .filter(|&block| constraints.target(block).is_some())
                .collect(),
        );
        Self {
            position,
            constraints,
            must_move,
            count,
            stacked,
        }
    }

    /// A block that lies above one that it is to end above must move twice.
    pub(crate) fn lower_bound(&self) -> usize {
        let mut places = vec![(0, 0); self.must_move.len()];
        for (stack, tower) in self.position.stacks().enumerate() {
            tower
                .iter()
                .enumerate()
                .for_each(|(level, &block)| places[usize::from(block)] = (stack, level));
        }
        // By stack, the last goal tower that has a block there, and the lowest such block's level.
        let (mut lowest, mut twice) = (vec![(usize::MAX, 0); self.position.stack_count()], 0);
        for (number, tower) in self.constraints.towers().enumerate() {
            for block in tower {
                let (stack, level) = places[block];
                if lowest[stack].0 == number && lowest[stack].1 < level {
                    twice += usize::from(self.must_move[block]);
                } else {
                    lowest[stack] = (number, level);
                }
            }
        }
        self.count + twice
    }

    /// A block's last move comes after the first move of each block that starts above it, or above
    /// one that ends under it. So each cycle has a block that moves twice. Vertices index `stacked`.
    pub(crate) fn graph(&self) -> Graph {
        let (count, vertex) = (self.stacked.len(), |block: usize| {
            self.stacked.binary_search(&block).ok()
        });
        let mut above = vec![Set::new(0); self.must_move.len()];
        for tower in self.position.stacks().filter(|tower| !tower.is_empty()) {
            let mut seen = Set::new(count);
            for &block in tower.iter().rev() {
                above[usize::from(block)] = seen.clone();
                vertex(block.into())
                    .into_iter()
                    .for_each(|vertex| seen.insert(vertex));
            }
        }
        let (mut before, mut after) = (vec![Set::new(0); count], vec![Set::new(count); count]);
        for tower in self.constraints.towers() {
            let mut seen = Set::new(count);
            for block in tower {
                seen.add_all(&above[block]);
                if let Some(vertex) = vertex(block) {
                    seen.iter().for_each(|other| after[other].insert(vertex));
                    before[vertex] = seen.clone();
                }
            }
        }
        Graph { before, after }
    }
}
