//! Unfolds a plan into moves.

use std::iter::FusedIterator;

use disc_core::{Disc, Move};

use super::task::{self, Task, Transfer, Way};
use crate::tower_moves::{RUN_DISCS, size_hint};
use crate::{Tower, TowerMoves};

/// The moves of a [`Plan`](crate::Plan), from either end. Memory is linear in the discs.
///
/// ```
/// use hanoi::{Plan, Rules};
///
/// let plan = Plan::tower(&Rules::hanoi(5)?, 10_000, 0, 4)?;
/// let mut moves = plan.moves();
/// moves.skip_moves(plan.length() / 2);
/// assert_eq!(moves.next().map(|step| step.disc()), Some(10_000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlanMoves {
    pub(super) run: Run,
    pub(super) agenda: Vec<Task>,
    pub(super) remaining: u128,
}

/// A small classic transfer under way, which is quicker to iterate than to unfold.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) moves: TowerMoves,
    above: Disc,
    pegs: [usize; 3],
}

impl Run {
    fn new(discs: usize, above: usize, pegs: [usize; 3]) -> Self {
        Self {
            moves: Tower::unchecked(discs, 0, 2).moves(),
            above: above as Disc,
            pegs,
        }
    }

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let step = self.moves.next()?;
        Some(Move::new(
            step.disc() + self.above,
            self.pegs[step.source()],
            self.pegs[step.destination()],
        ))
    }
}

impl PlanMoves {
    pub(super) fn new(tasks: &[Task], remaining: u128) -> Self {
        Self {
            run: Run::new(0, 0, [0; 3]),
            agenda: task::agenda(tasks),
            remaining,
        }
    }

    /// How many moves are left.
    pub fn remaining(&self) -> u128 {
        self.remaining
    }

    /// Drops up to `count` moves from the front, without making them.
    pub fn skip_moves(&mut self, count: u128) {
        let count = count.min(self.remaining);
        self.remaining -= count;
        let past_run = count.saturating_sub(self.run.moves.remaining());
        self.run.moves.skip_moves(count);
        task::discharge(&mut self.agenda, past_run, |_| {});
    }

    /// Keeps only the first `count` of the moves that are left.
    pub fn truncate(&mut self, count: u128) {
        self.remaining = self.remaining.min(count);
    }

    fn unfold_next(&mut self) -> Option<Move> {
        loop {
            match self.agenda.pop()? {
                Task::Step(step) => return Some(step),
                Task::Transfer(Transfer {
                    above,
                    discs: discs @ 1..=RUN_DISCS,
                    from,
                    to,
                    way: Way::Classic { spare },
                }) => {
                    self.run = Run::new(discs, above, [from, spare, to]);
                    return self.run.next();
                }
                Task::Transfer(transfer) => transfer.unfold(&mut self.agenda),
            }
        }
    }
}

impl Iterator for PlanMoves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.run.next().or_else(|| self.unfold_next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        size_hint(self.remaining)
    }

    fn nth(&mut self, skipped: usize) -> Option<Move> {
        self.skip_moves(skipped as u128);
        self.next()
    }

    fn last(mut self) -> Option<Move> {
        self.next_back()
    }
}

impl DoubleEndedIterator for PlanMoves {
    fn next_back(&mut self) -> Option<Move> {
        let mut probe = self.clone();
        self.remaining = self.remaining.checked_sub(1)?;
        probe.skip_moves(self.remaining);
        probe.next()
    }

    fn nth_back(&mut self, skipped: usize) -> Option<Move> {
        self.truncate(self.remaining.saturating_sub(skipped as u128));
        self.next_back()
    }
}

impl FusedIterator for PlanMoves {}
