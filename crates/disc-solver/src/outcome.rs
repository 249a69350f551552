//! What a solver answers.

use std::iter::FusedIterator;
use std::sync::Arc;

use disc_budget::Finding;
use disc_core::{Move, Puzzle};
use hanoi::{Plan, PlanMoves};

use crate::{Limit, TableError};

/// The three ways that a question about a problem can end.
#[derive(Clone, Debug)]
#[must_use]
pub enum Outcome<T = Solution> {
    /// The answer, proved.
    Solved(T),
    /// It is proved that no moves lead from the start to the goal.
    Unreachable,
    /// A limit came before a proof.
    GaveUp(GaveUp),
}

impl Outcome {
    /// What a search has found, with the lower bound and the solution that were known before it.
    pub(crate) fn of_search(
        finding: Finding<Vec<Move>>,
        lower_bound: u128,
        known: Option<Solution>,
    ) -> Self {
        let listed = |moves| Solution::listed(moves, Method::Search);
        match finding {
            Finding::Shortest(moves) => Self::Solved(listed(moves)),
            Finding::Nothing => known.map_or(Self::Unreachable, Self::Solved),
            Finding::Stopped {
                limit,
                lower_bound: proved,
                best,
            } => Self::gave_up(
                limit,
                lower_bound.max(proved.into()),
                best.map(listed).or(known),
            ),
        }
    }
}

impl<T> Outcome<T> {
    /// The proved answer, if there is one.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(answer) => Some(answer),
            Self::Unreachable | Self::GaveUp(_) => None,
        }
    }

    /// Converts the answer, and keeps the other outcomes.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self.answer() {
            Ok(answer) => Outcome::Solved(convert(answer)),
            Err(other) => other,
        }
    }

    pub(crate) fn answer<U>(self) -> Result<T, Outcome<U>> {
        match self {
            Self::Solved(answer) => Ok(answer),
            Self::Unreachable => Err(Outcome::Unreachable),
            Self::GaveUp(bounds) => Err(Outcome::GaveUp(bounds)),
        }
    }

    pub(crate) fn gave_up(limit: Limit, lower_bound: u128, best: Option<Solution>) -> Self {
        Self::GaveUp(GaveUp {
            limit,
            lower_bound,
            is_solvable: best.is_some(),
            best: best.map(Box::new),
        })
    }

    /// Adds that a solution is proved to exist, although none may have been found.
    #[cfg(feature = "sort")]
    pub(crate) fn known_solvable(mut self) -> Self {
        if let Self::GaveUp(bounds) = &mut self {
            bounds.is_solvable = true;
        }
        self
    }
}

/// What was known when a limit was reached.
#[derive(Clone, Debug)]
pub struct GaveUp {
    is_solvable: bool,
    limit: Limit,
    lower_bound: u128,
    best: Option<Box<Solution>>,
}

impl GaveUp {
    /// Whether it is proved that there is a solution, even if none was found in time.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }

    /// The limit that was reached.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// It is proved that no solution has fewer moves than this.
    pub fn lower_bound(&self) -> u128 {
        self.lower_bound
    }

    /// The shortest legal solution found. It is proved shortest only if its length is the
    /// [lower bound](Self::lower_bound), as when counting all the solutions gave up.
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_deref()
    }
}

/// Says which limit was reached, and what is proved.
impl std::fmt::Display for GaveUp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (least, plural) = (
            self.lower_bound,
            if self.lower_bound == 1 { "" } else { "s" },
        );
        write!(f, "gave up, as {}: ", self.limit)?;
        match self.best().map(Solution::length) {
            Some(best) if best == least => write!(
                f,
                "{best} is the proved minimum, but not every solution was found"
            ),
            Some(best) => write!(
                f,
                "at least {least} move{plural} needed; the best found has {best}, and is not proved shortest"
            ),
            None => write!(
                f,
                "at least {least} move{plural} needed; no solution was found"
            ),
        }
    }
}

/// Writes the answer, `unreachable`, or the bounds.
impl<T: std::fmt::Display> std::fmt::Display for Outcome<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Solved(answer) => answer.fmt(f),
            Self::Unreachable => f.write_str("unreachable"),
            Self::GaveUp(bounds) => bounds.fmt(f),
        }
    }
}

