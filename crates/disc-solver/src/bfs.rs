//! Plain breadth-first search on the public model. It shares no code with the tables or the
//! fast searches, which makes it their judge.

use std::collections::{HashMap, VecDeque};

use disc_core::{Move, Position, Problem, Rules};

use crate::budget::Budget;
use crate::{Limit, Method, Outcome, Progress, Solution};

/// Roughly what a position costs in a hash map, with the map's slack and the allocator's.
pub(crate) fn bytes_to_keep(position: &Position) -> u64 {
    (160 + 56 * position.stack_count() + 4 * position.disc_count()) as u64
}

struct Bfs {
    reached_by: HashMap<Position, Option<Move>>,
    layers: Vec<u64>,
}

impl Bfs {
    /// Stops at `goal`, or when nothing more can be reached.
    fn run(
        &mut self,
        rules: &Rules,
        start: &Position,
        goal: Option<&Position>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let mut queue = VecDeque::from([(start.clone(), 0)]);
        self.reached_by.insert(start.clone(), None);
        while let Some((position, depth)) = queue.pop_front() {
            self.layers.resize(depth + 1, 0);
            self.layers[depth] += 1;
            if goal == Some(&position) {
                break;
            }
            budget.check(Progress::searching(
                self.reached_by.len() as u64,
                depth as u64,
            ))?;
            for step in position.legal_moves(rules) {
                budget.fits((self.reached_by.len() + queue.len()) as u64 * bytes_to_keep(start))?;
                let mut next = position.clone();
                next.play(rules, step).expect("the move is legal");
                if !self.reached_by.contains_key(&next) {
                    self.reached_by.insert(next.clone(), Some(step));
                    queue.push_back((next, depth + 1));
                }
            }
        }
        Ok(())
    }
}

/// The first shortest solution in order of source and destination.
pub(crate) fn solve(problem: &Problem, budget: &Budget<'_>) -> Outcome {
    let mut bfs = Bfs {
        reached_by: HashMap::new(),
        layers: Vec::new(),
    };
    if let Err(limit) = bfs.run(
        problem.rules(),
        problem.start(),
        Some(problem.goal()),
        budget,
    ) {
        return Outcome::gave_up(limit, bfs.layers.len() as u128 - 1, None);
    }
    let mut position = problem.goal().clone();
    if !bfs.reached_by.contains_key(&position) {
        return Outcome::Unreachable;
    }
    let anything_goes = Rules::pegs(position.stack_count()).expect("the board is valid");
    let mut moves = Vec::new();
    while let Some(step) = bfs.reached_by[&position] {
        moves.push(step);
        position
            .play(&anything_goes, step.reversed())
            .expect("the disc is on top");
    }
    moves.reverse();
    Outcome::Solved(Solution::listed(moves, Method::Bfs))
}

/// How many positions lie at each distance from `start`.
pub(crate) fn layers(
    rules: &Rules,
    start: &Position,
    budget: &Budget<'_>,
) -> Result<Vec<u64>, Limit> {
    let mut bfs = Bfs {
        reached_by: HashMap::new(),
        layers: Vec::new(),
    };
    bfs.run(rules, start, None, budget)?;
    Ok(bfs.layers)
}
