//! Exact methods for the puzzles in which discs are to be sorted: ball sort, water sort and container
//! pre-marshalling. `disc-solver` calls them, and is the easier way to use them.
//!
//! ```
//! use disc_budget::{Finding, Limits};
//! use disc_core::{Puzzle, RuleSet};
//!
//! let level = Puzzle::parse(RuleSet::Water, "ABAB;BABA;;", "grouped")?;
//! let Some(Finding::Shortest(moves)) = disc_sort::solve(&level, None, &Limits::new().budget()) else { panic!() };
//! assert_eq!(moves.len(), 7);
//! # Ok::<(), disc_core::ProblemError>(())
//! ```

mod bays;
mod rows;
mod tubes;

use disc_budget::{Budget, Finding, Limit};
use disc_core::{Move, Position, Puzzle};

#[cfg(fuzzing)]
pub use {bays::audit::any as audit_bay, tubes::audit::any as audit_level};

/// Audits lower the thresholds of size, so that small puzzles take the paths of large ones.
const IS_AUDITED: bool = cfg!(any(test, fuzzing));

/// A shortest solution, if it has fewer moves than `below`. `None` for a puzzle that no method here
/// takes.
pub fn solve(
    puzzle: &Puzzle,
    below: Option<u64>,
    budget: &Budget<'_>,
) -> Option<Finding<Vec<Move>>> {
    let below = below.unwrap_or(u64::MAX);
    tubes::solve(puzzle, below, budget).or_else(|| bays::solve(puzzle, below, None, budget))
}

/// Some solution of a level, or none if there is none. `None` for a puzzle that no method here takes.
#[doc(hidden)]
pub fn any_solution(
    puzzle: &Puzzle,
    budget: &Budget<'_>,
) -> Option<Result<Option<Vec<Move>>, Limit>> {
    tubes::any_solution(puzzle, budget)
}

/// As [`solve`], for a bay with a plan that is `known`. That plan comes back if none is shorter.
#[doc(hidden)]
pub fn improve(
    puzzle: &Puzzle,
    known: Vec<Move>,
    below: Option<u64>,
    budget: &Budget<'_>,
) -> Option<Finding<Vec<Move>>> {
    bays::solve(puzzle, below.unwrap_or(u64::MAX), Some(known), budget)
}

/// A sorted position that a bay of three or more stacks, with all links, can be brought to. `None` if
/// there is none, or the puzzle is no such bay.
#[doc(hidden)]
pub fn sorted_position(puzzle: &Puzzle) -> Option<Position> {
    bays::sorted_position(puzzle)
}

/// No solution from this position of the puzzle has fewer moves. It is 0 for a puzzle that no
/// method here takes.
pub fn lower_bound(puzzle: &Puzzle, position: &Position) -> u64 {
    tubes::lower_bound(puzzle, position)
        .or_else(|| bays::lower_bound(puzzle, position))
        .unwrap_or(0)
}