/// How a solution was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A formula or a recursion.
    Formula,
    /// An all-pairs distance table.
    Table,
    /// Search from both ends.
    Search,
    /// Plain breadth-first search.
    Bfs,
    /// Placing the discs one by one, which always works but is seldom shortest.
    Construction,
}

impl Method {
    /// A stable name for programs, such as `table`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Formula => "formula",
            Self::Table => "table",
            Self::Search => "search",
            Self::Bfs => "bfs",
            Self::Construction => "construction",
        }
    }
}

impl std::fmt::Display for Method {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.code())
    }
}

/// Legal moves from a start to its goal. In [`Outcome::Solved`] it is a shortest solution.
#[derive(Clone, Debug)]
pub struct Solution {
    steps: Steps,
    method: Method,
}

#[derive(Clone, Debug)]
enum Steps {
    Listed(Arc<[Move]>),
    Planned(Plan),
}

impl Solution {
    pub(crate) fn listed(moves: Vec<Move>, method: Method) -> Self {
        Self {
            steps: Steps::Listed(moves.into()),
            method,
        }
    }

    pub(crate) fn planned(plan: Plan) -> Self {
        Self {
            steps: Steps::Planned(plan),
            method: Method::Formula,
        }
    }

    /// Whether a formula makes the moves as they are asked for.
    pub(crate) fn is_streamed(&self) -> bool {
        matches!(self.steps, Steps::Planned(_))
    }

    /// The number of moves.
    pub fn length(&self) -> u128 {
        match &self.steps {
            Steps::Listed(moves) => moves.len() as u128,
            Steps::Planned(plan) => plan.length(),
        }
    }

    /// How it was found.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The moves. Those of a formula are made as they are asked for, and may be endless in
    /// practice: look at the [`length`](Self::length) before collecting them.
    pub fn moves(&self) -> Moves {
        Moves(match &self.steps {
            Steps::Listed(moves) => Source::Listed(Arc::clone(moves), 0),
            Steps::Planned(plan) => Source::Planned(plan.moves()),
        })
    }
}

/// Writes one move a line, with the stacks as letters.
impl std::fmt::Display for Solution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.moves().try_for_each(|step| writeln!(f, "{step}"))
    }
}

/// The moves of a [`Solution`].
#[derive(Clone, Debug)]
pub struct Moves(Source);

#[derive(Clone, Debug)]
enum Source {
    Listed(Arc<[Move]>, usize),
    Planned(PlanMoves),
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        match &mut self.0 {
            Source::Listed(moves, done) => moves.get(*done).copied().inspect(|_| *done += 1),
            Source::Planned(moves) => moves.next(),
        }
    }

    fn nth(&mut self, count: usize) -> Option<Move> {
        match &mut self.0 {
            Source::Listed(moves, done) => *done = done.saturating_add(count).min(moves.len()),
            Source::Planned(moves) => moves.skip_moves(count as u128),
        }
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.0 {
            Source::Listed(moves, done) => moves[*done..].iter().size_hint(),
            Source::Planned(moves) => moves.size_hint(),
        }
    }
}

impl FusedIterator for Moves {}

/// Why a question has no outcome at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A table given to the solver contradicts itself.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The shortest solution has more than 2^128 − 1 moves.
    #[error("{}", hanoi::Error::TooLong)]
    TooLong,
    /// The level [is hidden](Puzzle::is_hidden), so only [`next_reveal`](crate::Solver::next_reveal) answers.
    #[error(
        "the counts do not settle every ?, so the level has no one solution or minimum; solving it gives the moves to the next reveal"
    )]
    Hidden,
    /// The solver has contradicted itself, which is a fault in `disc` and not in the question.
    #[error("internal error in {puzzle}: {fault}. The fault is in disc, so please report it")]
    #[non_exhaustive]
    Internal {
        /// The puzzle's id.
        puzzle: String,
        /// What went wrong.
        fault: String,
    },
}

impl SolveError {
    pub(crate) fn internal(puzzle: &Puzzle, fault: impl Into<String>) -> Self {
        Self::Internal {
            puzzle: puzzle.id(),
            fault: fault.into(),
        }
    }

    /// The error for a solution of `length` moves, where it was proved that none is so short.
    #[doc(hidden)]
    pub fn below_proof(puzzle: &Puzzle, length: u128) -> Self {
        let fault = format!("a solution of length {length} exists, but was proved impossible");
        Self::internal(puzzle, fault)
    }
}
