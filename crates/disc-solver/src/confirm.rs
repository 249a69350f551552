//! Holds each result to what can be checked at once, so that a fault in a method is an error and never
//! a wrong answer.

use disc_core::Puzzle;

use crate::{Corridor, Limit, Outcome, Solution, SolveError};

/// Replays the solution, or the best one at a limit.
pub(crate) fn solution(puzzle: &Puzzle, outcome: Outcome) -> Result<Outcome, SolveError> {
    let (solution, lower_bound) = match &outcome {
        Outcome::Solved(solution) => (Some(solution), 0),
        Outcome::GaveUp(bounds) => (bounds.best(), bounds.lower_bound()),
        Outcome::Unreachable => (None, 0),
    };
    match solution {
        Some(solution) if !solution.is_streamed() && !puzzle.is_solved_by(solution.moves()) => Err(
            SolveError::internal(puzzle, "the moves that were found do not solve it"),
        ),
        Some(solution) if solution.length() < lower_bound => {
            Err(SolveError::below_proof(puzzle, solution.length()))
        }
        _ => Ok(outcome),
    }
}

/// A corridor is a second search, so it must agree with the first on the minimum.
pub(crate) fn corridor(
    puzzle: &Puzzle,
    shortest: Solution,
    traced: Result<Corridor, Limit>,
) -> Result<Outcome<Corridor>, SolveError> {
    let minimum = shortest.length();
    let corridor = match traced {
        Ok(corridor) => corridor,
        Err(limit) => return Ok(Outcome::gave_up(limit, minimum, Some(shortest))),
    };
    let start = corridor.waypoints().first();
    match start.map(|start| start.remaining() as u128) {
        Some(length) if length == minimum => Ok(Outcome::Solved(corridor)),
        Some(length) if length < minimum => Err(SolveError::below_proof(puzzle, length)),
        _ => Err(SolveError::internal(
            puzzle,
            "a second search lost its shortest solutions",
        )),
    }
}

#[cfg(test)]
mod tests {
    use disc_core::{Move, Problem, RuleSet};

    use super::*;
    use crate::{Method, Solver};

    fn listed(moves: &[(u16, usize, usize)]) -> Solution {
        let moves = moves
            .iter()
            .map(|&(disc, from, to)| Move::new(disc, from, to));
        Solution::listed(moves.collect(), Method::Search)
    }

    #[test]
    fn moves_that_are_illegal_or_fall_short_are_an_error() {
        let problem = Problem::hanoi(2).unwrap();
        let puzzle = Puzzle::from(problem.clone());
        let right = [(1, 0, 1), (2, 0, 2), (1, 1, 2)];
        for (moves, is_right) in [
            (&right[..], true),
            (&right[..2], false),
            (&right[1..], false),
        ] {
            let at_a_limit = Outcome::gave_up(Limit::Time, 0, Some(listed(moves)));
            for outcome in [Outcome::Solved(listed(moves)), at_a_limit] {
                assert_eq!(solution(&problem, outcome.clone()).is_ok(), is_right);
                assert_eq!(solution(&puzzle, outcome).is_ok(), is_right);
            }
        }
        let overstated = Outcome::gave_up(Limit::Time, 4, Some(listed(&right)));
        assert!(solution(&problem, overstated).is_err());
    }

    #[test]
    fn a_corridor_that_has_a_shorter_solution_is_an_error() {
        let puzzle = Puzzle::parse(RuleSet::Hanoi, "1//", "//1").unwrap();
        let traced = Solver::new().corridor(&puzzle, 1).unwrap();
        let detour = listed(&[(1, 0, 1), (1, 1, 2)]);
        let error = corridor(&puzzle, detour, Ok(traced.solved().unwrap())).unwrap_err();
        assert!(error.to_string().contains("please report"), "{error}");
    }
}
