//! Best-first search from both ends, guided by a potential (Sadhukhan's BAE*).
//!
//! A potential is a number for each position that no move lowers by more than 2: here, a
//! consistent bound on the moves left less one on the moves made. The forward end takes positions
//! in order of the level 2 × depth + potential, and the backward end of 2 × depth − potential.
//! Levels never fall along a move, so each position is first reached by a shortest way. The two
//! levels of a position on a solution add up to twice its length, so once the ends' current levels
//! add up to more, every such position has been expanded, and the ends have met.
//!
//! Children above the current level are not stored: their parent waits at their level and is
//! expanded again. Batches are cut and merged the same way for any number of threads.

use std::collections::BTreeMap;
use std::hash::Hash;

use disc_core::{Move, Position};

use super::visited::{SHARDS, Visited, shard_of};
use crate::budget::Budget;
use crate::{Limit, Progress};

pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

const PIECES_PER_BATCH: usize = 64;

/// With fewer new positions, it is quicker to record them on one thread.
const PARALLEL_FROM_NODES: usize = 2048;

pub(super) trait Graph: Sync {
    type Node: Copy + Send + Sync;
    type Key: Copy + Eq + Hash + Send + Sync;

    /// The start and the goal, each with its potential; `None` if the goal is out of reach.
    fn ends(&self) -> Option<[(Self::Node, i64); 2]>;

    fn key(&self, node: &Self::Node) -> Self::Key;

    /// Calls `visit` with the source, destination and new potential of each move from `node`, or
    /// for the backward end each undone move to it. Dead ends may be left out.
    fn moves(&self, node: &Self::Node, end: usize, visit: impl FnMut(usize, usize, i64));

    /// The node after one of those moves.
    fn child(&self, node: &Self::Node, from: usize, to: usize) -> Self::Node;

    fn position(&self, node: &Self::Node) -> Position;

    /// How many expansions take some tens of microseconds.
    fn piece_size(&self) -> usize;
}

#[derive(Clone, Copy)]
struct Entry<N> {
    node: N,
    depth: u32,
    expanded: bool,
}

pub(super) struct End<G: Graph> {
    pub(super) visited: Visited<G::Key>,
    /// By level. Each is a stack, so that a level is searched depth first.
    waiting: BTreeMap<i64, Vec<Entry<G::Node>>>,
    steps: u64,
}

/// A move that joins the two ends: its node on each, and that node's depth there.
pub(super) type Meeting<N> = [(N, u32); 2];

/// What expanding a piece of a batch gives.
struct Harvest<N> {
    children: Vec<Entry<N>>,
    postponed: Vec<(i64, Entry<N>)>,
    meetings: Vec<Meeting<N>>,
}

pub(super) struct Search<'a, G: Graph> {
    pub(super) graph: &'a G,
    pub(super) ends: [End<G>; 2],
    /// The best so far: one, or with `all_meetings` every one.
    pub(super) meetings: Vec<Meeting<G::Node>>,
    all_meetings: bool,
    /// Only solutions with fewer moves are of interest.
    below: u32,
    /// The least length that an unnoticed solution can have, as of the last whole batch.
    proved: u32,
}

impl<'a, G: Graph> Search<'a, G> {
    /// The start must differ from the goal.
    pub(super) fn new(graph: &'a G, below: u32, all_meetings: bool) -> Self {
        let mut ends = [(); 2].map(|()| End {
            visited: Visited::new(),
            waiting: BTreeMap::new(),
            steps: 0,
        });
        for (side, (node, potential)) in graph.ends().into_iter().flatten().enumerate() {
            ends[side].visited.insert(graph.key(&node), 0);
            ends[side].waiting.insert(
                level(side, 0, potential),
                vec![Entry {
                    node,
                    depth: 0,
                    expanded: false,
                }],
            );
        }
        Self {
            graph,
            ends,
            meetings: Vec::new(),
            all_meetings,
            below,
            proved: 0,
        }
    }

    pub(super) fn lower_bound(&self) -> u32 {
        self.proved.min(self.below)
    }

    /// Returns whether the search finished within about `most_steps` expansions.
    pub(super) fn run(&mut self, most_steps: u64, budget: &Budget<'_>) -> Result<bool, Limit> {
        let mut current = None;
        loop {
            let levels = self
                .ends
                .each_ref()
                .map(|end| end.waiting.keys().next().copied());
            let [Some(forward), Some(backward)] = levels else {
                self.proved = u32::MAX;
                return Ok(true);
            };
            self.proved = u32::try_from((forward + backward + 1) / 2).map_err(|_| Limit::Size)?;
            if self.proved >= self.below {
                return Ok(true);
            }
            if self.steps() >= most_steps {
                return Ok(false);
            }
            // Only a finished level raises the bound, so the end is chosen between levels.
            let (side, level) = current
                .filter(|&(side, level): &(usize, i64)| levels[side] == Some(level))
                .unwrap_or_else(|| {
                    if self.ends[FORWARD].steps <= self.ends[BACKWARD].steps {
                        (FORWARD, forward)
                    } else {
                        (BACKWARD, backward)
                    }
                });
            current = Some((side, level));
            self.expand_batch(side, level, budget)?;
        }
    }

    fn steps(&self) -> u64 {
        self.ends[FORWARD].steps + self.ends[BACKWARD].steps
    }

