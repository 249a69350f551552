//! Queries on parsed five-disc positions of the 3,2,3 board.

use std::hint::black_box;

use anyhow::{Result, ensure};
use disc_solver::{Rules, Solver};

use super::free_peer::Board;
use super::problems;
use super::timing::{race, report};

pub fn run() -> Result<()> {
    let (rules, solver) = (Rules::default(), Solver::new());
    let table = solver.build_table(&rules, 5)?;
    let problems = problems::random(&rules, 5, 4000)?;
    let board = Board::<3>::new(&rules);
    let packed: Vec<(u64, u64)> = problems
        .iter()
        .map(|problem| (board.pack(problem.start()), board.pack(problem.goal())))
        .collect();
    for (problem, &(start, goal)) in problems.iter().zip(&packed) {
        ensure!(board.bidirectional(start, goal) == Some(problems::minimum(&solver, problem)?));
    }
    let [peer, distance, solution, front_door] = race(
        21,
        [
            &mut || {
                packed
                    .iter()
                    .for_each(|&(start, goal)| _ = black_box(board.bidirectional(start, goal)))
            },
            &mut || {
                problems.iter().for_each(|problem| {
                    _ = black_box(table.distance(problem.start(), problem.goal()))
                })
            },
            &mut || {
                problems
                    .iter()
                    .for_each(|problem| _ = black_box(table.solve(problem.start(), problem.goal())))
            },
            &mut || {
                problems
                    .iter()
                    .for_each(|problem| _ = black_box(solver.solve(problem)))
            },
        ],
    )
    .map(|seconds| seconds / problems.len() as f64);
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
