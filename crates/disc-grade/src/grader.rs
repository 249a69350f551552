//! Settings, and the way from text to a report.

use std::io::{self, Read};
use std::time::Duration;

use disc_core::{Notation, NotationError, Problem, WrittenMoves};
use disc_solver::{SolveError, Solver};

use crate::oracle::Oracle;
use crate::replay::Replay;
use crate::{Place, Report, Unreadable, Verdict};

const MAX_ANSWER_BYTES: u64 = 256 << 20;

/// Reads answers and judges them.
#[derive(Clone, Debug)]
pub struct Grader {
    solver: Solver,
    time_limit: Duration,
    notation: Option<Notation>,
}

impl Default for Grader {
    fn default() -> Self {
        Self::new()
    }
}

impl Grader {
    /// A grader that detects the notation, and searches for at most 5 seconds an answer.
    pub fn new() -> Self {
        Self {
            solver: Solver::new(),
            time_limit: Duration::from_secs(5),
            notation: None,
        }
    }

    /// Sets the solver that finds distances. The grader's time limit replaces its own.
    #[must_use]
    pub fn with_solver(mut self, solver: Solver) -> Self {
        self.solver = solver;
        self
    }

    /// Sets the time that all the searches for one answer may take. Legality needs none.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit;
        self
    }

    /// Sets the notation that answers should be in.
    #[must_use]
    pub fn with_notation(mut self, notation: Notation) -> Self {
        self.notation = Some(notation);
        self
    }

    /// Judges one answer.
    pub fn grade(&self, problem: &Problem, answer: impl Read) -> Result<Report, GradeError> {
        let mut bytes = Vec::new();
        if answer.take(MAX_ANSWER_BYTES).read_to_end(&mut bytes)? as u64 == MAX_ANSWER_BYTES {
            return Err(io::Error::other("an answer takes less than 256 MiB").into());
        }
        let text = String::from_utf8_lossy(&bytes);
        let starts: Vec<usize> = std::iter::once(0)
            .chain(text.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        let line_of = |offset: usize| starts.partition_point(|&start| start <= offset);
        let place = |offset: usize| {
            let start = starts[line_of(offset) - 1];
            Place::new(
                line_of(offset) as u64,
                text[start..].lines().next().unwrap_or(""),
                offset - start,
            )
        };
        let mut oracle = Oracle::new(problem, &self.solver, self.time_limit);
        let mut replay = Replay::new(problem);
        match self.read(problem, &text) {
            Ok((notation, list)) => {
                for (&written, &offset) in list.moves().iter().zip(list.offsets()) {
                    replay.play(
                        written,
                        line_of(offset) as u64,
                        || place(offset),
                        &mut oracle,
                    )?;
                }
                Ok(Report {
                    notation: Some(notation),
                    stated_count: list.stated_count(),
                    ..replay.finish(&mut oracle)?
                })
            }
            Err(error) => {
                let unreadable = Some(Unreadable {
                    place: place(error.offset()),
                    reason: error.to_string(),
                });
                Ok(Report {
                    verdict: Verdict::Unreadable,
                    unreadable,
                    ..replay.finish(&mut oracle)?
                })
            }
        }
    }

    /// The first notation that fits, or else the error of the one that fits longest.
    fn read(
        &self,
        problem: &Problem,
        text: &str,
    ) -> Result<(Notation, WrittenMoves), NotationError> {
        let parse = |notation: Notation| {
            notation
                .parse(problem.names(), text)
                .map(|list| (notation, list))
        };
        let first = parse(self.notation.unwrap_or(Notation::Arrow));
        let others = Notation::ALL.iter().filter(|_| self.notation.is_none());
        others.fold(first, |best, &notation| {
            best.or_else(|best| {
                parse(notation).map_err(|error| {
                    if error.offset() > best.offset() {
                        error
                    } else {
                        best
                    }
                })
            })
        })
    }
}

/// Why an answer got no report. A bad answer is no error: it gets a verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GradeError {
    /// The answer's source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The solver failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
}
