//! Chooses how to measure a whole graph, or the layers around a position.

use crate::{BuildError, Solver, bfs, census, table};
use crate::{Space, SpaceError};
use disc_core::{Position, Rules};

impl Solver {
    /// Measures the whole graph of a board with `discs` discs.
    ///
    /// # Errors
    ///
    /// If the discs do not fit on the board, the graph is too large to measure, or a limit is
    /// reached.
    pub fn space(&self, rules: &Rules, discs: usize) -> Result<Space, SpaceError> {
        if rules.has_size_rule() {
            return census::census(rules, discs, &self.budget());
        }
        table::census(rules, discs, &self.budget()).map_err(SpaceError::of)
    }

    /// How many positions lie at each distance from `centre`, which alone is at 0.
    ///
    /// # Errors
    ///
    /// If `centre` does not fit the rules, or a limit is reached.
    pub fn layers(&self, rules: &Rules, centre: &Position) -> Result<Vec<u64>, SpaceError> {
        centre.check(rules)?;
        let budget = self.budget();
        if rules.has_size_rule() {
            return census::layers_around(rules, centre, &budget).map_err(SpaceError::Stopped);
        }
        match table::layers_around(rules, centre, &budget) {
            // Too large to index, but perhaps the centre reaches only a small part of it.
            Err(BuildError::TooLarge | BuildError::Memory { .. }) => {
                bfs::layers(rules, centre, &budget).map_err(SpaceError::Stopped)
            }
            layers => layers.map_err(SpaceError::of),
        }
    }
}
