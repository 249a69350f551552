//! A puzzle with free rules as a graph, guided by its outline. A position is one machine word or
//! two: the row of `rows`, with as few bits a disc as will do.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use disc_core::{Position, Problem};

use super::engine::Graph;
use super::outline::{self, DEAD_END, Guide, MAX_STACKS, Outline, Outlines};
use super::rows;

pub(super) trait Word:
    Copy
    + Eq
    + Hash
    + Send
    + Sync
    + From<u8>
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Word for u64 {}
impl Word for u128 {}

fn bits_per_disc(problem: &Problem) -> u32 {
    usize::BITS - problem.start().disc_count().leading_zeros()
}

/// The last stack's closing 0 needs no room.
pub(super) fn fits<W: Word>(problem: &Problem) -> bool {
    (rows::length(problem) - 1) * bits_per_disc(problem) as usize <= 8 * size_of::<W>()
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Node<W: Word> {
    row: W,
    outlines: Outlines,
}

pub(super) struct Outlined<'a, W> {
    problem: &'a Problem,
    outline: &'a Outline,
    potentials: &'a [i8],
    bits: u32,
    word: PhantomData<W>,
}

impl<'a, W: Word> Outlined<'a, W> {
    pub(super) fn new(problem: &'a Problem, guide: &'a Guide) -> Self {
        Self {
            problem,
            outline: &guide.outline,
            potentials: &guide.potentials,
            bits: bits_per_disc(problem),
            word: PhantomData,
        }
    }

    #[inline]
    fn potential(&self, code: u64) -> Option<i64> {
        let potential = self.potentials[self.outline.entry(code)];
        (potential != DEAD_END).then_some(potential.into())
    }

    /// The bit at which each stack's closing 0 starts.
    #[inline]
    fn closers(&self, outlines: Outlines) -> [u32; MAX_STACKS] {
        let mut closers = [0; MAX_STACKS];
        let mut place = 0;
        for (stack, closer) in closers
            .iter_mut()
            .enumerate()
            .take(self.outline.stacks.len())
        {
            place += u32::from(self.outline.stack(outlines, stack).height);
            *closer = (place + stack as u32) * self.bits;
        }
        closers
    }

    #[inline]
    fn disc_at(&self, row: W, bit: u32) -> u8 {
        (row >> bit).into() as u8 & ((1 << self.bits) - 1)
    }
}

impl<W: Word> Graph for Outlined<'_, W> {
    type Node = Node<W>;
    type Key = W;

    fn ends(&self) -> Option<[(Node<W>, i64); 2]> {
        let end = |position: &Position| {
            let row = rows::encode(position)
                .rev()
                .fold(W::from(0), |row, disc| row << self.bits | W::from(disc));
            let outlines = self.outline.of(position);
            Some((
                Node { row, outlines },
                self.potential(self.outline.code(outlines))?,
            ))
        };
        Some([end(self.problem.start())?, end(self.problem.goal())?])
    }

    #[inline]
    fn key(&self, node: &Node<W>) -> W {
        node.row
    }

    #[inline]
    fn moves(&self, node: &Node<W>, end: usize, mut visit: impl FnMut(usize, usize, i64)) {
        let outline = self.outline;
        let (code, closers) = (outline.code(node.outlines), self.closers(node.outlines));
        for (from, destinations) in outline.destinations[end].iter().enumerate() {
            let source = outline.stack(node.outlines, from);
            if source.height == 0 {
                continue;
            }
            let disc = self.disc_at(node.row, closers[from] - self.bits);
            let lifted = outline.recode(code, from, source, source.popped);
            for &to in destinations {
                let target = outline.stack(node.outlines, to);
                if !target.is_full
                    && let Some(potential) =
                        self.potential(outline.recode(lifted, to, target, target.pushed(disc)))
                {
                    visit(from, to, potential);
                }
            }
        }
    }

    #[inline]
    fn child(&self, node: &Node<W>, from: usize, to: usize) -> Node<W> {
        let Node { row, outlines } = *node;
        let closers = self.closers(outlines);
        let (lift, drop) = (
            closers[from] - self.bits,
            closers[to] - if from < to { self.bits } else { 0 },
        );
        let disc = self.disc_at(row, lift);
        let (from_lift, from_drop) = (!W::from(0) << lift, !W::from(0) << drop);
        let lifted = row & !from_lift | row >> self.bits & from_lift;
        let (popped, pushed) = (
            self.outline.stack(outlines, from).popped,
            self.outline.stack(outlines, to).pushed(disc),
        );
        Node {
            row: lifted & !from_drop | W::from(disc) << drop | (lifted & from_drop) << self.bits,
            outlines: outline::with(outline::with(outlines, from, popped), to, pushed),
        }
    }

    fn position(&self, node: &Node<W>) -> Position {
        let places = 0..rows::length(self.problem) as u32 - 1;
        let row: Vec<u8> = places
            .map(|place| self.disc_at(node.row, place * self.bits))
            .collect();
        rows::decode(&row, self.outline.stacks.len())
    }

    fn piece_size(&self) -> usize {
        256
    }
}
