//! Settings, and the way from text to a report.

use std::io::{self, Read};
use std::time::Duration;

use disc_core::{Notation, Problem};
use disc_solver::{SolveError, Solver};

use crate::oracle::Oracle;
use crate::read::{self, Reading};
use crate::replay::Replay;
use crate::{Deviation, Report, Unreadable, Verdict};

/// Which list counts, where an answer holds several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// The first complete one.
    First,
    /// The last complete one.
    #[default]
    Last,
}

/// The number of the first peg, where an answer numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PegBase {
    /// Pegs count from 0.
    Zero,
    /// Pegs count from 1.
    One,
}

/// Reads answers and judges them.
///
/// ```
/// use disc_core::{Problem, Rules};
/// use disc_grade::{Deviation, Grader, Verdict};
///
/// let problem = Problem::parse(Rules::hanoi(3)?, "1//", "//1")?;
/// let answer = "Move disk 1 from Peg 1 to Peg 3.".as_bytes();
/// assert_eq!(Grader::new().grade(&problem, answer)?.deviations(), [Deviation::Wording]);
/// assert_eq!(Grader::new().with_strict(true).grade(&problem, answer)?.verdict(), Verdict::Unreadable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grader {
    solver: Solver,
    time_limit: Duration,
    notation: Option<Notation>,
    strict: bool,
    pick: Pick,
    peg_base: Option<PegBase>,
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
            strict: false,
            pick: Pick::Last,
            peg_base: None,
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

    /// Sets the notation that answers should be in. Another is still read, as a deviation.
    #[must_use]
    pub fn with_notation(mut self, notation: Notation) -> Self {
        self.notation = Some(notation);
        self
    }

    /// Sets whether any deviation makes an answer unreadable.
    #[must_use]
    pub fn with_strict(mut self, strict: bool) -> Self {
        self.strict = strict;
        self
    }

    /// Sets which list counts, where an answer holds several.
    #[must_use]
    pub fn with_pick(mut self, pick: Pick) -> Self {
        self.pick = pick;
        self
    }

    /// Sets the number of the first peg, instead of telling it from the notation and the numbers.
    #[must_use]
    pub fn with_peg_base(mut self, base: PegBase) -> Self {
        self.peg_base = Some(base);
        self
    }

    /// Judges one answer, of any length, in constant memory.
    pub fn grade(&self, problem: &Problem, answer: impl Read) -> Result<Report, GradeError> {
        let oracle = Oracle::new(problem, &self.solver, self.time_limit);
        let Reading {
            list,
            mut deviations,
            first_text,
            refusal,
            mut oracle,
        } = read::read(answer, oracle, self.pick)?;
        let (mut report, fault) = match list {
            Some(mut list) => {
                let report = list.take_replay(self.peg_base).finish(&mut oracle)?;
                let notation = list.notation();
                if self
                    .notation
                    .zip(notation)
                    .is_some_and(|(asked, found)| asked != found)
                {
                    deviations.note(Deviation::OtherNotation, || list.place.clone());
                }
                if list.fault.is_none()
                    && list
                        .stated_count
                        .is_some_and(|count| count != report.length)
                {
                    deviations.note(Deviation::WrongCount, || list.place.clone());
                }
                list.deviations
                    .0
                    .into_iter()
                    .for_each(|(kind, place)| deviations.note(kind, || place));
                (
                    Report {
                        notation,
                        stated_count: list.stated_count,
                        ..report
                    },
                    list.fault,
                )
            }
            None => {
                let fault = first_text.map(|place| Unreadable {
                    place,
                    reason: "no moves were found".to_owned(),
                });
                (Replay::new(problem).finish(&mut oracle)?, fault)
            }
        };
        let earliest = deviations.0.iter().min_by_key(|(kind, place)| {
            (
                *kind != Deviation::OtherNotation,
                place.line(),
                place.column(),
            )
        });
        let intolerable = earliest
            .filter(|_| self.strict)
            .map(|(kind, place)| Unreadable {
                place: place.clone(),
                reason: format!("strict reading tolerates no deviation, and here is one: {kind}"),
            });

        report.unreadable = refusal.or(fault).or(intolerable);
        if report.unreadable.is_some() {
            report.verdict = Verdict::Unreadable;
        }
        report.deviations = deviations.0.into_iter().map(|(kind, _)| kind).collect();
        report.deviations.sort_unstable();
        Ok(report)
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
