//! The solver's questions for any puzzle. One that is a problem keeps its formulas and tables.

use disc_budget::{Budget, Finding};
use disc_core::{Move, Position, Puzzle};

use crate::folding::Folding;
use crate::position_set::PositionSet;
use crate::{
    Corridor, Method, Outcome, ShortestSolutions, Solution, SolveError, Solver, Strategy, bfs,
    conditions, confirm,
};

impl Solver {
    /// As [`solve`](Self::solve), for any puzzle.
    ///
    /// ```
    /// use disc_solver::{Puzzle, RuleSet, Solver};
    ///
    /// let level = Puzzle::parse(RuleSet::Water, "ABAB;BABA;;", "grouped")?;
    /// assert_eq!(Solver::new().solve_puzzle(&level)?.solved().unwrap().length(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_puzzle(&self, puzzle: &Puzzle) -> Result<Outcome, SolveError> {
        self.solve_puzzle_within(puzzle, None, &self.budget())
    }

    /// As [`best_moves`](Self::best_moves), for any puzzle.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn best_moves_of_puzzle(&self, puzzle: &Puzzle) -> Result<Outcome<Vec<Move>>, SolveError> {
        if let Some(problem) = puzzle.to_problem() {
            return self.best_moves(&problem);
        }
        let budget = self.budget();
        let shortest = match self.solve_puzzle_within(puzzle, None, &budget)?.answer() {
            Ok(solution) if solution.length() == 0 => return Ok(Outcome::Solved(Vec::new())),
            Ok(solution) => solution,
            Err(other) => return Ok(other),
        };
        // Moves onto any of several empty stacks are one question.
        let mut asked = PositionSet::folded(&Folding::of_stacks(puzzle.clone()), 0);
        let (mut best, mut are_closer) = (Vec::new(), Vec::new());
        for step in shortest
            .moves()
            .take(1)
            .chain(puzzle.legal_moves(puzzle.start()))
        {
            let mut next = puzzle.start().clone();
            puzzle.play(&mut next, step).expect("the move is legal");
            let number = match asked.insert(&next, &budget) {
                Ok(number) => number,
                Err(limit) => {
                    return Ok(Outcome::gave_up(limit, shortest.length(), Some(shortest)));
                }
            };
            if are_closer.is_empty() {
                are_closer.push(true);
                continue;
            } else if number == are_closer.len() {
                let rest = puzzle
                    .with_start(next)
                    .expect("a legal move keeps to the rules");
                are_closer.push(
                    match self.solve_puzzle_within(&rest, Some(shortest.length()), &budget)? {
                        Outcome::Solved(rest) if rest.length() < shortest.length() - 1 => {
                            return Err(SolveError::below_proof(puzzle, rest.length() + 1));
                        }
                        Outcome::Solved(rest) => rest.length() < shortest.length(),
                        Outcome::Unreachable => false,
                        Outcome::GaveUp(bounds) => {
                            return Ok(Outcome::gave_up(
                                bounds.limit(),
                                shortest.length(),
                                Some(shortest),
                            ));
                        }
                    },
                );
            }
            best.extend(are_closer[number].then_some(step));
        }
        Ok(Outcome::Solved(best))
    }

    /// As [`all_shortest`](Self::all_shortest), for any puzzle. Solutions that use different empty
    /// stacks count apart.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn all_shortest_of_puzzle(
        &self,
        puzzle: &Puzzle,
    ) -> Result<Outcome<ShortestSolutions>, SolveError> {
        if let Some(problem) = puzzle.to_problem() {
            return self.all_shortest(&problem);
        }
        let folding = Folding::of_stacks(puzzle.clone());
        Ok(self
            .folded_corridor(&folding, 0)?
            .map(|corridor| ShortestSolutions::along(corridor, Method::Search, Some(folding))))
    }

    /// As [`corridor`](Self::corridor), for any puzzle. Under a condition it may have many goals.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn corridor_of_puzzle(
        &self,
        puzzle: &Puzzle,
        extra: u8,
    ) -> Result<Outcome<Corridor>, SolveError> {
        match puzzle.to_problem() {
            Some(problem) => self.corridor(&problem, extra),
            None => self.folded_corridor(&Folding::of_discs(puzzle.clone()), extra),
        }
    }

    fn folded_corridor(
        &self,
        folding: &Folding,
        extra: u8,
    ) -> Result<Outcome<Corridor>, SolveError> {
        let (puzzle, budget) = (&folding.puzzle, self.budget());
        let shortest = match self.solve_puzzle_within(puzzle, None, &budget)?.answer() {
            Ok(solution) => solution,
            Err(other) => return Ok(other),
        };
        let may_reach =
            |position: &Position, moves: u128| u128::from(lower_bound(puzzle, position)) <= moves;
        let corridor = Corridor::trace(
            folding,
            shortest.length().saturating_add(extra.into()),
            may_reach,
            &budget,
        );
        confirm::corridor(puzzle, shortest, corridor)
    }

    /// With `below`, a puzzle that has no shorter solution may be called unreachable.
    pub(crate) fn solve_puzzle_within(
        &self,
        puzzle: &Puzzle,
        below: Option<u128>,
        budget: &Budget<'_>,
    ) -> Result<Outcome, SolveError> {
        if let Some(problem) = puzzle.to_problem() {
            return self.solve_within(&problem, budget);
        } else if puzzle.is_hidden() {
            return Err(SolveError::Hidden);
        }
        confirm::solution_of_puzzle(puzzle, self.find_solution_of_puzzle(puzzle, below, budget)?)
    }

    fn find_solution_of_puzzle(
        &self,
        puzzle: &Puzzle,
        below: Option<u128>,
        budget: &Budget<'_>,
    ) -> Result<Outcome, SolveError> {
        if self.strategy == Strategy::Bfs {
            return Ok(bfs::solve_folded(
                &Folding::of_discs(puzzle.clone()),
                budget,
            ));
        } else if let Some(outcome) = conditions::settle(self, puzzle, budget)? {
            return Ok(outcome);
        }
        let listed = |moves: Vec<Move>| Solution::listed(moves, Method::Search);
        Ok(
            match on_table(puzzle, budget).or_else(|| {
                tuned(
                    puzzle,
                    below.and_then(|below| below.try_into().ok()),
                    budget,
                )
            }) {
                Some(Finding::Shortest(moves)) => Outcome::Solved(listed(moves)),
                Some(Finding::Nothing) => Outcome::Unreachable,
                Some(Finding::Stopped {
                    limit,
                    lower_bound,
                    best,
                }) => {
                    let is_solvable = best.is_none() && is_sortable(puzzle);
                    Outcome::gave_up(limit, lower_bound.into(), best.map(listed))
                        .solvable_if(is_solvable)
                }
                None => match bfs::solve_folded(&Folding::of_stacks(puzzle.clone()), budget) {
                    Outcome::GaveUp(bounds) => Outcome::gave_up(
                        bounds.limit(),
                        bounds
                            .lower_bound()
                            .max(lower_bound(puzzle, puzzle.start()).into()),
                        None,
                    ),
                    outcome => outcome,
                },
            },
        )
    }
}

