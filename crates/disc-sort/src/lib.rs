//! Exact methods for the puzzles in which discs are to be sorted: ball sort and water sort.
//! `disc-solver` calls them, and is the easier way to use them.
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

mod rows;
mod tubes;

use disc_budget::{Budget, Finding};
use disc_core::{Move, Position, Puzzle};

/// A shortest solution, if it has fewer moves than `below`. `None` for a puzzle that no method here
/// takes.
pub fn solve(
    puzzle: &Puzzle,
    below: Option<u64>,
    budget: &Budget<'_>,
) -> Option<Finding<Vec<Move>>> {
    tubes::solve(puzzle, below.unwrap_or(u64::MAX), budget)
}

/// No solution from this position of the puzzle has fewer moves. It is 0 for a puzzle that no
/// method here takes.
pub fn lower_bound(puzzle: &Puzzle, position: &Position) -> u64 {
    tubes::lower_bound(puzzle, position).unwrap_or(0)
}
