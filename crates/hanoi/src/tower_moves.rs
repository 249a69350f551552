//! The iterative generator.
//!
//! Between two moves of larger discs, the eight smallest move as one tower. There are only six
//! such runs, so most moves are read from a table that is computed at compile time.

use std::iter::FusedIterator;
use std::slice;

use disc_core::Move;

use crate::Tower;

pub(crate) const RUN_DISCS: usize = 8;
const RUN_MOVES: usize = (1 << RUN_DISCS) - 1;

/// By source and destination.
static RUNS: [[[Move; RUN_MOVES]; 3]; 3] = {
    let mut runs = [[[Move::new(0, 0, 0); RUN_MOVES]; 3]; 3];
    let mut cell = 0;
    while cell < 9 * RUN_MOVES {
        let (from, to, index) = (cell % 3, cell / 3 % 3, cell / 9);
        if from != to {
            let tower = Tower::unchecked(RUN_DISCS, from, to);
            runs[from][to][index] = tower.move_at(index as u128 + 1).unwrap();
        }
        cell += 1;
    }
    runs
};

/// The moves of a [`Tower`], from either end.
///
/// ```
/// let mut moves = hanoi::Tower::new(100)?.moves();
/// moves.skip_moves((1 << 99) - 1);
/// assert_eq!(moves.next(), Some(hanoi::Move::new(100, 0, 2)));
/// assert_eq!(moves.remaining(), (1 << 99) - 1);
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TowerMoves {
    tower: Tower,
    /// The next few moves. After them come moves `front + 1` to `back`.
    run: slice::Iter<'static, Move>,
    front: u128,
    back: u128,
}

impl TowerMoves {
    #[inline]
    pub(crate) fn new(tower: Tower) -> Self {
        Self {
            tower,
            run: [].iter(),
            front: 0,
            back: tower.length(),
        }
    }

    /// How many moves are left.
    #[inline]
    pub fn remaining(&self) -> u128 {
        self.back - self.front + self.run.len() as u128
    }

    /// Drops up to `count` moves from the front, at once.
    pub fn skip_moves(&mut self, count: u128) {
        self.put_run_back();
        self.front += count.min(self.remaining());
    }

    /// Keeps only the first `count` of the moves that are left.
    pub fn truncate(&mut self, count: u128) {
        self.put_run_back();
        self.back = self.front + count.min(self.remaining());
    }

    fn put_run_back(&mut self) {
        self.front -= std::mem::take(&mut self.run).len() as u128;
    }

    /// Gives the move after an empty run, and lines up the small discs' moves that follow it.
    #[inline]
    fn start_run(&mut self) -> Option<Move> {
        if self.front == self.back {
            return None;
        }
        self.front += 1;
        let step = self.tower.move_at(self.front);
        let (from, to) = self.tower.leg(RUN_DISCS as u32, self.front >> RUN_DISCS);
        let rest = &RUNS[from][to][self.front as usize & RUN_MOVES..];
        let length = (self.back - self.front).min(rest.len() as u128);
        self.run = rest[..length as usize].iter();
        self.front += length;
        step
    }
}

impl Iterator for TowerMoves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        match self.run.next() {
            Some(&step) => Some(step),
            None => self.start_run(),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        size_hint(self.remaining())
    }

    fn nth(&mut self, skipped: usize) -> Option<Move> {
        self.skip_moves(skipped as u128);
        self.next()
    }

    fn last(mut self) -> Option<Move> {
        self.next_back()
    }

    #[inline]
    fn fold<B, F: FnMut(B, Move) -> B>(mut self, mut total: B, mut add: F) -> B {
        loop {
            total = std::mem::take(&mut self.run).copied().fold(total, &mut add);
            match self.start_run() {
                Some(step) => total = add(total, step),
                None => return total,
            }
        }
    }
}

impl DoubleEndedIterator for TowerMoves {
    #[inline]
    fn next_back(&mut self) -> Option<Move> {
        if self.front == self.back {
            self.put_run_back();
        }
        if self.front == self.back {
            return None;
        }
        self.back -= 1;
        self.tower.move_at(self.back + 1)
    }

    fn nth_back(&mut self, skipped: usize) -> Option<Move> {
        self.truncate(self.remaining().saturating_sub(skipped as u128));
        self.next_back()
    }
}

impl FusedIterator for TowerMoves {}

pub(crate) fn size_hint(remaining: u128) -> (usize, Option<usize>) {
    let exact = usize::try_from(remaining).ok();
    (exact.unwrap_or(usize::MAX), exact)
}

impl Tower {
    /// The iterative generator. It allocates nothing, skips at once, and runs from both ends.
    #[inline]
    pub fn moves(self) -> TowerMoves {
        TowerMoves::new(self)
    }
}