#[cfg(feature = "blocks")]
use disc_blocks::solve as on_table;

#[cfg(not(feature = "blocks"))]
fn on_table(_: &Puzzle, _: &Budget<'_>) -> Option<Finding<Vec<Move>>> {
    None
}

#[cfg(feature = "sort")]
fn tuned(puzzle: &Puzzle, below: Option<u64>, budget: &Budget<'_>) -> Option<Finding<Vec<Move>>> {
    // The bay's own heuristics can fail where it is crowded, and this construction cannot.
    let known = disc_sort::sorted_position(puzzle).and_then(|goal| {
        let problem =
            disc_core::Problem::new(puzzle.rules().clone(), puzzle.start().clone(), goal).ok()?;
        crate::construct::solve(&problem, budget).ok()
    });
    match known {
        Some(known) => disc_sort::improve(puzzle, known, below, budget),
        None => disc_sort::solve(puzzle, below, budget),
    }
}

#[cfg(feature = "sort")]
fn is_sortable(puzzle: &Puzzle) -> bool {
    disc_sort::sorted_position(puzzle).is_some()
}

#[cfg(not(feature = "sort"))]
fn is_sortable(_: &Puzzle) -> bool {
    false
}

#[cfg(not(feature = "sort"))]
fn tuned(_: &Puzzle, _: Option<u64>, _: &Budget<'_>) -> Option<Finding<Vec<Move>>> {
    None
}

/// No solution from this position has fewer moves.
pub(crate) fn lower_bound(puzzle: &Puzzle, position: &Position) -> u64 {
    let bound = conditions::misplaced(puzzle, position);
    #[cfg(feature = "blocks")]
    let bound = bound.max(disc_blocks::lower_bound(puzzle, position));
    #[cfg(feature = "sort")]
    let bound = bound.max(disc_sort::lower_bound(puzzle, position));
    bound
}
