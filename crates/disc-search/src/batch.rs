//! One step of a search: expands a batch of positions in parallel. Batches are cut and merged the
//! same way for any number of threads, so the search takes the same course.

use disc_budget::Budget;

use crate::IS_AUDITED;
use crate::engine::{Entry, Meeting, Search, list_bytes};
use crate::graph::{ENDLESS, Graph, level};
use crate::visited::{SHARDS, shard_of};
use disc_budget::{Limit, Progress};

const PIECES_PER_BATCH: usize = 128;

/// With fewer new positions, it is quicker to record them on one thread.
const PARALLEL_FROM_NODES: usize = if IS_AUDITED { 8 } else { 2048 };

type List<G> = Vec<Entry<<G as Graph>::Node>>;

/// What expanding one piece of a batch gives.
struct Harvest<G: Graph> {
    /// At the current level, in order of shard, and where each shard's share starts.
    children: List<G>,
    starts: [usize; SHARDS + 1],
    postponed: Vec<(i64, List<G>)>,
    shelved: List<G>,
    meetings: Vec<Meeting<G::Node>>,
}

impl<G: Graph> Search<'_, G> {
    pub(crate) fn expand_batch(&mut self, side: usize, budget: &Budget<'_>) -> Result<(), Limit> {
        let progress = Progress::searching(self.steps(), self.lower_bound().into());
        let (level, pieces) = self.take_pieces(side);
        let harvests = budget.map_if(pieces.len() > 3, pieces, |piece| {
            budget
                .check(progress)
                .map(|()| self.expand(side, level, &piece))
        });
        let harvests: Vec<Harvest<G>> = harvests.into_iter().collect::<Result<_, _>>()?;
        harvests
            .iter()
            .flat_map(|harvest| &harvest.meetings)
            .for_each(|&meeting| self.note(meeting));
        let children = harvests.iter().map(|harvest| harvest.children.len()).sum();
        budget.grant(self.bytes_with(side, children))?;

        let (graph, visited) = (self.graph, &mut self.ends[side].visited);
        let fresh = if children < PARALLEL_FROM_NODES {
            let children = harvests.iter().flat_map(|harvest| &harvest.children);
            vec![
                children
                    .filter(|child| visited.insert(graph.key(&child.node), child.depth))
                    .copied()
                    .collect(),
            ]
        } else {
            budget.map(
                visited.shards.iter_mut().enumerate().collect(),
                |(number, shard)| {
                    let shares = harvests.iter().map(|harvest| {
                        &harvest.children[harvest.starts[number]..harvest.starts[number + 1]]
                    });
                    let mut children: List<G> = shares.collect::<Vec<_>>().concat();
                    children.retain(|child| shard.insert(graph.key(&child.node), child.depth));
                    children
                },
            )
        };
        for harvest in harvests {
            harvest
                .postponed
                .into_iter()
                .for_each(|(level, entries)| self.file(side, level, entries, false));
            self.file(side, level, harvest.shelved, true);
        }
        fresh
            .into_iter()
            .for_each(|children| self.file(side, level, children, false));
        Ok(())
    }

    /// Takes a batch off the lowest level. Batches start small: where the bounds are exact, one
    /// dive finds the solution.
    fn take_pieces(&mut self, side: usize) -> (i64, Vec<Vec<List<G>>>) {
        let piece_size = self.graph.piece_size();
        let mut wanted =
            (1 + self.steps() / 16).min((piece_size * PIECES_PER_BATCH) as u64) as usize;
        let end = &mut self.ends[side];
        let (level, mut lists) = end.waiting.pop_first().expect("the end has a level");
        let (mut pieces, mut room) = (Vec::new(), 0);
        while wanted > 0
            && let Some(mut list) = lists.pop()
        {
            self.listed_bytes -= list_bytes(&list);
            if list.len() > wanted.min(2 * piece_size) {
                let top = list.split_off(list.len() - wanted.min(piece_size));
                list.shrink_to_fit();
                self.listed_bytes += list_bytes(&list);
                lists.push(std::mem::replace(&mut list, top));
            }
            if room == 0 {
                pieces.push(Vec::new());
                room = piece_size;
            }
            (wanted, room) = (wanted - list.len(), room.saturating_sub(list.len()));
            end.steps += list.len() as u64;
            pieces.last_mut().expect("one was just begun").push(list);
        }
        if !lists.is_empty() {
            end.waiting.insert(level, lists);
        }
        (level, pieces)
    }

    fn expand(&self, side: usize, current: i64, piece: &[List<G>]) -> Harvest<G> {
        let size: usize = piece.iter().map(Vec::len).sum();
        let (mut children, mut shelved) = (Vec::with_capacity(3 * size), Vec::new());
        let mut postponed: Vec<(i64, List<G>)> = Vec::new();
        let mut probes = Vec::with_capacity(16 * size);
        for entry in piece.iter().flatten() {
            if !entry.expanded {
                let enough = self.horizon.saturating_sub(entry.depth);
                let bound = self.graph.bound(&entry.node, side, enough);
                if bound >= enough {
                    shelved.extend((bound != ENDLESS).then_some(*entry));
                    continue;
                }
            }
            let depth = entry.depth + 1;
            let mut next_level = i64::MAX;
            let wanted = |potential: i64| {
                let level = level(side, depth, potential);
                next_level = next_level.min(if level > current { level } else { i64::MAX });
                !entry.expanded | (level == current)
            };
            self.graph
                .moves(&entry.node, side, wanted, |node, potential| {
                    if level(side, depth, potential) == current {
                        children.push(Entry {
                            node,
                            depth,
                            expanded: false,
                        });
                    }
                    if !entry.expanded {
                        probes.push((entry, node));
                    }
                });
            let parent = Entry {
                expanded: true,
                ..*entry
            };
            match postponed.iter_mut().find(|(level, _)| *level == next_level) {
                Some((_, parents)) => parents.push(parent),
                None if next_level != i64::MAX => postponed.push((next_level, vec![parent])),
                None => {}
            }
        }
        // In a loop of their own, the look-ups' cache misses overlap.
        let opposite = &self.ends[1 - side].visited;
        let meetings = probes.into_iter().filter_map(|(entry, node)| {
            let rest = opposite
                .depth(self.graph.key(&node))
                .filter(|&rest| rest.saturating_add(entry.depth + 1) < self.below)?;
            let mut meeting = [(entry.node, entry.depth), (node, rest)];
            meeting.rotate_left(side);
            Some(meeting)
        });
        let (children, starts) = self.sort_by_shard(&children);
        Harvest {
            children,
            starts,
            postponed,
            shelved,
            meetings: meetings.collect(),
        }
    }

    fn sort_by_shard(&self, entries: &List<G>) -> (List<G>, [usize; SHARDS + 1]) {
        let shard = |entry: &Entry<G::Node>| shard_of(self.graph.key(&entry.node));
        let mut starts = [0; SHARDS + 1];
        entries.iter().for_each(|entry| starts[shard(entry)] += 1);
        (1..=SHARDS).for_each(|shard| starts[shard] += starts[shard - 1]);
        let mut sorted = entries.clone();
        for entry in entries {
            let start = &mut starts[shard(entry)];
            *start -= 1;
            sorted[*start] = *entry;
        }
        (sorted, starts)
    }
}
