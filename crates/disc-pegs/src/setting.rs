//! What the searches of one problem share.

use std::cell::OnceCell;

use disc_budget::{Budget, Limit, Progress};
use disc_core::Problem;

use crate::fence::{Fence, Radius};
use crate::frontier::Frontier;
use crate::geometry::{Code, Geometry};
use crate::symmetry::Symmetry;

/// What it takes, for a moment, to enter a block in the puzzle of the outer discs.
const BYTES_PER_SOURCE: u64 = 64;

/// Each pair is forwards and backwards.
pub(crate) struct Setting<'a> {
    pub(crate) geometries: [Geometry; 2],
    /// The start and the goal.
    pub(crate) ends: [Code; 2],
    pub(crate) problem: &'a Problem,
    /// For the outer discs alone.
    outer: OnceCell<[Geometry; 2]>,
    no_symmetry: Symmetry,
    pub(crate) thrift: Thrift,
}

/// What a search spends on pruning, in words moved.
#[derive(Clone, Copy)]
pub(crate) struct Thrift {
    /// Fences and beams get no work until the search has done this much.
    pub(crate) patience: u64,
    /// Then this much of its own work, on each fence and each beam.
    pub(crate) percent: u64,
}

impl<'a> Setting<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let geometries = Geometry::both_ways(problem);
        let has_outer = geometries[0].outer_count() > 0;
        Self {
            ends: [problem.start(), problem.goal()].map(|end| geometries[0].encode(end)),
            geometries,
            problem,
            outer: OnceCell::new(),
            no_symmetry: Symmetry::default(),
            thrift: Thrift {
                patience: if has_outer { 1 << 18 } else { u64::MAX },
                percent: 30,
            },
        }
    }

    /// A search from some positions, which moves as on `side`.
    pub(crate) fn frontier(&self, side: usize, sources: &[Code]) -> Frontier<'_> {
        Frontier::new(&self.geometries[side], &self.no_symmetry, sources)
    }

    /// The blocks of a layer as positions of the outer discs, which move as on `side`.
    fn project(&self, layer: &Frontier<'_>, side: usize) -> Frontier<'_> {
        let discs = self.geometries[0].outer_count();
        let outer = self.outer.get_or_init(|| {
            [false, true].map(|backwards| Geometry::new(self.problem.rules(), discs, backwards))
        });
        let cells = layer.blocks().map(|block| outer[side].locate(block.into()));
        Frontier::of_cells(&outer[side], &self.no_symmetry, cells)
    }

    /// A fence for `own`, which is on `side`. `None` if it is too dear.
    pub(crate) fn fence(
        &self,
        side: usize,
        [own, other]: [&Frontier<'_>; 2],
        radius: Radius,
        allowance: u64,
        progress: Progress,
        budget: &Budget<'_>,
    ) -> Result<Option<Fence<'_>>, Limit> {
        let blocks = (own.width() + other.width()) / self.geometries[side].words;
        if budget.grant(blocks as u64 * BYTES_PER_SOURCE).is_err() {
            return Ok(None);
        }
        let project = |layer| self.project(layer, 1 - side);
        Fence::new(
            project(other),
            || project(own),
            radius,
            allowance,
            progress,
            budget,
        )
    }
}
