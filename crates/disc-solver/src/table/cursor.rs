//! A position inside a table, which finds its neighbours' entries without ranking them afresh.

use disc_core::{Disc, Move, Position};

use super::layout::{self, Layout, MAX_STACKS, PerStack};

/// A move between two slots of one shape.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub(super) source: usize,
    pub(super) destination: usize,
    /// The disc's place in reading order, before and after.
    pub(super) from: usize,
    pub(super) to: usize,
    /// The shape that results.
    pub(super) shape: usize,
}

impl Shift {
    /// The position that results from the one with this order and rank.
    #[inline]
    pub(super) fn position(&self, layout: &Layout, order: u64, rank: usize) -> usize {
        self.shape * layout.orders() + layout::rank_after(order, rank, self.from, self.to)
    }
}

/// The heights of the slots, a byte each, and their running totals.
#[derive(Clone, Copy)]
struct Heights {
    each: PerStack,
    totals: PerStack,
}

impl Heights {
    #[inline]
    fn new(each: PerStack) -> Self {
        // No total exceeds a byte, so one multiplication adds them all.
        let totals = u128::from_le_bytes(each)
            .wrapping_mul(u128::MAX / 255)
            .to_le_bytes();
        Self { each, totals }
    }

    #[inline]
    fn shift(&self, layout: &Layout, from: usize, to: usize) -> Option<Shift> {
        let (from, to) = (from % MAX_STACKS, to % MAX_STACKS);
        if self.each[from] == 0 || self.each[to] == layout.rooms[to] {
            return None;
        }
        let height = |slot: usize| {
            usize::from(self.each[slot % MAX_STACKS]) + usize::from(slot == to)
                - usize::from(slot == from)
        };
        Some(Shift {
            source: from,
            destination: to,
            from: usize::from(self.totals[from]) - 1,
            to: usize::from(self.totals[to]) - usize::from(from < to),
            shape: layout.shape_number(height),
        })
    }
}

/// The moves of a shape; with `backwards`, those that lead to it, undone.
pub(super) fn shifts(layout: &Layout, shape: usize, backwards: bool) -> Vec<Shift> {
    let heights = Heights::new(layout.shapes[shape].heights);
    let links = layout
        .links
        .iter()
        .map(|&(from, to)| if backwards { (to, from) } else { (from, to) });
    links
        .filter_map(|(from, to)| heights.shift(layout, from.into(), to.into()))
        .collect()
}

pub(super) struct Cursor<'a> {
    layout: &'a Layout,
    class: usize,
    slot_of_stack: PerStack,
    disc_named: [Disc; 16],
    order: u64,
    rank: usize,
    shape: usize,
}

impl<'a> Cursor<'a> {
    /// The cursor at `start`, whose entry toward `goal` is `index`.
    #[inline]
    pub(super) fn toward(
        layout: &'a Layout,
        start: &Position,
        goal: &Position,
        index: usize,
    ) -> Self {
        let goal_shape = layout.shape_of(goal);
        let names = layout.rename(goal, goal_shape);
        let mut cursor = Self {
            layout,
            class: goal_shape.class,
            slot_of_stack: [0; MAX_STACKS],
            disc_named: [0; 16],
            order: 0,
            rank: index % layout.orders(),
            shape: index / layout.orders() - goal_shape.class * layout.shapes.len(),
        };
        for (slot, &stack) in goal_shape.stack_in_slot[..layout.stacks]
            .iter()
            .enumerate()
            .rev()
        {
            cursor.slot_of_stack[usize::from(stack)] = slot as u8;
            for &disc in start.stack(stack.into()).iter().rev() {
                let name = names[usize::from(disc)];
                cursor.disc_named[usize::from(name)] = disc;
                cursor.order = cursor.order << 4 | u64::from(name);
            }
        }
        cursor
    }

    pub(super) fn index(&self) -> usize {
        self.index_of(self.shape, self.rank)
    }

    #[inline]
    fn index_of(&self, shape: usize, rank: usize) -> usize {
        (self.class * self.layout.shapes.len() + shape) * self.layout.orders() + rank
    }

    pub(super) fn is_at_goal(&self) -> bool {
        self.rank == 0 && self.shape == self.layout.goals[self.class]
    }

    /// Makes the first move, by source and destination, whose entry is `wanted`.
    #[inline]
    pub(super) fn advance(&mut self, wanted: impl Fn(usize) -> bool) -> Option<Move> {
        let heights = Heights::new(self.layout.shapes[self.shape].heights);
        let slot = |stack: u8| usize::from(self.slot_of_stack[usize::from(stack) % MAX_STACKS]);
        for &(from, to) in &self.layout.links {
            let Some(shift) = heights.shift(self.layout, slot(from), slot(to)) else {
                continue;
            };
            let rank = layout::rank_after(self.order, self.rank, shift.from, shift.to);
            if wanted(self.index_of(shift.shape, rank)) {
                let name = layout::disc_at(self.order, shift.from);
                self.order = layout::insert(
                    layout::remove(self.order, shift.from),
                    shift.to,
                    name as u64,
                );
                (self.rank, self.shape) = (rank, shift.shape);
                return Some(Move::new(self.disc_named[name], from.into(), to.into()));
            }
        }
        None
    }
}
