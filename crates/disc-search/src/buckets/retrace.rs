//! Reads solutions out of a search, by walking from its meetings back to both ends.

use std::collections::BTreeMap;

use disc_budget::Budget;
use disc_core::Position;

use super::Search;
use super::edges::shuffle;
use super::layout::Layout;
use super::order::Order;
use super::sieve::Sieve;
use crate::graph::{BACKWARD, FORWARD};
use crate::patterns::Patterns;
use disc_budget::{Limit, Progress};
use disc_graph::PositionSet;

impl<O: Order> Search<'_, O> {
    /// The positions at one depth of an end from which a move leads to any of the given ones.
    fn parents(
        &self,
        side: usize,
        depth: u32,
        patterns: Patterns,
        orders: &[O],
    ) -> Vec<(Patterns, Vec<O>)> {
        let Some(layer) = self.ends[side].layers.get(depth as usize) else {
            return Vec::new();
        };
        let (abstraction, mut sieve) = (&self.pdb.abstraction, Sieve::new());
        let view = abstraction.view(patterns);
        let mut parents = Vec::new();
        abstraction.steps(&view, 1 - side, |step| {
            if let Some(number) = layer.find(step.patterns) {
                sieve.list.clear();
                shuffle(&view, step).apply(orders, &mut sieve.list);
                sieve.intersect(layer.orders(number));
                parents
                    .extend((!sieve.list.is_empty()).then(|| (step.patterns, sieve.list.clone())));
            }
        });
        parents
    }

    /// The positions of the solution through the first meeting.
    pub(crate) fn solution(&self) -> Option<Vec<Position>> {
        let meeting = self.meetings.first()?;
        let mut way = vec![(meeting.patterns, meeting.orders[0])];
        for side in [FORWARD, BACKWARD] {
            way.reverse();
            for depth in (0..meeting.depths[side]).rev() {
                let (patterns, order) = way[way.len() - 1];
                let (patterns, orders) = &self.parents(side, depth, patterns, &[order])[0];
                way.push((*patterns, orders[0]));
            }
        }
        let position =
            |(patterns, order)| Layout::new(&self.pdb.abstraction, patterns).position(order);
        Some(way.into_iter().map(position).collect())
    }

    /// Adds every position on a solution of up to `longest` moves, once all meetings are known.
    ///
    /// One end or the other has each such position. Its shortest way to the opposite end stays with
    /// that end as far as a meeting, or all the way.
    pub(crate) fn waypoints(
        &self,
        longest: u32,
        found: &mut PositionSet,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let abstraction = &self.pdb.abstraction;
        let budget = budget.less(self.pdb.bytes());
        for side in [FORWARD, BACKWARD] {
            // By the moves to the opposite end, and the pattern.
            let mut agenda: BTreeMap<(u32, Patterns), Vec<O>> = BTreeMap::new();
            agenda.insert((0, abstraction.ends[1 - side]), vec![O::sorted()]);
            for meeting in &self.meetings {
                let key = (meeting.depths[1 - side], meeting.patterns);
                agenda.entry(key).or_default().extend(&meeting.orders);
            }
            while let Some(((rest, patterns), mut orders)) = agenda.pop_first() {
                orders.sort_unstable();
                orders.dedup();
                let listed = (32 * size_of::<O>() * found.len()) as u64;
                let budget = budget.less(self.bytes + listed);
                let layout = Layout::new(abstraction, patterns);
                for &order in &orders {
                    budget.check(Progress::counting(found.len() as u64))?;
                    found.insert(&layout.position(order), &budget)?;
                }
                let entry = abstraction.entry_of(patterns);
                let nearest = self.pdb.distances(side)(entry).0.saturating_sub(1);
                for depth in nearest..longest - rest {
                    for (patterns, orders) in self.parents(side, depth, patterns, &orders) {
                        agenda
                            .entry((rest + 1, patterns))
                            .or_default()
                            .extend(orders);
                    }
                }
            }
        }
        Ok(())
    }
}
