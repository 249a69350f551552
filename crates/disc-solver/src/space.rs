//! The whole graph of a puzzle, in numbers.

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
