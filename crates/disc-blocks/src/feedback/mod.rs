//! A smallest set of vertices that breaks every cycle of a directed graph.

mod anneal;
#[cfg(any(test, fuzzing))]
pub(crate) mod audit;
mod cores;
mod graph;
mod reduce;
mod sat;
mod totalizer;

use disc_budget::{Budget, Limit, Progress};

use crate::IS_AUDITED;
use anneal::Anneal;
use cores::Cores;
pub(crate) use graph::{Graph, Set};

/// The proof does so much work for each unit of the annealing's, and some before any.
const PROOF_SHARE: u64 = 4;
const HEAD_START: u64 = if IS_AUDITED { 16 } else { 1 << 18 };

const PAIR_BYTES: u64 = 24;

pub(crate) struct Feedback {
    pub(crate) vertices: Vec<usize>,
    /// The limit that came before a proof, and the size that no set is below.
    pub(crate) stopped: Option<(Limit, usize)>,
}

/// `offset` is added to the bounds that progress reports.
pub(crate) fn smallest(graph: Graph, offset: usize, budget: &Budget<'_>) -> Feedback {
    let kernel = reduce::reduce(graph, budget);
    let (count, offset) = (kernel.graph.len(), offset + kernel.taken.len());
    let mut anneal = Anneal::new(&kernel.graph);
    // The clauses are for pairs of vertices, so they may need far more memory than the graph.
    let pairs: usize = (0..count)
        .map(|vertex| kernel.graph.rivals(vertex).count())
        .sum();
    let mut cores = budget
        .grant(3 * Graph::bytes(count) + PAIR_BYTES * pairs as u64)
        .map(|()| Cores::new(&kernel.graph));
    let mut search = || {
        let cores = cores.as_mut().map_err(|limit| *limit)?;
        while cores.lower_bound < count - anneal.best_count {
            let (least, most) = (
                offset + cores.lower_bound,
                offset + count - anneal.best_count,
            );
            let progress =
                Progress::searching(cores.work(), least as u64).with_upper_bound(Some(most as u64));
            budget.check(progress)?;
            if PROOF_SHARE * anneal.work + HEAD_START < cores.work() {
                anneal.advance(256);
            } else if let Some(kept) = cores.advance(budget, || budget.check(progress))? {
                (anneal.best_count, anneal.best) = (kept.len(), kept);
            }
        }
        Ok(())
    };
    let stopped = search().err().map(|limit| {
        (
            limit,
            kernel.taken.len() + cores.map_or(0, |cores| cores.lower_bound),
        )
    });
    let removed = (0..count)
        .filter(|&vertex| !anneal.best.has(vertex))
        .map(|vertex| kernel.vertices[vertex]);
    Feedback {
        vertices: removed.chain(kernel.taken.iter().copied()).collect(),
        stopped,
    }
}
