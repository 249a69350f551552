//! Makes boards and positions from bytes, so that seeded tests and a fuzzer draw the same kinds of case.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::{Board, Row};

/// A source of choices, one byte each. Once the bytes run out, every choice is 0.
#[derive(Debug)]
pub struct Dice(std::vec::IntoIter<u8>);

impl Dice {
    /// The choices that a fuzzer's input makes.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self(bytes.into().into_iter())
    }

    /// Random choices.
    pub fn seeded(seed: u64) -> Self {
        let mut bytes = [0; 1024];
        ChaCha8Rng::seed_from_u64(seed).fill_bytes(&mut bytes);
        Self::new(bytes)
    }

    /// A number below `bound`, which is from 1 to 256.
    pub fn below(&mut self, bound: usize) -> usize {
        if bound == 1 {
            return 0;
        }
        usize::from(self.0.next().unwrap_or(0)) % bound
    }

    /// One of some options.
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// Capacities from 1 to `highest`. Half of the time they are all equal.
    pub fn rooms(&mut self, stacks: usize, highest: usize) -> Vec<usize> {
        if self.below(2) == 0 {
            vec![2 + self.below(highest - 1); stacks]
        } else {
            (0..stacks).map(|_| 1 + self.below(highest)).collect()
        }
    }

    /// The board with a usual kind of links, or with any.
    pub fn links(&mut self, mut board: Board) -> Board {
        match self.below(8) {
            0..4 => board,
            kind @ 4..7 => board.with_each_kind_of_links()[kind - 3].clone(),
            _ => {
                let first = board.links[0];
                board
                    .links
                    .retain(|&link| link == first || self.below(3) > 0);
                board
            }
        }
    }

    /// As [`deal`](Self::deal), but equal discs come in runs of up to four.
    pub fn deal_runs(&mut self, board: &Board, discs: &[u8]) -> Row {
        self.deal_up_to(4, board, discs)
    }

    /// Puts the discs, in any order, on stacks that have room.
    pub fn deal(&mut self, board: &Board, discs: &[u8]) -> Row {
        self.deal_up_to(1, board, discs)
    }

    fn deal_up_to(&mut self, longest_run: usize, board: &Board, discs: &[u8]) -> Row {
        let mut discs = discs.to_vec();
        let mut stacks = vec![Vec::new(); board.rooms.len()];
        while !discs.is_empty() {
            let open: Vec<usize> = (0..stacks.len())
                .filter(|&stack| stacks[stack].len() < board.rooms[stack])
                .collect();
            let (disc, stack) = (self.pick(&discs), self.pick(&open));
            let gap = board.rooms[stack] - stacks[stack].len();
            for _ in 0..gap.min(1 + self.below(longest_run)) {
                if let Some(index) = discs.iter().position(|&other| other == disc) {
                    stacks[stack].push(discs.remove(index));
                }
            }
        }
        board.row(stacks)
    }
}
