//! Proves that no shorter solution moves a whole tower, by half a search (Korf and Felner 2007).
//!
//! Before the largest disc first moves, the others must leave its peg and one more. The same holds
//! backwards after its last move. So if such a clearing takes d moves, a solution takes 2d + 1. The
//! other pegs can trade places, and what is known of smaller towers cuts off most of the search.

use disc_budget::Budget;
use disc_core::{Links, Position, Problem, Rules};

use crate::frontier::Frontier;
use crate::geometry::{BlockId, Geometry, MAX_PEGS, ones};
use crate::shard::Part;
use crate::symmetry::Symmetry;
use disc_budget::{Limit, Progress};
use disc_graph::reach::room;

/// Whether a problem moves a tower of several discs to another peg, with nothing in its way.
pub(crate) fn applies(problem: &Problem) -> bool {
    let (rules, discs) = (problem.rules(), problem.start().disc_count());
    let peg = |position: &Position| position.stacks().position(|stack| stack.len() == discs);
    let is_roomy = (0..rules.stack_count()).all(|peg| room(rules, peg, discs) >= discs);
    discs > 1
        && is_roomy
        && *rules.links() == Links::All
        && peg(problem.start())
            .zip(peg(problem.goal()))
            .is_some_and(|(from, to)| from != to)
}

/// Whether a solution has fewer moves than `below`; or a limit, and the lower bound by then.
pub(crate) fn has_shorter(
    problem: &Problem,
    below: u64,
    budget: &Budget<'_>,
) -> Result<bool, (Limit, u64)> {
    let (rules, discs) = (problem.rules(), problem.start().disc_count() - 1);
    let Some(most) = (below / 2).checked_sub(1) else {
        return Ok(false);
    };
    let clearings = outer_clearings(rules, discs, budget)?;
    let known = clearings[clearings.len() - 1];
    clear(rules, discs, most, &clearings, budget)
        .map(|moves| moves.is_some())
        .map_err(|(limit, least)| (limit, 2 * least.max(known) + 1))
}

/// By the number of discs, the moves of a clearing, for up to as many as `discs` has outer ones.
pub(crate) fn outer_clearings(
    rules: &Rules,
    discs: usize,
    budget: &Budget<'_>,
) -> Result<Vec<u64>, (Limit, u64)> {
    let mut clearings = vec![0];
    for height in 1..=Geometry::new(rules, discs, false).outer_count() {
        let smaller = clearings[height - 1];
        let mut most = smaller;
        let found = loop {
            most += 1 + most / 8;
            match clear(rules, height, most, &clearings, budget) {
                Ok(Some(moves)) => break moves,
                Ok(None) => {}
                Err((limit, _)) => return Err((limit, 2 * smaller + 1)),
            }
        };
        clearings.push(found);
    }
    Ok(clearings)
}

/// The outer discs on each peg.
fn heights(geometry: &Geometry, block: BlockId) -> [usize; MAX_PEGS] {
    let mut heights = [0; MAX_PEGS];
    geometry
        .outer(block)
        .for_each(|peg| heights[peg % MAX_PEGS] += 1);
    heights
}

/// No position of a block is cleared in fewer moves: the outer discs on each of the two pegs need a
/// clearing of their own.
pub(crate) fn bound(geometry: &Geometry, block: BlockId, clearings: &[u64]) -> u64 {
    let heights = heights(geometry, block);
    let lowest = heights[1..geometry.pegs].iter().copied().min();
    clearings[heights[0]] + clearings[lowest.unwrap_or(0)]
}

/// The fewest moves that clear the first peg of a tower and leave another empty, if `most` are enough.
fn clear(
    rules: &Rules,
    discs: usize,
    most: u64,
    clearings: &[u64],
    budget: &Budget<'_>,
) -> Result<Option<u64>, (Limit, u64)> {
    let geometry = Geometry::new(rules, discs, false);
    let symmetry = Symmetry::among(rules, discs, |peg| peg > 0);
    let mut frontier = Frontier::new(&geometry, &symmetry, &[0]);
    let is_cleared = |part: Part<'_>| {
        let heights = heights(&geometry, part.block);
        let mut pairs = geometry
            .pairs
            .iter()
            .filter(|pair| pair.pegs[0] == 0 && heights[0] + heights[pair.pegs[1]] == 0);
        pairs.any(|pair| ones(pair.words & part.active).any(|word| part.at(word) & pair.clear != 0))
    };
    let mut done = 0;
    for depth in 1..=most {
        done += frontier.width() as u64;
        let progress = Progress::searching(done, 2 * depth + 1);
        frontier
            .step_within(
                |block| depth + bound(&geometry, block, clearings) <= most,
                progress,
                budget,
            )
            .map_err(|limit| (limit, depth))?;
        if frontier.has(budget, is_cleared) {
            return Ok(Some(depth));
        } else if frontier.width() == 0 {
            break;
        }
    }
    Ok(None)
}

#[test]
fn the_proof_is_tight_on_both_sides_of_the_minimum() {
    let limits = disc_budget::Limits::new();
    for (pegs, most) in [(3, 8), (4, 12), (5, 11), (6, 8), (8, 7)] {
        for discs in 2..=most {
            let [start, goal] = [1, 0].map(|peg| Position::tower(pegs, discs, peg).unwrap());
            let problem = Problem::new(Rules::hanoi(pegs).unwrap(), start, goal).unwrap();
            let minimum = crate::shortest(&problem, u64::MAX, &limits.budget())
                .into_plan()
                .unwrap()
                .len() as u64;
            let verdicts =
                [minimum, minimum + 1].map(|below| has_shorter(&problem, below, &limits.budget()));
            assert!(
                applies(&problem) && verdicts == [Ok(false), Ok(true)],
                "{discs} discs on {pegs} pegs"
            );
        }
    }
}
