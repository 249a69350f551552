//! The layers that a search has left behind, and look-ups in them.

use rustc_hash::FxHashMap;

use crate::geometry::{Cell, Code, Geometry};

/// The layers of one end, one after another.
#[derive(Default)]
pub(crate) struct History {
    cells: Vec<Cell>,
    ends: Vec<usize>,
}

impl History {
    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.cells[..]) + size_of_val(&self.ends[..])) as u64
    }

    pub(crate) fn push(&mut self, layer: impl Iterator<Item = Cell>) {
        layer.for_each(|cell| self.cells.push(cell));
        self.ends.push(self.cells.len());
    }

    /// Empty past the last.
    pub(crate) fn layer(&self, depth: usize) -> &[Cell] {
        let Some(&end) = self.ends.get(depth) else {
            return &[];
        };
        &self.cells[depth.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }
}

/// Positions by word.
pub(crate) struct Sets(FxHashMap<u64, u64>);

impl Sets {
    pub(crate) fn of(geometry: &Geometry, positions: impl Iterator<Item = Code>) -> Self {
        let mut sets = FxHashMap::default();
        for (id, bits) in positions.map(|code| geometry.locate(code)) {
            *sets.entry(id).or_default() |= bits;
        }
        Self(sets)
    }

    pub(crate) fn of_layer(layer: &[Cell]) -> Self {
        Self(layer.iter().copied().collect())
    }

    /// Those of the positions that a layer has.
    pub(crate) fn among(&self, geometry: &Geometry, layer: &[Cell]) -> impl Iterator<Item = Code> {
        layer
            .iter()
            .filter_map(|&(id, bits)| Some(geometry.members((id, bits & self.0.get(&id)?))))
            .flatten()
    }
}
