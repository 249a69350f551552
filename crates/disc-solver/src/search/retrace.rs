//! Reads solutions out of a search, by walking from its meetings back to both ends.

use std::collections::HashMap;

use disc_core::{Move, Position};
use rustc_hash::FxHashSet;

use super::engine::Search;
use super::graph::{BACKWARD, FORWARD, Graph};
use crate::budget::Budget;
use crate::{Limit, Progress, bfs};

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
    pub(super) fn solution(&self) -> Option<Vec<Move>> {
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

    /// Every position on a way through any meeting, with the moves that lead to it.
    pub(super) fn waypoints(&self, budget: &Budget<'_>) -> Result<HashMap<Position, u32>, Limit> {
        let mut found = HashMap::new();
        let length = self
            .meetings
            .first()
            .map_or(0, |meeting| meeting[FORWARD].1 + 1 + meeting[BACKWARD].1);
        let budget = budget.less(self.bytes_with(FORWARD, 0));
        for side in [FORWARD, BACKWARD] {
            let mut agenda: Vec<(G::Node, u32)> =
                self.meetings.iter().map(|meeting| meeting[side]).collect();
            let mut seen = FxHashSet::default();
            while let Some((node, depth)) = agenda.pop() {
                if seen.insert(self.graph.key(&node)) {
                    let position = self.graph.position(&node);
                    budget.fits(
                        found.len() as u64
                            * (bfs::bytes_to_keep(&position) + 3 * size_of::<G::Key>() as u64),
                    )?;
                    budget.check(Progress::searching(found.len() as u64, length.into()))?;
                    found.insert(
                        position,
                        if side == FORWARD {
                            depth
                        } else {
                            length - depth
                        },
                    );
                    agenda.extend(self.parents(side, (node, depth)));
                }
            }
        }
        Ok(found)
    }
}

/// The move between two positions that one move joins.
fn move_between(before: &Position, after: &Position) -> Move {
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
