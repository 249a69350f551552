//! Queries on parsed five-disc positions of the 3,2,3 board.

use std::hint::black_box;

use anyhow::{Result, ensure};
use disc_solver::{Position, Problem, Rules, Solver};

use super::free_peer::Board;
use super::problems;
use super::timing::{race, report};

pub fn run() -> Result<()> {
    let (rules, solver) = (Rules::default(), Solver::new());
    let table = solver.build_table(&rules, 5)?;
    // Far more pairs than a branch predictor can learn, among positions that are parsed once.
    let problems = problems::random(&rules, 5, 100)?;
    let pairs: Vec<(&Position, &Position)> = problems
        .iter()
        .flat_map(|first| problems.iter().map(|second| (first.start(), second.goal())))
        .collect();
    let pairs: Vec<(&Position, &Position)> = (0..pairs.len())
        .map(|index| pairs[index * 3203 % pairs.len()])
        .collect();
    let board = Board::<3>::new(&rules);
    let packed: Vec<(u64, u64)> = pairs
        .iter()
        .map(|(start, goal)| (board.pack(start), board.pack(goal)))
        .collect();
    for ((start, goal), &(from, to)) in pairs.iter().zip(&packed) {
        ensure!(
            board.bidirectional(from, to) == table.solve(start, goal)?.map(|moves| moves.len())
        );
    }
    let whole = pairs
        .iter()
        .map(|&(start, goal)| Problem::new(rules.clone(), start.clone(), goal.clone()));
    let whole: Vec<Problem> = whole.collect::<Result<_, _>>()?;
    let [peer, distance, solution, front_door] = race(
        21,
        [
            &mut || {
                packed
                    .iter()
                    .for_each(|&(start, goal)| _ = black_box(board.bidirectional(start, goal)))
            },
            &mut || {
                pairs
                    .iter()
                    .for_each(|(start, goal)| _ = black_box(table.distance(start, goal)))
            },
            &mut || {
                pairs
                    .iter()
                    .for_each(|(start, goal)| _ = black_box(table.solve(start, goal)))
            },
            &mut || {
                whole
                    .iter()
                    .for_each(|problem| _ = black_box(solver.solve(problem)))
            },
        ],
    )
    .map(|seconds| seconds / pairs.len() as f64);
    report(
        "3,2,3 with 5 discs: `Table::distance`",
        distance,
        Some(peer),
    );
    report("3,2,3 with 5 discs: `Table::solve`", solution, Some(peer));
    report(
        "3,2,3 with 5 discs: `Solver::solve`",
        front_door,
        Some(peer),
    );
    Ok(())
}
