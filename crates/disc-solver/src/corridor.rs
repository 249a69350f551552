//! The part of a puzzle's graph that the shortest solutions, and those a little longer, stay in.

use std::collections::VecDeque;

use disc_core::{Move, Position, Problem, Rules};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::budget::Budget;
use crate::{Limit, Progress, bfs};

/// The positions and moves of every loop-free solution that is at most so many moves longer than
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

    /// `may_reach` must be true of a position that the goal is within so many moves of. The less
    /// else it is true of, the less is explored.
    pub(crate) fn trace(
        problem: &Problem,
        longest: u128,
        may_reach: impl Fn(&Position, u128) -> bool,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let (rules, each) = (problem.rules(), bfs::bytes_to_keep(problem.start()) + 128);
        budget.fits(
            u64::try_from(longest)
                .unwrap_or(u64::MAX)
                .saturating_mul(each),
        )?;
        let longest = longest as usize;
        let anything_goes = Rules::pegs(rules.stack_count()).expect("the board is valid");
        let mut positions =
            IndexSet::<Position, FxBuildHasher>::from_iter([problem.start().clone()]);
        let (mut made, mut graph, mut edges) = (vec![0], Vec::<Vec<(Move, usize)>>::new(), 0);
        while let Some(mut position) = positions.get_index(graph.len()).cloned() {
            let depth = made[graph.len()] + 1;
            let mut moves: Vec<(Move, usize)> =
                position.legal_moves(rules).map(|step| (step, 0)).collect();
            moves.retain_mut(|(step, target)| {
                position.play(rules, *step).expect("the move is legal");
                let is_kept = depth <= longest && may_reach(&position, (longest - depth) as u128);
                if is_kept {
                    *target = positions
                        .get_index_of(&position)
                        .unwrap_or_else(|| positions.insert_full(position.clone()).0);
                }
                position
                    .play(&anything_goes, step.reversed())
                    .expect("the disc is on top");
                is_kept
            });
            moves.shrink_to_fit();
            made.resize(positions.len(), depth);
            edges += moves.len() as u64;
            graph.push(moves);
            budget.fits(positions.len() as u64 * each + 32 * edges)?;
            if graph.len() % 64 == 1 {
                budget.check(Progress::tracing(graph.len() as u64))?;
            }
        }
        let goal = positions.get_index_of(problem.goal()).ok_or(Limit::Size)?;
        let remaining = distances_to(goal, &graph);
        let is_within = |from: usize, moves: usize, to: usize| {
            remaining[to].saturating_add(made[from] + moves) <= longest
        };
        let mut kept = 0;
        let renumber = |node: usize| {
            kept += usize::from(is_within(node, 0, node));
            kept - 1
        };
        let numbers: Vec<usize> = (0..graph.len()).map(renumber).collect();
        let nodes = positions
            .into_iter()
            .zip(graph)
            .enumerate()
            .filter(|&(node, _)| is_within(node, 0, node));
        let waypoints = nodes.map(|(node, (position, mut moves))| {
            moves.retain(|&(_, target)| is_within(node, 1, target));
            moves
                .iter_mut()
                .for_each(|(_, target)| *target = numbers[*target]);
            Waypoint {
                position,
                remaining: remaining[node],
                moves,
            }
        });
        Ok(Self {
            waypoints: waypoints.collect(),
        })
    }
}

fn distances_to(goal: usize, graph: &[Vec<(Move, usize)>]) -> Vec<usize> {
    let edges = graph
        .iter()
        .enumerate()
        .flat_map(|(node, moves)| moves.iter().map(move |&(_, target)| (target, node)));
    let mut edges: Vec<(usize, usize)> = edges.collect();
    edges.sort_unstable();
    let mut distances = vec![usize::MAX; graph.len()];
    distances[goal] = 0;
    let mut queue = VecDeque::from([goal]);
    while let Some(node) = queue.pop_front() {
        let first = edges.partition_point(|&(target, _)| target < node);
        for &(_, source) in edges[first..]
            .iter()
            .take_while(|&&(target, _)| target == node)
        {
            if distances[source] == usize::MAX {
                distances[source] = distances[node] + 1;
                queue.push_back(source);
            }
        }
    }
    distances
}
