//! A problem with its exact distances, which the audits of the searches share.

use std::fmt;

use disc_core::Problem;
use disc_graph::PositionSet;

use crate::{Distances, Row, Space};

/// A problem with its exact distances.
#[derive(Debug)]
pub struct Case<'a> {
    /// Its graph.
    pub space: &'a Space,
    /// As the solvers take it.
    pub problem: Problem,
    /// From the start, and to the goal.
    pub distances: [Distances; 2],
    /// `None` if it has no solution.
    pub minimum: Option<u32>,
}

impl<'a> Case<'a> {
    /// Finds the distances.
    pub fn new(space: &'a Space, start: Row, goal: Row) -> Self {
        let made = space.distances_from(space.number(&start));
        Self {
            space,
            problem: space.board.problem(&start, &goal),
            minimum: made[space.number(&goal)],
            distances: [made, space.distances_to(|row| *row == goal)],
        }
    }

    /// The positions on the solutions of up to `longest` moves.
    pub fn waypoints(&self, longest: u32) -> impl Iterator<Item = usize> {
        (0..self.space.rows.len()).filter(move |&number| {
            let through = self.distances[0][number].zip(self.distances[1][number]);
            through.is_some_and(|(made, left)| made + left <= longest)
        })
    }

    /// Panics unless `found` is just those positions.
    pub fn assert_waypoints(&self, found: &PositionSet, longest: u32) {
        for row in self
            .waypoints(longest)
            .map(|number| self.space.rows[number])
        {
            let is_found = found.find(&row.to_position()).is_some();
            assert!(is_found, "{self}: {row:?} was lost within {longest} moves");
        }
        assert_eq!(found.len(), self.waypoints(longest).count(), "{self}");
    }

    /// Panics if a move raises a bound on the moves made, or lowers one on the moves left, by more than
    /// one. `bounds` has both for each position.
    pub fn assert_consistent(&self, bounds: &[[u32; 2]]) {
        for (number, &[made, left]) in bounds.iter().enumerate() {
            for [next_made, next_left] in self.space.next(number).map(|next| bounds[next]) {
                assert!(
                    next_made <= made.saturating_add(1) && left <= next_left.saturating_add(1),
                    "{self}: a move from {:?}",
                    self.space.rows[number]
                );
            }
        }
    }
}

impl fmt::Display for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem.id())
    }
}
