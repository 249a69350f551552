//! The 3,2,3 puzzle in one call.

use disc_core::{Notation, Problem, ProblemError, Rules};

use crate::Solver;

/// The fewest moves between two positions on the 3,2,3 board, and the first list of that length in
/// order of source and destination slot.
///
/// ```
/// use disc_solver::{MoveDiscsError, move_discs};
///
/// assert_eq!(move_discs("12300000", "12000300")?, (1, vec!["3->R".to_owned()]));
/// assert_eq!(move_discs("12345600", "21345600"), Err(MoveDiscsError::Unreachable));
/// # Ok::<(), MoveDiscsError>(())
/// ```
///
/// # Errors
///
/// If the texts are not two positions of this board with the same discs, or the goal cannot be
/// reached.
pub fn move_discs(start: &str, goal: &str) -> Result<(usize, Vec<String>), MoveDiscsError> {
    let problem = Problem::parse(Rules::default(), start, goal)?;
    let outcome = Solver::new()
        .solve(&problem)
        .expect("the solver's own tables are exact");
    // Every table of this board is small, so with no time limit the solver cannot give up.
    let solution = outcome.solved().ok_or(MoveDiscsError::Unreachable)?;
    let moves: Vec<String> = solution
        .moves()
        .map(|step| Notation::Arrow.format_move(problem.names(), step))
        .collect();
    Ok((moves.len(), moves))
}

/// Why [`move_discs`] has no moves to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveDiscsError {
    /// The start or the goal is not a position of this board.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// No moves lead from the start to the goal, as can happen with six discs or more.
    #[error("the goal cannot be reached")]
    Unreachable,
}