    fn expand_batch(&mut self, side: usize, level: i64, budget: &Budget<'_>) -> Result<(), Limit> {
        // Batches start small: where the bounds are exact, one dive finds the solution.
        let piece = self.graph.piece_size();
        let wanted = (1 + self.steps() / 16).min((piece * PIECES_PER_BATCH) as u64) as usize;
        let waiting = &self.ends[side].waiting[&level];
        let kept = waiting.len().saturating_sub(wanted);
        let progress = Progress::searching(self.steps(), self.lower_bound().into());
        let pieces: Vec<&[Entry<G::Node>]> = waiting[kept..].chunks(piece).collect();
        let harvests = budget.map_if(pieces.len() > 3, pieces, |entries| {
            budget
                .check(progress)
                .map(|()| self.expand(side, level, entries))
        });
        let harvests: Vec<Harvest<G::Node>> = harvests.into_iter().collect::<Result<_, _>>()?;
        let children = harvests.iter().map(|harvest| harvest.children.len()).sum();
        budget.fits(self.bytes_with(side, children))?;

        harvests
            .iter()
            .flat_map(|harvest| &harvest.meetings)
            .for_each(|&meeting| self.note(meeting));
        let end = &mut self.ends[side];
        let mut waiting = end.waiting.remove(&level).unwrap_or_default();
        end.steps += (waiting.len() - kept) as u64;
        waiting.truncate(kept);
        for &(level, entry) in harvests.iter().flat_map(|harvest| &harvest.postponed) {
            end.waiting.entry(level).or_default().push(entry);
        }
        let graph = self.graph;
        if children < PARALLEL_FROM_NODES {
            let children = harvests.iter().flat_map(|harvest| &harvest.children);
            waiting.extend(
                children.filter(|child| end.visited.insert(graph.key(&child.node), child.depth)),
            );
        } else {
            let mut routed = vec![Vec::new(); SHARDS];
            for child in harvests.iter().flat_map(|harvest| &harvest.children) {
                routed[shard_of(graph.key(&child.node))].push(*child);
            }
            let fresh = budget.map(
                end.visited.shards.iter_mut().zip(routed).collect(),
                |(shard, mut children)| {
                    children.retain(|child| shard.insert(graph.key(&child.node), child.depth));
                    children
                },
            );
            fresh
                .iter()
                .for_each(|children| waiting.extend_from_slice(children));
        }
        if !waiting.is_empty() {
            end.waiting.insert(level, waiting);
        }
        Ok(())
    }

    fn expand(&self, side: usize, current: i64, entries: &[Entry<G::Node>]) -> Harvest<G::Node> {
        let mut harvest = Harvest {
            children: Vec::with_capacity(2 * entries.len()),
            postponed: Vec::with_capacity(entries.len()),
            meetings: Vec::new(),
        };
        let opposite = &self.ends[1 - side].visited;
        for entry in entries {
            let depth = entry.depth + 1;
            let mut next_level = i64::MAX;
            self.graph.moves(&entry.node, side, |from, to, potential| {
                let level = level(side, depth, potential);
                next_level = next_level.min(if level > current { level } else { i64::MAX });
                if entry.expanded && level != current {
                    return;
                }
                let node = self.graph.child(&entry.node, from, to);
                if level == current {
                    harvest.children.push(Entry {
                        node,
                        depth,
                        expanded: false,
                    });
                }
                if !entry.expanded
                    && let Some(rest) = opposite.depth(self.graph.key(&node))
                    && depth.saturating_add(rest) < self.below
                {
                    let mut meeting = [(entry.node, entry.depth), (node, rest)];
                    meeting.rotate_left(side);
                    harvest.meetings.push(meeting);
                }
            });
            if next_level != i64::MAX {
                harvest.postponed.push((
                    next_level,
                    Entry {
                        expanded: true,
                        ..*entry
                    },
                ));
            }
        }
        harvest
    }

    fn note(&mut self, meeting: Meeting<G::Node>) {
        let length = meeting[FORWARD].1 + 1 + meeting[BACKWARD].1;
        if self.all_meetings {
            self.meetings.push(meeting);
        } else if length < self.below {
            self.below = length;
            self.meetings = vec![meeting];
        }
    }

    /// The bytes held once one end has `more` positions.
    pub(super) fn bytes_with(&self, side: usize, more: usize) -> u64 {
        let lists = self.ends.iter().flat_map(|end| end.waiting.values());
        // A list that grows may be copied; room that was never written to costs nothing.
        let (entries, longest) = lists.fold((0, 0), |(sum, longest), list| {
            (sum + list.len(), list.len().max(longest))
        });
        let entries = entries + longest + 4 * more + 2 * self.meetings.capacity();
        let visited =
            self.ends[side].visited.bytes_with(more) + self.ends[1 - side].visited.bytes_with(0);
        visited + (entries * size_of::<Entry<G::Node>>()) as u64
    }
}

#[inline]
fn level(side: usize, depth: u32, potential: i64) -> i64 {
    2 * i64::from(depth)
        + if side == FORWARD {
            potential
        } else {
            -potential
        }
}

/// The move between two positions that one move joins.
pub(super) fn move_between(before: &Position, after: &Position) -> Move {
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
