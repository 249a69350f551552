//! The solver's questions for any puzzle. One that is a problem keeps its formulas and tables.

use disc_budget::Budget;
use disc_core::{Move, Position, Puzzle};

use crate::{
    Corridor, Method, Outcome, ShortestSolutions, SolveError, Solver, Strategy, bfs, conditions,
    confirm, methods,
};
use disc_graph::Folding;
use disc_graph::PositionSet;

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

    /// Every first move of a shortest solution, in order of source and destination.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn best_moves(&self, puzzle: &Puzzle) -> Result<Outcome<Vec<Move>>, SolveError> {
        if let Some(problem) = puzzle.to_problem() {
            return self.best_moves_of_problem(&problem);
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

    /// All the shortest solutions, to be counted or listed. Those that use different empty stacks count
    /// apart.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn all_shortest(&self, puzzle: &Puzzle) -> Result<Outcome<ShortestSolutions>, SolveError> {
        if let Some(problem) = puzzle.to_problem() {
            return self.all_shortest_within(&problem, &self.budget());
        }
        let folding = Folding::of_stacks(puzzle.clone());
        Ok(self
            .folded_corridor(&folding, 0)?
            .map(|corridor| ShortestSolutions::along(corridor, Method::Search, Some(folding))))
    }

    /// The graph of the solutions that have at most `extra` moves more than the minimum. Under a
    /// condition it may have many goals.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn corridor(&self, puzzle: &Puzzle, extra: u8) -> Result<Outcome<Corridor>, SolveError> {
        let Some(problem) = puzzle.to_problem() else {
            return self.folded_corridor(&Folding::of_discs(puzzle.clone()), extra);
        };
        let budget = self.budget();
        match self.solve_within(&problem, &budget)?.answer() {
            Ok(shortest) => self.corridor_around(&problem, shortest, extra, &budget),
            Err(other) => Ok(other),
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
        let may_reach = |position: &Position, moves: u128| {
            u128::from(methods::lower_bound(puzzle, position)) <= moves
        };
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
        confirm::solution(puzzle, self.find_solution_of_puzzle(puzzle, below, budget)?)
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
        let below = below.and_then(|below| below.try_into().ok());
        if let Some(outcome) = methods::search(puzzle, below, budget) {
            return Ok(outcome);
        }
        Ok(
            match bfs::solve_folded(&Folding::of_stacks(puzzle.clone()), budget) {
                Outcome::GaveUp(bounds) => {
                    let own_bound = methods::lower_bound(puzzle, puzzle.start());
                    Outcome::gave_up(
                        bounds.limit(),
                        bounds.lower_bound().max(own_bound.into()),
                        None,
                    )
                }
                outcome => outcome,
            },
        )
    }
}
