//! Plain breadth-first search on the public model. It shares no code with the tables or the
//! fast searches, which makes it their judge.

use disc_budget::Budget;
use disc_core::{Move, Position, Problem, Puzzle, Rules};

use crate::{Limit, Method, Outcome, Progress, Solution};
use disc_graph::Folding;
use disc_graph::PositionSet;

/// The limits are checked each time that moves have been tried on this many discs and stacks.
const CELLS_PER_CHECK: usize = 1 << 14;

/// The positions that a start reaches, in order of their distance from it.
pub(crate) struct Bfs {
    pub(crate) positions: PositionSet,
    /// For each distance, the number of its first position.
    starts: Vec<usize>,
}

/// A move from one position to another, by their numbers.
pub(crate) type Edge = (usize, Move, usize);

impl Bfs {
    /// `other_bytes` is what the caller keeps for each position.
    pub(crate) fn new(folding: &Folding, other_bytes: u64) -> Self {
        Self {
            positions: PositionSet::folded(folding, other_bytes),
            starts: vec![0],
        }
    }

    pub(crate) fn depth_of(&self, number: usize) -> usize {
        self.starts.partition_point(|&start| start <= number) - 1
    }

    /// Goes to each position that `admits` lets in at its depth, and shows `visit` every move to
    /// one. Stops when nothing more can be reached, or `visit` says so.
    pub(crate) fn run(
        &mut self,
        puzzle: &Puzzle,
        admits: impl Fn(&Position, usize) -> bool,
        mut visit: impl FnMut(Edge, &Position, u64) -> Result<bool, Limit>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let start = puzzle.start();
        let per_check = 1 + CELLS_PER_CHECK / (start.disc_count() + start.stack_count());
        let (mut number, mut layer_end, mut tried) = (self.positions.insert(start, budget)?, 1, 0);
        while number < self.positions.len() {
            if number == layer_end {
                self.starts
                    .push(std::mem::replace(&mut layer_end, self.positions.len()));
            }
            let (here, depth) = (self.positions.get(number), self.starts.len() - 1);
            let mut next = here.clone();
            for step in puzzle.legal_moves(&here) {
                if tried % per_check == 0 {
                    budget.check(Progress::searching(
                        self.positions.len() as u64,
                        depth as u64,
                    ))?;
                }
                tried += 1;
                let effect = puzzle.apply(&mut next, step);
                if admits(&next, depth + 1) {
                    let target = self.positions.insert(&next, budget)?;
                    if !visit((number, step, target), &next, self.positions.bytes())? {
                        return Ok(());
                    }
                }
                puzzle.undo(&mut next, step, effect);
            }
            number += 1;
        }
        Ok(())
    }
}

/// The first shortest solution in order of source and destination.
pub(crate) fn solve(problem: &Problem, budget: &Budget<'_>) -> Outcome {
    solve_folded(&Folding::of_discs(problem.clone().into()), budget)
}

pub(crate) fn solve_folded(folding: &Folding, budget: &Budget<'_>) -> Outcome {
    let puzzle = &folding.puzzle;
    let mut bfs = Bfs::new(folding, size_of::<(u32, Move)>() as u64);
    // For each position but the start, its parent and the move from there.
    let (mut parents, mut is_found) = (Vec::new(), puzzle.is_goal(puzzle.start()));
    if !is_found {
        let visit = |(from, step, to): Edge, position: &Position, _| {
            if to > parents.len() {
                parents.push((from as u32, step));
                is_found = puzzle.is_goal(position);
            }
            Ok(!is_found)
        };
        if let Err(limit) = bfs.run(puzzle, |_, _| true, visit, budget) {
            return Outcome::gave_up(limit, bfs.starts.len() as u128 - 1, None);
        }
    }
    if !is_found {
        return Outcome::Unreachable;
    }
    let parent =
        |&(number, _): &(u32, Move)| parents.get((number as usize).checked_sub(1)?).copied();
    let mut moves: Vec<Move> = std::iter::successors(parents.last().copied(), parent)
        .map(|(_, step)| step)
        .collect();
    moves.reverse();
    Outcome::Solved(Solution::listed(folding.unfold(moves), Method::Bfs))
}

/// How many positions lie at each distance from `start`.
pub(crate) fn layers(
    rules: &Rules,
    start: &Position,
    budget: &Budget<'_>,
) -> Result<Vec<u64>, Limit> {
    let problem =
        Problem::new(rules.clone(), start.clone(), start.clone()).expect("the position fits");
    let folding = Folding::of_discs(problem.into());
    let mut bfs = Bfs::new(&folding, 0);
    bfs.run(&folding.puzzle, |_, _| true, |_, _, _| Ok(true), budget)?;
    bfs.starts.push(bfs.positions.len());
    Ok(bfs
        .starts
        .windows(2)
        .map(|pair| (pair[1] - pair[0]) as u64)
        .collect())
}
