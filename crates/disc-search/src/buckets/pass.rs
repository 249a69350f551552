//! One end's walk through its layers, which makes buckets and joins them to the other end's.
//! Work is merged in the same order for any number of threads.

use disc_budget::Budget;

use super::edges::{Edge, by_target, gather, waves};
use super::layers::Layer;
use super::layout::Layout;
use super::order::Order;
use super::prune::Pruner;
use super::sieve::Sieve;
use super::survey::Survey;
use super::{Extent, Meeting, Pruning, Search};
use crate::IS_AUDITED;
use crate::patterns::Patterns;
use crate::pieces_per_wave;
use disc_budget::Limit;

const BUCKETS_PER_PIECE: usize = if IS_AUDITED { 4 } else { 256 };

/// Pruning makes the next length start anew, which a smaller layer does not repay.
const LARGE_LAYER: usize = if IS_AUDITED { 16 } else { 100_000 };

/// Pruning takes as long for a few positions as for many.
const LEAST_PRUNED: usize = if IS_AUDITED { 1 } else { 16 };

/// New buckets, each with the index at which its orders stop.
struct Shelf<O> {
    orders: Box<[O]>,
    stops: Vec<(Patterns, u32)>,
    has_pruned: bool,
}

impl<O: Order> Search<'_, O> {
    /// Grows an end to `extent`. Its older buckets are joined too if `joins_all`.
    pub(super) fn pass(
        &mut self,
        side: usize,
        extent: Extent,
        joins_all: bool,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let budget = &budget.less(self.pdb.bytes());
        let mut first_new = u32::MAX;
        for depth in 0..self.length {
            if self.is_done() || depth as usize == self.ends[side].layers.len() {
                break;
            }
            let first_joined = if joins_all { 0 } else { first_new };
            let (open, mut surveys, mut listed) =
                (&self.ends[side].layers[depth as usize].open, Vec::new(), 0);
            let most = (2 * size_of::<Edge>() * self.pdb.abstraction.most_steps()) as u64;
            for wave in open.chunks(
                BUCKETS_PER_PIECE * pieces_per_wave(most * BUCKETS_PER_PIECE as u64, budget),
            ) {
                budget.check(self.progress())?;
                budget.grant(self.bytes + listed + most * wave.len() as u64)?;
                let pieces = wave.chunks(BUCKETS_PER_PIECE).collect();
                for survey in budget.map(pieces, |piece| {
                    self.survey(side, depth, extent, piece, first_joined)
                }) {
                    // Sorting takes two more copies.
                    listed += 3 * survey.bytes();
                    surveys.push(survey);
                }
            }
            if surveys
                .iter()
                .any(|survey: &Survey| survey.most_loose > O::CELLS)
            {
                return Err(Limit::Size);
            }
            let budget = &budget.less(listed);
            budget.grant(self.bytes)?;
            let mut depths = [self.length - depth - 1; 2];
            depths[side] = depth;
            for source in [side, 1 - side] {
                let edges = by_target(surveys.iter().map(|survey| &survey.joins[source][..]));
                self.join(source, depths, &edges, budget)?;
            }
            let layers = &mut self.ends[side].layers;
            layers[depth as usize].open = surveys
                .iter()
                .flat_map(|survey| &survey.open)
                .copied()
                .collect();
            first_new = layers
                .get(depth as usize + 1)
                .map_or(0, |next| next.buckets.len() as u32);
            let edges = by_target(surveys.iter().map(|survey| &survey.growths[..]));
            self.grow(side, depth as usize, &edges, budget)?;
        }
        self.ends[side].extent = extent;
        Ok(())
    }

    /// Makes the buckets that edges lead to from one depth.
    fn grow(
        &mut self,
        side: usize,
        depth: usize,
        edges: &[Edge],
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        if edges.is_empty() || self.is_done() {
            return Ok(());
        }
        let layers = &mut self.ends[side].layers;
        layers.resize_with(layers.len().max(depth + 2), Layer::new);
        let layers = &self.ends[side].layers;
        let size = |edge: &Edge| layers[depth].size(edge.source);
        if self.pruning == Pruning::FromALargeLayerOn
            && edges.iter().map(size).sum::<usize>() >= LARGE_LAYER
        {
            self.pruning = Pruning::EveryOtherLayer;
        }
        let known = |edge: &Edge| self.known(side, depth, edge.patterns).map(<[O]>::len).sum();
        for (bytes, pieces) in waves(edges, &layers[depth], known, budget) {
            budget.grant(self.bytes + bytes)?;
            for shelf in budget.map(pieces, |piece| self.shelf(side, depth, piece, budget)) {
                let (shelf, end) = (shelf?, &mut self.ends[side]);
                end.positions += shelf.orders.len() as u64;
                self.steps += shelf.orders.len() as u64;
                self.has_pruned |= shelf.has_pruned;
                self.bytes += end.layers[depth + 1].shelve(shelf.orders, &shelf.stops);
            }
        }
        Ok(())
    }

    /// The buckets of a pattern that may already hold what a move from one depth leads to.
    fn known(&self, side: usize, depth: usize, patterns: Patterns) -> impl Iterator<Item = &[O]> {
        // Where every move can be undone, a position's neighbours are at most one move nearer.
        let nearest = if self.pdb.abstraction.is_reversible() {
            depth.saturating_sub(1)
        } else {
            0
        };
        self.ends[side].layers[nearest..=depth]
            .iter()
            .map(move |layer| layer.orders_of(patterns))
    }

    fn shelf(
        &self,
        side: usize,
        depth: usize,
        edges: &[Edge],
        budget: &Budget<'_>,
    ) -> Result<Shelf<O>, Limit> {
        budget.check(self.progress())?;
        let (layers, abstraction) = (&self.ends[side].layers, &self.pdb.abstraction);
        let prunes = self.pruning == Pruning::Always
            || self.pruning == Pruning::EveryOtherLayer && depth.is_multiple_of(2);
        let mut pruner = Pruner::new([self.problem.goal(), self.problem.start()][side]);
        let (mut sieve, mut orders, mut stops, mut has_pruned) =
            (Sieve::new(), Vec::new(), Vec::new(), false);
        for edges in edges.chunk_by(|one, other| one.target == other.target) {
            let (patterns, first) = (edges[0].patterns, orders.len());
            sieve.list.clear();
            self.known(side, depth, patterns)
                .for_each(|orders| sieve.list.extend_from_slice(orders));
            let known = sieve.list.len();
            gather(&layers[depth], edges, &mut sieve.list);
            sieve.add_new(known, &mut orders);
            if prunes && orders.len() >= first + LEAST_PRUNED {
                let (layout, left) = (
                    Layout::new(abstraction, patterns),
                    self.length - depth as u32 - 1,
                );
                let check = || budget.check(self.progress());
                let end = first + pruner.retain(&layout, &mut orders[first..], left, check)?;
                has_pruned |= end < orders.len();
                orders.truncate(end);
            }
            if orders.len() > first {
                stops.push((
                    patterns,
                    u32::try_from(orders.len()).map_err(|_| Limit::Memory)?,
                ));
            }
        }
        Ok(Shelf {
            orders: orders[..].into(),
            stops,
            has_pruned,
        })
    }

    /// Looks for meetings along edges from a layer of one end to a layer of the other.
    fn join(
        &mut self,
        side: usize,
        mut depths: [u32; 2],
        edges: &[Edge],
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        if edges.is_empty() || self.is_done() {
            return Ok(());
        }
        let [sources, targets] =
            [side, 1 - side].map(|side| &self.ends[side].layers[depths[side] as usize]);
        depths[side] += 1;
        let size = |edge: &Edge| targets.size(edge.target);
        for (bytes, pieces) in waves(edges, sources, size, budget) {
            budget.grant(self.bytes + bytes)?;
            let found = budget.map(pieces, |piece| {
                budget.check(self.progress())?;
                let (mut sieve, mut meetings) = (Sieve::new(), Vec::new());
                for edges in piece.chunk_by(|one, other| one.target == other.target) {
                    sieve.list.clear();
                    gather(sources, edges, &mut sieve.list);
                    sieve.intersect(targets.orders(edges[0].target));
                    if !sieve.list.is_empty() {
                        let (patterns, orders) = (edges[0].patterns, sieve.list.clone());
                        meetings.push(Meeting {
                            patterns,
                            orders,
                            depths,
                        });
                    }
                }
                Ok(meetings)
            });
            for meetings in found {
                for meeting in meetings? {
                    self.bytes +=
                        (2 * size_of::<Meeting<O>>() + size_of_val(&*meeting.orders)) as u64;
                    self.meetings.push(meeting);
                }
            }
            if self.is_done() {
                break;
            }
        }
        Ok(())
    }
}
