//! The part of a puzzle's graph that the shortest solutions, and those a little longer, stay in.

use disc_budget::Budget;
use disc_core::{Move, Position};

use crate::bfs::{Bfs, Edge};
use crate::{Limit, Progress};
use disc_graph::Folding;

/// An edge as it is found, reversed, and in its waypoint.
const EDGE_BYTES: u64 = 40;

/// The positions and moves of every loop-free solution that is at most a given number of moves longer than
/// the minimum, as a graph to compute on.
///
/// ```
/// use disc_solver::{Problem, Rules, Solver};
///
/// let problem = Problem::parse(Rules::default(), "15040230", "45000231")?;
/// let corridor = Solver::new().corridor(&problem, 0)?.solved().unwrap();
/// let start = &corridor.waypoints()[0];
/// assert_eq!((start.remaining(), start.moves().len()), (6, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Corridor {
    waypoints: Vec<Waypoint>,
}

/// A position of a [`Corridor`].
#[derive(Clone, Debug)]
pub struct Waypoint {
    position: Position,
    remaining: usize,
    moves: Vec<(Move, usize)>,
}

impl Waypoint {
    /// Where the discs are.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The distance to the goal.
    pub fn remaining(&self) -> usize {
        self.remaining
    }

    /// The moves that stay in the corridor, in order of source and destination, each with the
    /// index of the waypoint that it leads to.
    pub fn moves(&self) -> &[(Move, usize)] {
        &self.moves
    }
}

impl Corridor {
    /// The positions, in order of their distance from the start, which is first.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    pub(crate) fn into_moves(self) -> Vec<Vec<(Move, usize)>> {
        self.waypoints
            .into_iter()
            .map(|waypoint| waypoint.moves)
            .collect()
    }

    /// `may_reach` must be true of a position and a number if the goal is within that many moves. The less
    /// else it is true of, the less is explored. If no goal is met, there are no waypoints.
    pub(crate) fn trace(
        folding: &Folding,
        longest: u128,
        may_reach: impl Fn(&Position, u128) -> bool,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let (puzzle, start) = (&folding.puzzle, folding.puzzle.start());
        let waypoint_bytes =
            (size_of::<Waypoint>() + 64 + 56 * start.stack_count() + 2 * start.disc_count()) as u64;
        budget.grant(
            u64::try_from(longest)
                .unwrap_or(u64::MAX)
                .saturating_mul(waypoint_bytes),
        )?;
        let longest = longest as usize;
        let (mut bfs, mut edges) = (Bfs::new(folding, 32), Vec::<(u32, Move, u32)>::new());
        let admits = |position: &Position, depth: usize| {
            depth <= longest && may_reach(position, (longest - depth) as u128)
        };
        let mut goals: Vec<usize> = puzzle.is_goal(start).then_some(0).into_iter().collect();
        let visit = |(from, step, to): Edge, position: &Position, bytes: u64| {
            if goals.last() < Some(&to) && puzzle.is_goal(position) {
                goals.push(to);
            }
            edges.push((from as u32, step, to as u32));
            budget
                .grant(bytes + EDGE_BYTES * edges.len() as u64)
                .map(|()| true)
        };
        bfs.run(puzzle, admits, visit, budget)?;

        let mut reversed: Vec<(u32, u32)> = edges.iter().map(|&(from, _, to)| (to, from)).collect();
        reversed.sort_unstable();
        let remaining = disc_graph::distances(bfs.positions.len(), &goals, |node| {
            let first = reversed.partition_point(|&(to, _)| (to as usize) < node);
            let entering = reversed[first..]
                .iter()
                .take_while(move |&&(to, _)| to as usize == node);
            entering.map(|&(_, from)| from as usize)
        });
        let left = |node: usize, depth: usize| {
            remaining[node]
                .map(|left| left as usize)
                .filter(|left| left + depth <= longest)
        };
        let kept: Vec<usize> = (0..remaining.len())
            .filter(|&node| left(node, bfs.depth_of(node)).is_some())
            .collect();
        budget.grant(
            bfs.positions.bytes()
                + EDGE_BYTES * edges.len() as u64
                + waypoint_bytes * kept.len() as u64,
        )?;
        let mut waypoints = Vec::with_capacity(kept.len());
        for &node in &kept {
            if waypoints.len() % 1024 == 0 {
                budget.check(Progress::counting(waypoints.len() as u64))?;
            }
            let (first, depth) = (
                edges.partition_point(|edge| (edge.0 as usize) < node),
                bfs.depth_of(node),
            );
            let leaving = edges[first..]
                .iter()
                .take_while(|edge| edge.0 as usize == node);
            let moves = leaving.filter_map(|&(_, step, to)| {
                left(to as usize, depth + 1)?;
                Some((step, kept.binary_search(&(to as usize)).ok()?))
            });
            let remaining = left(node, depth).expect("it was kept");
            waypoints.push(Waypoint {
                position: bfs.positions.get(node),
                remaining,
                moves: moves.collect(),
            });
        }
        Ok(Self { waypoints })
    }
}
