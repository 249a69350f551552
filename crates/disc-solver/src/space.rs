//! The whole graph of a puzzle, in numbers.

use disc_core::{Position, PositionError, Rules};

use crate::{BuildError, Limit, Solver, bfs, census, table};

/// The size and shape of a puzzle's graph.
///
/// ```
/// use disc_solver::{Rules, Solver};
///
/// let london = Solver::new().space(&Rules::london(), 3)?;
/// assert_eq!((london.position_count(), london.edge_count(), london.diameter()), (36, 54, 8));
/// # Ok::<(), disc_solver::SpaceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Space {
    positions: u64,
    /// Each edge has two.
    edge_ends: u64,
    pairs_by_distance: Vec<u128>,
}

impl Space {
    pub(crate) fn new() -> Self {
        Self {
            positions: 0,
            edge_ends: 0,
            pairs_by_distance: Vec::new(),
        }
    }

    /// Counts the layers around one position, which stands for `copies` like it.
    pub(crate) fn add_layers(&mut self, layers: &[u64], copies: u64) {
        self.positions += copies;
        self.pairs_by_distance
            .resize(layers.len().max(self.pairs_by_distance.len()), 0);
        for (pairs, &layer) in self.pairs_by_distance.iter_mut().zip(layers) {
            *pairs += u128::from(layer) * u128::from(copies);
        }
    }

    /// Counts the edges of one position, given any keys for what it leads to and comes from.
    pub(crate) fn add_neighbours(&mut self, neighbours: impl Iterator<Item = u64>, copies: u64) {
        let mut distinct: Vec<u64> = neighbours.collect();
        distinct.sort_unstable();
        distinct.dedup();
        self.edge_ends += distinct.len() as u64 * copies;
    }

    /// The number of positions.
    pub fn position_count(&self) -> u64 {
        self.positions
    }

    /// The pairs of positions that one move joins, whether one way or both.
    pub fn edge_count(&self) -> u64 {
        self.edge_ends / 2
    }

    /// Whether every position can reach every other.
    pub fn is_connected(&self) -> bool {
        self.pairs_by_distance.iter().sum::<u128>() == u128::from(self.positions).pow(2)
    }

    /// The greatest distance from a position to one that it can reach.
    pub fn diameter(&self) -> usize {
        self.pairs_by_distance.len() - 1
    }

    /// How many ordered pairs of positions lie at each distance, from 0.
    pub fn pairs_by_distance(&self) -> &[u128] {
        &self.pairs_by_distance
    }
}

/// Why a graph was not measured.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpaceError {
    /// The board has fewer cells than discs.
    #[error("{discs} discs do not fit on the board")]
    #[non_exhaustive]
    NoRoom {
        /// The number of discs asked for.
        discs: usize,
    },
    /// The position does not fit the rules.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A limit was reached, or was certain to be.
    #[error("{0}")]
    Stopped(Limit),
}

impl SpaceError {
    fn of(error: BuildError) -> Self {
        match error {
            BuildError::NoRoom { discs } => Self::NoRoom { discs },
            BuildError::Stopped(limit) => Self::Stopped(limit),
            BuildError::Memory { .. } => Self::Stopped(Limit::Memory),
            BuildError::SizeRule | BuildError::TooLarge | BuildError::TooDeep => {
                Self::Stopped(Limit::Size)
            }
        }
    }
}

impl Solver {
    /// Measures the whole graph of a board with so many discs.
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
