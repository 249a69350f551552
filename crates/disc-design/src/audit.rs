//! Checks what a problem set says of its problems.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use disc_core::Puzzle;
use disc_solver::{GaveUp, Outcome, SolveError, Solver};

use crate::renaming;

/// How a stated minimum stands to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AuditStatus {
    /// The problem has a solution, and any stated minimum is right.
    Ok,
    /// It is proved that the stated minimum is wrong.
    WrongMinimum,
    /// It is proved that the problem has no solution.
    Unreachable,
    /// A limit came before a proof either way.
    GaveUp,
}

impl AuditStatus {
    /// A stable name for programs, such as `wrong_minimum`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::WrongMinimum => "wrong_minimum",
            Self::Unreachable => "unreachable",
            Self::GaveUp => "gave_up",
        }
    }
}

impl std::fmt::Display for AuditStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.code())
    }
}

/// What an [`audit`] found.
#[derive(Clone, Debug)]
pub struct Audited {
    stated: Option<u128>,
    outcome: Outcome<u128>,
}

impl Audited {
    /// The judgement. A search that gave up may still have ruled the stated minimum out.
    pub fn status(&self) -> AuditStatus {
        let rules_out = |bounds: &GaveUp, stated: u128| {
            stated < bounds.lower_bound()
                || bounds.best().is_some_and(|best| best.length() < stated)
        };
        match (&self.outcome, self.stated) {
            (Outcome::Solved(minimum), Some(stated)) if stated != *minimum => {
                AuditStatus::WrongMinimum
            }
            (Outcome::Solved(_), _) => AuditStatus::Ok,
            (Outcome::Unreachable, _) => AuditStatus::Unreachable,
            (Outcome::GaveUp(bounds), Some(stated)) if rules_out(bounds, stated) => {
                AuditStatus::WrongMinimum
            }
            (Outcome::GaveUp(_), _) => AuditStatus::GaveUp,
        }
    }

    /// The true minimum, or what is known of it.
    pub fn minimum(&self) -> &Outcome<u128> {
        &self.outcome
    }
}

/// Solves a problem, and compares the minimum with the one `stated`.
///
/// ```
/// use disc_design::{AuditStatus, Problem, Rules, Solver, audit};
///
/// let problem = Problem::parse(Rules::board(&[5, 5, 5])?, "4,1/5,3,2/0", "2,1,4,5/0/3")?;
/// assert_eq!(audit(&Solver::new(), &problem, Some(5))?.status(), AuditStatus::WrongMinimum);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If a table given to the solver contradicts itself, or the minimum is above 2^128 − 1 moves.
pub fn audit(
    solver: &Solver,
    puzzle: &Puzzle,
    stated: Option<u128>,
) -> Result<Audited, SolveError> {
    Ok(Audited {
        stated,
        outcome: solver.distance(puzzle)?,
    })
}

/// Finds the problems that repeat an earlier one: under free rules, up to renaming the discs.
///
/// ```
/// use disc_design::{Duplicates, Problem, Rules};
///
/// let mut duplicates = Duplicates::new();
/// let first = Problem::parse(Rules::london(), "1/2/0", "2/1/0")?;
/// let second = Problem::parse(Rules::london(), "red/blue/0", "blue/red/0")?;
/// assert_eq!(duplicates.record(&first, "A1"), None);
/// assert_eq!(duplicates.record(&second, "A2"), Some(&"A1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Duplicates<T>(HashMap<Box<str>, T>);

impl<T> Duplicates<T> {
    /// One that has seen no problem.
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    /// The label of the first problem like this one. If this is the first, keeps its `label`.
    ///
    /// Under a condition, the order of equal stacks does not count either.
    pub fn record(&mut self, puzzle: &Puzzle, label: T) -> Option<&T> {
        let key = renaming::puzzle_key(puzzle, true);
        match self.0.entry(key.into()) {
            Entry::Occupied(first) => Some(first.into_mut()),
            Entry::Vacant(place) => {
                place.insert(label);
                None
            }
        }
    }
}

impl<T> Default for Duplicates<T> {
    fn default() -> Self {
        Self::new()
    }
}
