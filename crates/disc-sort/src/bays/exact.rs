//! Looks for a plan of exactly the length that is not yet ruled out.
//!
//! It goes round the depths, and takes the most promising position of each (cyclic best-first
//! search). Several positions are worked on at a time, each by itself, and the results are merged in
//! order, so the plan does not depend on the number of threads.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use disc_budget::{Budget, Limit, Progress};

use super::bay::{Bay, Rank, Shift, Shortcut};
use super::node::{Node, Outcome};
use super::relaxed::{Relaxed, Sketch};
use crate::rows::Rows;

/// So many positions are first taken depth first, which is enough for an easy bay.
const FIRST_DIVE: u64 = 30;

/// Batches grow with the effort so far, so that an easy bay wastes none.
const EFFORT_PER_BATCH_ITEM: u64 = 20_000;
const LARGEST_BATCH: u64 = 256;

pub(super) struct Exact<'a, const WORDS: usize> {
    bay: &'a Bay,
    /// By the moves that are left, the positions in order of their promise and then their age.
    open: Vec<BTreeMap<(i32, u64), Node>>,
    /// The positions that have come up, each with the most moves that it had left.
    seen: Rows<Rank, u32>,
    idle: Mutex<Vec<Box<Relaxed<'a, WORDS>>>>,
    made: u64,
    /// The positions taken at this length, and where the round has come to.
    taken: u64,
    cursor: usize,
    /// The start's plan with a buffer, once one is known.
    sketch: Arc<Sketch>,
    pub(super) positions: u64,
    pub(super) effort: u64,
}

impl<'a, const WORDS: usize> Exact<'a, WORDS> {
    pub(super) fn new(bay: &'a Bay) -> Self {
        let seen = Rows::new(bay.containers + bay.rooms.len());
        Self {
            bay,
            open: Vec::new(),
            seen,
            idle: Mutex::default(),
            made: 0,
            taken: 0,
            cursor: 0,
            sketch: Arc::new(Sketch::blank(bay)),
            positions: 0,
            effort: 0,
        }
    }

    /// No plan may be shorter than `length`.
    pub(super) fn begin(&mut self, row: &[Rank], length: u32) {
        self.seen.clear();
        self.open.resize_with(length as usize + 1, BTreeMap::new);
        self.taken = 0;
        self.add(Node::start(row, length, Arc::clone(&self.sketch)));
    }

    /// Whether it is proved that no plan has this length.
    pub(super) fn is_exhausted(&self) -> bool {
        self.open.iter().all(BTreeMap::is_empty)
    }

    fn add(&mut self, node: Node) {
        self.made += 1;
        self.open[node.left as usize].insert((node.promise, self.made), node);
    }

    /// With its row, its trail, its place in a tree, and a sketch of its own.
    fn open_bytes(&self) -> u64 {
        let each = 2 * size_of::<Node>() + 256 + 3 * (self.bay.containers + self.bay.rooms.len());
        (self.open.iter().map(BTreeMap::len).sum::<usize>() * each) as u64
    }

    /// With `is_cramped` it goes depth first, which keeps few positions open.
    fn take(&mut self, is_cramped: bool) -> Option<Node> {
        let is_open = |&left: &usize| self.open.get(left).is_some_and(|nodes| !nodes.is_empty());
        self.taken += 1;
        self.cursor = if is_cramped || self.taken < FIRST_DIVE {
            (0..self.open.len()).find(is_open)
        } else {
            (0..self.cursor)
                .rev()
                .chain((0..self.open.len()).rev())
                .find(is_open)
        }?;
        self.open[self.cursor].pop_last().map(|(_, node)| node)
    }

    /// Works on the next few positions. Returns the shortest plan that it met, if that has fewer moves
    /// than `below`.
    pub(super) fn advance(
        &mut self,
        below: u32,
        budget: &Budget<'a>,
    ) -> Result<Option<Vec<Shift>>, Limit> {
        let is_cramped = self.open_bytes() > budget.memory_limit() / 8;
        let count = (1 + self.effort / EFFORT_PER_BATCH_ITEM)
            .min(1 + self.taken / 4)
            .min(LARGEST_BATCH);
        let batch: Vec<Node> = (0..count).map_while(|_| self.take(is_cramped)).collect();
        self.positions += batch.len() as u64;
        let outcomes = budget.map(batch, |node| {
            budget.check(Progress::counting(0))?;
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let taken = idle().pop();
            let mut relaxed = taken.unwrap_or_else(|| Relaxed::new(self.bay));
            relaxed.budget = Some(*budget);
            let outcome = node.work(&mut relaxed, below);
            idle().push(relaxed);
            Ok(outcome)
        });
        // What was cut short is lost, so the search cannot go on after an error.
        let outcomes = outcomes
            .into_iter()
            .collect::<Result<Vec<Outcome>, Limit>>()?;
        let (mut best, held) = (None, self.open_bytes());
        budget.grant(held)?;
        for Outcome {
            children,
            plan,
            start_sketch,
            effort,
        } in outcomes
        {
            self.effort += effort;
            best = best.into_iter().chain(plan).min_by_key(Vec::len);
            start_sketch
                .into_iter()
                .for_each(|sketch| self.sketch = sketch);
            for child in children {
                match self
                    .seen
                    .insert(&child.row, child.left, &budget.less(2 * held))
                {
                    Ok((number, false))
                        if self.seen.notes[number] >= child.left
                            && child.attempts == 0
                            && self.bay.takes(Shortcut::Repeats) =>
                    {
                        continue;
                    }
                    Ok((number, _)) => {
                        self.seen.notes[number] = child.left.max(self.seen.notes[number])
                    }
                    // Forgetting only costs time.
                    Err(_) => self.seen = Rows::new(child.row.len()),
                }
                self.add(child);
            }
        }
        Ok(best)
    }
}
