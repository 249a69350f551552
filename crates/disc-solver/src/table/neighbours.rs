//! For the smallest tables, every position's neighbours are listed, so that a solution is read
//! off without ranking and without a branch that depends on the position.

use disc_core::{Disc, Move, Position};

use super::layout::{self, Layout};
use super::{TableError, cursor};

const MAX_STACKS: usize = 4;
const MAX_POSITIONS: usize = 2048;

/// By position, source slot and destination slot: the position that results, or the same one
/// where there is no such move.
pub(super) struct Neighbours(Vec<[u16; MAX_STACKS * MAX_STACKS]>);

impl Neighbours {
    pub(super) fn list(layout: &Layout) -> Option<Self> {
        if layout.stacks > MAX_STACKS || layout.positions() > MAX_POSITIONS {
            return None;
        }
        let mut rows = Vec::with_capacity(layout.positions());
        for shape in 0..layout.shapes.len() {
            let shifts = cursor::shifts(layout, shape, false);
            for rank in 0..layout.orders() {
                let (order, mut row) = (layout::unrank(rank, layout.discs), [rows.len() as u16; _]);
                for shift in &shifts {
                    row[shift.source * MAX_STACKS + shift.destination] =
                        shift.position(layout, order, rank) as u16;
                }
                rows.push(row);
            }
        }
        Some(Self(rows))
    }

    /// The first shortest solution from `start`, whose entry toward `goal` is `index`.
    #[inline]
    pub(super) fn solve(
        &self,
        layout: &Layout,
        entries: &[u8],
        start: &Position,
        goal: &Position,
        index: usize,
    ) -> Result<Vec<Move>, TableError> {
        let shape = layout.shape_of(goal);
        let first = shape.class * layout.positions();
        let (entries, mut position) = (&entries[first..], index - first);
        let (mut slots, mut stacks) = ([0; MAX_STACKS], [0u64; MAX_STACKS]);
        for (slot, &stack) in shape.stack_in_slot[..layout.stacks].iter().enumerate() {
            slots[usize::from(stack)] = slot;
            stacks[usize::from(stack)] = start
                .stack(stack.into())
                .iter()
                .fold(0, |discs, &disc| discs << 4 | u64::from(disc));
        }
        let mut columns = [0; MAX_STACKS * MAX_STACKS];
        for (column, &(from, to)) in columns.iter_mut().zip(&layout.links) {
            *column = slots[usize::from(from)] * MAX_STACKS + slots[usize::from(to)];
        }
        let columns = &columns[..layout.links.len()];
        let inexact = |position: usize| TableError::Inexact {
            entry: (first + position) as u64,
        };

        let mut moves = Vec::with_capacity(entries[position].into());
        for left in (0..entries[position]).rev() {
            let next =
                |column: usize| usize::from(self.0[position][column % (MAX_STACKS * MAX_STACKS)]);
            let closer = columns.iter().rev().fold(0u32, |links, &column| {
                links << 1 | u32::from(entries[next(column)] == left)
            });
            let link = closer.trailing_zeros() as usize;
            let &(from, to) = layout.links.get(link).ok_or_else(|| inexact(position))?;
            let (from, to) = (usize::from(from) % MAX_STACKS, usize::from(to) % MAX_STACKS);
            let disc = stacks[from] & 15;
            (stacks[from], stacks[to]) = (stacks[from] >> 4, stacks[to] << 4 | disc);
            moves.push(Move::new(disc as Disc, from, to));
            position = next(columns[link]);
        }
        if position == layout.goals[shape.class] * layout.orders() {
            Ok(moves)
        } else {
            Err(inexact(position))
        }
    }
}
