//! Best-first search from both ends, guided by a potential (the BAE* algorithm).
//!
//! A potential is a number for each position that no move lowers by more than 2: here, a
//! consistent bound on the moves left less one on the moves made. The forward end takes positions
//! in order of the level 2 × depth + potential, and the backward end of 2 × depth − potential.
//! Levels never fall along a move, and the two levels of a position on a shortest solution add up
//! to twice its length. So once the ends' current levels add up to more, every such position has
//! been expanded by one end or the other, and the ends have met.
//!
//! A second bound shelves positions that are on no solution shorter than the horizon. When there
//! proves to be none, the horizon moves out, and they come back.

use std::collections::BTreeMap;

use disc_budget::Budget;

use crate::graph::{BACKWARD, FORWARD, Graph, level};
use crate::visited::Visited;
use disc_budget::Limit;

#[derive(Clone, Copy)]
pub(crate) struct Entry<N> {
    pub(crate) node: N,
    pub(crate) depth: u32,
    /// Children above the current level are not stored. Their parent waits at their level instead,
    /// and is expanded again.
    pub(crate) expanded: bool,
}

/// By level, a stack of small lists, so that a level is searched depth first.
pub(crate) type Levels<N> = BTreeMap<i64, Vec<Vec<Entry<N>>>>;

pub(crate) struct End<G: Graph> {
    pub(crate) visited: Visited<G::Key>,
    pub(crate) waiting: Levels<G::Node>,
    pub(crate) shelved: Levels<G::Node>,
    pub(crate) steps: u64,
}

/// A move that joins the two ends: its node on each, and that node's depth there.
pub(crate) type Meeting<N> = [(N, u32); 2];

pub(crate) struct Search<'a, G: Graph> {
    pub(crate) graph: &'a G,
    pub(crate) ends: [End<G>; 2],
    /// The best so far: one, or with `all_meetings` every one.
    pub(crate) meetings: Vec<Meeting<G::Node>>,
    all_meetings: bool,
    /// Only solutions with fewer moves are of interest.
    pub(crate) below: u32,
    pub(crate) horizon: u32,
    /// No unnoticed solution is shorter.
    proved: u32,
    /// Held by the lists of both ends.
    pub(crate) listed_bytes: u64,
}

impl<'a, G: Graph> Search<'a, G> {
    /// The start must differ from the goal.
    pub(crate) fn new(graph: &'a G, below: u32, all_meetings: bool) -> Self {
        let ends = [(); 2].map(|()| End {
            visited: Visited::new(),
            waiting: Levels::new(),
            shelved: Levels::new(),
            steps: 0,
        });
        let horizon = if all_meetings { below } else { 0 };
        let mut search = Self {
            graph,
            ends,
            meetings: Vec::new(),
            all_meetings,
            below,
            horizon,
            proved: 0,
            listed_bytes: 0,
        };
        for (side, (node, potential)) in graph.ends().into_iter().flatten().enumerate() {
            search.ends[side].visited.insert(graph.key(&node), 0);
            search.file(
                side,
                level(side, 0, potential),
                vec![Entry {
                    node,
                    depth: 0,
                    expanded: false,
                }],
                false,
            );
        }
        search
    }

    pub(crate) fn lower_bound(&self) -> u32 {
        self.proved.min(self.below)
    }

    pub(crate) fn steps(&self) -> u64 {
        self.ends[FORWARD].steps + self.ends[BACKWARD].steps
    }

    /// Returns whether the search finished within about `most_steps` expansions.
    pub(crate) fn run(&mut self, most_steps: u64, budget: &Budget<'_>) -> Result<bool, Limit> {
        let mut current = None;
        loop {
            if self
                .ends
                .iter()
                .any(|end| end.waiting.is_empty() && end.shelved.is_empty())
            {
                self.proved = u32::MAX;
                return Ok(true);
            }
            let levels = self
                .ends
                .each_ref()
                .map(|end| end.waiting.keys().next().copied());
            let by_levels = match levels {
                [Some(forward), Some(backward)] => {
                    u32::try_from((forward + backward + 1) / 2).map_err(|_| Limit::Size)?
                }
                _ => u32::MAX,
            };
            let any_shelved = self.ends.iter().any(|end| !end.shelved.is_empty());
            self.proved = self.proved.max(if any_shelved {
                by_levels.min(self.horizon)
            } else {
                by_levels
            });
            if self.proved >= self.below {
                return Ok(true);
            }
            if self.proved >= self.horizon {
                self.widen();
                current = None;
                continue;
            }
            if self.steps() >= most_steps {
                return Ok(false);
            }
            // Only a finished level raises the bound, so the end is chosen between levels.
            let side = match current {
                Some((side, level)) if levels[side] == level => side,
                _ => self.cheaper_end(),
            };
            current = Some((side, levels[side]));
            self.expand_batch(side, budget)?;
        }
    }

    /// The end with less waiting at its lowest level.
    fn cheaper_end(&self) -> usize {
        let waiting = |side: usize| {
            self.ends[side]
                .waiting
                .values()
                .take(1)
                .flatten()
                .map(Vec::len)
                .sum::<usize>()
        };
        if waiting(FORWARD) <= waiting(BACKWARD) {
            FORWARD
        } else {
            BACKWARD
        }
    }

    fn widen(&mut self) {
        self.horizon = self.proved + 1;
        for end in &mut self.ends {
            for (level, lists) in std::mem::take(&mut end.shelved) {
                end.waiting.entry(level).or_default().extend(lists);
            }
        }
    }

    pub(crate) fn note(&mut self, meeting: Meeting<G::Node>) {
        let length = meeting[FORWARD].1 + 1 + meeting[BACKWARD].1;
        if self.all_meetings {
            self.meetings.push(meeting);
        } else if length < self.below {
            (self.below, self.horizon) = (length, self.horizon.min(length));
            self.meetings = vec![meeting];
        }
    }

    /// Puts a list at a level, to wait or on the shelf.
    pub(crate) fn file(
        &mut self,
        side: usize,
        level: i64,
        mut entries: Vec<Entry<G::Node>>,
        shelve: bool,
    ) {
        if !entries.is_empty() {
            entries.shrink_to_fit();
            self.listed_bytes += list_bytes(&entries);
            let end = &mut self.ends[side];
            let levels = if shelve {
                &mut end.shelved
            } else {
                &mut end.waiting
            };
            levels.entry(level).or_default().push(entries);
        }
    }

    /// The bytes held once one end has `more` positions.
    pub(crate) fn bytes_with(&self, side: usize, more: usize) -> u64 {
        let in_flight = 3 * more * size_of::<Entry<G::Node>>()
            + 2 * self.meetings.capacity() * size_of::<Meeting<G::Node>>();
        self.ends[side].visited.bytes_with(more)
            + self.ends[1 - side].visited.bytes_with(0)
            + self.listed_bytes
            + in_flight as u64
    }
}

/// With an allowance for the gaps that the allocator leaves.
pub(crate) fn list_bytes<N>(entries: &[Entry<N>]) -> u64 {
    (64 + size_of_val(entries) * 9 / 8) as u64
}
