//! A solver's settings, and the questions that can be asked.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use disc_budget::{Budget, Instant, Limits};
use disc_core::{Problem, Puzzle, Rules};

use crate::table::TableCache;
use crate::{BuildError, Outcome, Progress, Solution, SolveError, Table, TableError};

/// Which methods a solver may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The quickest that applies: a formula, a table, or search.
    #[default]
    Auto,
    /// Search from both ends, even where a table or a Hanoi formula applies.
    Search,
    /// Plain breadth-first search: slow, and simple enough to check the others against.
    Bfs,
}

/// Answers questions about problems of any board and rules, within limits.
///
/// A solver keeps the small tables that it builds, and its clones share them, so use one for many
/// problems. Short of a time limit, an answer never depends on the number of threads.
///
/// ```
/// use std::time::Duration;
/// use disc_solver::{Problem, Rules, Solver};
///
/// let solver = Solver::new().with_time_limit(Duration::from_secs(60));
/// let problem = Problem::parse(Rules::default(), "15040230", "45000231")?;
/// assert_eq!(solver.distance(&problem)?.solved(), Some(6));
/// assert_eq!(solver.best_moves(&problem)?.solved().unwrap()[0].disc(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    limits: Limits,
    pub(crate) strategy: Strategy,
    pub(crate) tables: Vec<Arc<Table>>,
    pub(crate) cache: Arc<TableCache>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with no time limit, a memory limit of 2 GiB, and all cores.
    pub fn new() -> Self {
        Self {
            limits: Limits::new(),
            strategy: Strategy::Auto,
            tables: Vec::new(),
            cache: Arc::default(),
        }
    }

    /// Sets the time that each call may take.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.limits = self.limits.with_time_limit(limit);
        self
    }

    /// Sets the moment at which every call gives up, for a job of many calls.
    #[must_use]
    pub fn with_deadline(mut self, deadline: Instant) -> Self {
        self.limits = self.limits.with_deadline(deadline);
        self
    }

    /// Sets the bytes that each call may hold, apart from tables given to the solver.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.limits = self.limits.with_memory_limit(bytes);
        self
    }

    /// Lets each call hold only an equal share of the memory limit, for `calls` calls that run
    /// side by side. A call then gives the answer that it would with the whole, or gives up.
    #[must_use]
    pub fn with_memory_shares(mut self, calls: usize) -> Self {
        self.limits = self.limits.with_memory_shares(calls);
        self
    }

    /// Sets the number of threads. With 0, work runs on rayon's current pool.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.limits = self.limits.with_threads(threads);
        self
    }

    /// Sets a callback that long jobs call often, from any thread. Breaking cancels the job.
    #[must_use]
    pub fn with_progress(
        mut self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.limits = self.limits.with_progress(observer);
        self
    }

    /// Sets which methods may be used.
    #[must_use]
    pub fn with_strategy(mut self, strategy: Strategy) -> Self {
        self.strategy = strategy;
        self
    }

    /// Adds a table, to be used for the problems that it [covers](Table::covers).
    #[must_use]
    pub fn with_table(mut self, table: impl Into<Arc<Table>>) -> Self {
        self.tables.push(table.into());
        self
    }

    /// A shortest solution. It has been replayed, unless a formula streams it.
    ///
    /// # Errors
    ///
    /// If the solver or a table given to it contradicts itself, or the minimum is above 2^128 − 1 moves.
    /// An unreachable goal or a limit is an [`Outcome`], not an error.
    pub fn solve(&self, problem: &Problem) -> Result<Outcome, SolveError> {
        self.solve_within(problem, &self.budget())
    }

    /// The length of a shortest solution.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn distance(&self, puzzle: &Puzzle) -> Result<Outcome<u128>, SolveError> {
        Ok(self
            .solve_puzzle(puzzle)?
            .map(|solution: Solution| solution.length()))
    }

    /// Builds the all-pairs table of a board with free rules.
    ///
    /// # Errors
    ///
    /// If the size rule holds, the discs do not fit, the table would be too large or too deep, or a
    /// limit is reached. What would not fit the memory limit is refused before any work.
    pub fn build_table(&self, rules: &Rules, discs: usize) -> Result<Table, BuildError> {
        Table::build(rules, discs, &self.budget())
    }

    /// Proves that every entry of a table is the true distance.
    ///
    /// # Errors
    ///
    /// If an entry is wrong, or a limit is reached.
    pub fn verify_table(&self, table: &Table) -> Result<(), TableError> {
        table.verify(&self.budget())
    }

    /// The budget of a job that starts now, for work of your own that must keep the same limits.
    pub fn budget(&self) -> Budget<'_> {
        self.limits.budget()
    }
}
