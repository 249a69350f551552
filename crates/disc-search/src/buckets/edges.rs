//! Moves that take all of a bucket to one pattern, and their division among threads.

use disc_budget::Budget;

use super::layers::Layer;
use super::order::{NO_RANK, Order, Shuffle};
use super::sieve::OVERHEAD;
use crate::IS_AUDITED;
use crate::patterns::{Patterns, Step, View};

const ORDERS_PER_PIECE: u64 = if IS_AUDITED { 128 } else { 1 << 16 };

/// What it costs to begin on an edge, in orders.
const EDGE_COST: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// For a new bucket its entry in the database, and for a join its number.
    pub(super) target: u32,
    pub(super) source: u32,
    /// The target's.
    pub(super) patterns: Patterns,
    pub(super) shuffle: Shuffle,
}

/// The rank that a disc has among the loose ones, or would have.
#[inline]
fn rank(view: &View<'_>, disc: u8) -> u8 {
    (!view.kept & ((1 << disc) - 1)).count_ones() as u8
}

#[inline]
pub(super) fn shuffle(view: &View<'_>, step: Step) -> Shuffle {
    let (from, to, landed) = (usize::from(step.from), usize::from(step.to), step.landed);
    let (top, above) = (view.loose_through(from), view.loose_through(to));
    match (view.stacks[from].top, landed) {
        (0, 0) => Shuffle::Carry {
            from: top - 1,
            to: above - u8::from(from < to),
            unless: view.stacks[to].awaited().map(|disc| {
                if view.kept >> disc & 1 == 0 {
                    rank(view, disc)
                } else {
                    NO_RANK
                }
            }),
        },
        (0, disc) => Shuffle::Keep {
            cell: top - 1,
            rank: rank(view, disc),
        },
        (disc, 0) => Shuffle::Loosen {
            cell: above,
            rank: rank(view, disc),
        },
        _ => Shuffle::Same,
    }
}

pub(super) fn gather<O: Order>(layer: &Layer<O>, edges: &[Edge], list: &mut Vec<O>) {
    for edge in edges {
        edge.shuffle.apply(layer.orders(edge.source), list);
    }
}

/// Radix sort, which is quicker here than any by comparison.
pub(super) fn by_target<'a>(lists: impl Iterator<Item = &'a [Edge]>) -> Vec<Edge> {
    let mut edges = lists.collect::<Vec<_>>().concat();
    if edges.is_sorted_by_key(|edge| edge.target) {
        return edges;
    }
    let mut sorted = edges.clone();
    let all = edges.iter().fold(1, |all, edge| all | edge.target);
    for shift in (0..=all.ilog2()).step_by(8) {
        let digit = |edge: &Edge| usize::from((edge.target >> shift) as u8);
        let mut places = [0; 256];
        edges.iter().for_each(|edge| places[digit(edge)] += 1);
        places
            .iter_mut()
            .fold(0, |sum, place| sum + std::mem::replace(place, sum));
        for edge in &edges {
            sorted[places[digit(edge)]] = *edge;
            places[digit(edge)] += 1;
        }
        std::mem::swap(&mut edges, &mut sorted);
    }
    edges
}

/// Cuts edges into pieces for one thread, and gathers those into waves that run side by side. Each
/// wave comes with the bytes that it may need, which are a small part of the budget's.
pub(super) fn waves<'a, O: Order>(
    edges: &'a [Edge],
    sources: &Layer<O>,
    at_target: impl Fn(&Edge) -> usize,
    budget: &Budget<'_>,
) -> Vec<(u64, Vec<&'a [Edge]>)> {
    let mut waves: Vec<(u64, Vec<&[Edge]>)> = Vec::new();
    let (mut start, mut stop, mut orders) = (0, 0, 0);
    let most_orders = (budget.memory() / 32 / OVERHEAD)
        .min(ORDERS_PER_PIECE * size_of::<O>() as u64) as usize
        / size_of::<O>();
    for group in edges.chunk_by(|one, other| one.target == other.target) {
        let size = |edge: &Edge| sources.size(edge.source) + EDGE_COST;
        orders += at_target(&group[0]) + group.iter().map(size).sum::<usize>();
        stop += group.len();
        if orders >= most_orders || stop == edges.len() {
            let (bytes, piece) = (
                OVERHEAD * (orders * size_of::<O>()) as u64,
                &edges[start..stop],
            );
            match waves.last_mut() {
                Some((total, pieces)) if *total + bytes <= budget.memory() / 8 => {
                    *total += bytes;
                    pieces.push(piece);
                }
                _ => waves.push((bytes, vec![piece])),
            }
            (start, orders) = (stop, 0);
        }
    }
    waves
}
