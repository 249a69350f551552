//! What the positions of one pattern have in common.

use disc_core::{Disc, Position};

use super::order::Order;
use crate::patterns::{Abstraction, Patterns};

pub(super) struct Layout {
    /// Each stack from the bottom up, with 0 for a loose disc.
    cells: Vec<u8>,
    heights: Vec<usize>,
    loose: Vec<u8>,
}

impl Layout {
    pub(super) fn new(abstraction: &Abstraction, patterns: Patterns) -> Self {
        let view = abstraction.view(patterns);
        let (mut cells, mut heights) = (Vec::with_capacity(32), Vec::with_capacity(8));
        for (all, mut pattern) in abstraction.stacks.iter().zip(view.stacks) {
            let floor = cells.len();
            heights.push(pattern.height.into());
            while pattern.height > 0 {
                cells.push(pattern.top);
                pattern = &all[usize::from(pattern.popped)];
            }
            cells[floor..].reverse();
        }
        let loose = (1..=cells.len() as u8)
            .filter(|disc| view.kept >> disc & 1 == 0)
            .collect();
        Self {
            cells,
            heights,
            loose,
        }
    }

    /// The loose discs, by rank.
    pub(super) fn loose(&self) -> &[u8] {
        &self.loose
    }

    pub(super) fn stacks(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.cells[..];
        self.heights
            .iter()
            .filter_map(move |&height| rest.split_off(..height))
    }

    pub(super) fn position<O: Order>(&self, order: O) -> Position {
        let mut ranks = 0..;
        let mut disc = |&cell: &u8| match cell {
            0 => ranks
                .next()
                .map_or(0, |at| self.loose[usize::from(order.rank_at(at))]),
            kept => kept,
        };
        let stacks = self.stacks().map(|cells| {
            cells
                .iter()
                .map(&mut disc)
                .map(Disc::from)
                .collect::<Vec<_>>()
        });
        Position::new(stacks).expect("moves keep every disc")
    }
}
