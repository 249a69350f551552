//! Reads solutions out of a search, by walking from its meetings back to both ends.

use std::collections::BTreeMap;

use disc_budget::Budget;
use disc_core::{Move, Position};
use rustc_hash::FxHashSet;

use crate::engine::Search;
use crate::graph::{BACKWARD, FORWARD, Graph};
use disc_budget::{Limit, Progress};
use disc_graph::PositionSet;

impl<G: Graph> Search<'_, G> {
    /// The neighbours of a node that are one move nearer to its end.
    fn parents(&self, side: usize, (node, depth): (G::Node, u32)) -> Vec<(G::Node, u32)> {
        let mut parents = Vec::new();
        if let Some(nearer) = depth.checked_sub(1) {
            self.graph.moves(
                &node,
                1 - side,
                |_| true,
                |parent, _| {
                    if self.ends[side].visited.depth(self.graph.key(&parent)) == Some(nearer) {
                        parents.push((parent, nearer));
                    }
                },
            );
        }
        parents
    }

    /// The solution through the best meeting.
    pub(crate) fn solution(&self) -> Option<Vec<Move>> {
        let meeting = self.meetings.first()?;
        let outwards = |side: usize| {
            std::iter::successors(Some(meeting[side]), move |&here| {
                self.parents(side, here).first().copied()
            })
        };
        let mut first_half: Vec<(G::Node, u32)> = outwards(FORWARD).collect();
        first_half.reverse();
        let mut positions = first_half
            .into_iter()
            .chain(outwards(BACKWARD))
            .map(|(node, _)| self.graph.position(&node));
        let mut before = positions.next()?;
        let moves =
            positions.map(|after| move_between(&std::mem::replace(&mut before, after), &before));
        Some(moves.collect())
    }

    /// Adds every position on a short enough way through any meeting.
    ///
    /// One end or the other has expanded each such position, so its shortest way to the opposite
    /// end passes a meeting.
    pub(crate) fn waypoints(
        &self,
        found: &mut PositionSet,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let budget = budget.less(self.bytes_with(FORWARD, 0));
        for side in [FORWARD, BACKWARD] {
            // By the moves to the opposite end.
            let mut agenda: BTreeMap<u32, Vec<G::Node>> = BTreeMap::new();
            for meeting in &self.meetings {
                agenda
                    .entry(meeting[1 - side].1 + 1)
                    .or_default()
                    .push(meeting[side].0);
            }
            let mut seen = FxHashSet::default();
            while let Some((rest, mut nodes)) = agenda.pop_first() {
                nodes.retain(|node| seen.insert(self.graph.key(node)));
                for node in nodes {
                    budget.check(Progress::counting(found.len() as u64))?;
                    let listed = (8 * size_of::<G::Node>() * found.len()) as u64;
                    found.insert(&self.graph.position(&node), &budget.less(listed))?;
                    self.graph.moves(
                        &node,
                        1 - side,
                        |_| true,
                        |nearer, _| {
                            let depth = self.ends[side].visited.depth(self.graph.key(&nearer));
                            if depth.is_some_and(|depth| depth + rest + 1 < self.below) {
                                agenda.entry(rest + 1).or_default().push(nearer);
                            }
                        },
                    );
                }
            }
        }
        Ok(())
    }
}

/// The move between two positions that one move joins.
pub(crate) fn move_between(before: &Position, after: &Position) -> Move {
    let changed = |grew: bool| {
        let differs =
            |(old, new): (&[_], &[_])| old.len() != new.len() && grew == (old.len() < new.len());
        before
            .stacks()
            .zip(after.stacks())
            .position(differs)
            .expect("the positions are neighbours")
    };
    let (from, to) = (changed(false), changed(true));
    Move::new(after.stack(to)[before.stack(to).len()], from, to)
}
