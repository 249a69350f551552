//! Keeps one end of a search to the blocks that are near the other.
//!
//! Without the inner discs a block is one position of a far smaller puzzle, whose distances are lower
//! bounds. A search of that puzzle, outwards from the other end's layer, finds the blocks in reach.

use disc_budget::{Budget, Limit, Progress};

use crate::frontier::Frontier;
use crate::geometry::{BlockId, Code};

/// To enter a block in the smaller puzzle takes about as long as to move this many words.
const WORDS_PER_SOURCE: u64 = 4;

/// How many moves of outer discs a fence leaves to the other end.
#[derive(Clone, Copy)]
pub(crate) enum Radius {
    /// All that a solution can still make, so that none is lost.
    Exactly(u64),
    /// This many moves more than the nearest block needs. That may lose the shortest solutions, or all.
    Slack(u64),
}

pub(crate) struct Fence<'a> {
    inside: Frontier<'a>,
    /// The words that were moved to build it.
    pub(crate) cost: u64,
}

impl<'a> Fence<'a> {
    /// `others` and `own` are the blocks of the two layers, in the smaller puzzle. `None` if the fence
    /// would cost more than `allowance`, or more memory than there is.
    pub(crate) fn new(
        others: Frontier<'a>,
        own: impl FnOnce() -> Frontier<'a>,
        radius: Radius,
        allowance: u64,
        progress: Progress,
        budget: &Budget<'_>,
    ) -> Result<Option<Self>, Limit> {
        let (mut cost, mut inside) = (others.reached() * WORDS_PER_SOURCE, others);
        // With slack, the count starts when the search touches the own layer.
        let (mut left, mut own) = match radius {
            Radius::Exactly(moves) => (moves, None),
            Radius::Slack(moves) => (moves, Some(own())),
        };
        let budget = &budget.less(own.as_ref().map_or(0, Frontier::bytes));
        while left > 0 && inside.width() > 0 {
            own = own.filter(|own| inside.common(own, budget).is_empty());
            cost += inside.width() as u64;
            if cost > allowance {
                return Ok(None);
            }
            match inside.step(progress, budget) {
                Err(Limit::Memory) => return Ok(None),
                stepped => stepped?,
            }
            left -= u64::from(own.is_none());
        }
        Ok(Some(Self { inside, cost }))
    }

    #[inline]
    pub(crate) fn admits(&self, block: BlockId) -> bool {
        self.inside.has_reached(Code::from(block))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.inside.bytes()
    }
}
