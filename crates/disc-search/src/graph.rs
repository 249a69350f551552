//! What the search needs to know of a puzzle.

use std::hash::Hash;

use disc_core::Position;

/// The two ends of a search, as indices: from the start, and from the goal.
pub(crate) const FORWARD: usize = 0;
pub(crate) const BACKWARD: usize = 1;

/// The bound where there is no way at all.
pub(crate) const ENDLESS: u32 = u32::MAX;

pub(crate) trait Graph: Sync {
    type Node: Copy + Send + Sync;
    type Key: Copy + Eq + Hash + Send + Sync;

    /// The start and the goal, each with its potential; `None` if the goal is out of reach.
    fn ends(&self) -> Option<[(Self::Node, i64); 2]>;

    fn key(&self, node: &Self::Node) -> Self::Key;

    /// Offers `wanted` the potential after each move from `node`, or for the backward end before
    /// each move to it, and gives `visit` the nodes that it accepts. Dead ends may be left out.
    fn moves(
        &self,
        node: &Self::Node,
        end: usize,
        wanted: impl FnMut(i64) -> bool,
        visit: impl FnMut(Self::Node, i64),
    );

    /// A bound on the moves between a node and the end opposite `end`, or `ENDLESS`. Effort past
    /// `enough` is wasted.
    fn bound(&self, node: &Self::Node, end: usize, enough: u32) -> u32;

    fn position(&self, node: &Self::Node) -> Position;

    /// How many expansions take about a tenth of a millisecond.
    fn piece_size(&self) -> usize;
}

#[inline]
pub(crate) fn level(end: usize, depth: u32, potential: i64) -> i64 {
    2 * i64::from(depth)
        + if end == FORWARD {
            potential
        } else {
            -potential
        }
}
