//! What a job says while it runs, and when it stops.

use std::fmt;

/// What made a job stop before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The progress callback asked to stop.
    Cancelled,
    /// The problem has more discs or stacks than any exact method here takes.
    Size,
}

impl Limit {
    /// A stable name for programs, such as `time`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
            Self::Size => "size",
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the work was interrupted",
            Self::Size => "there are too many discs and stacks to search",
        })
    }
}

/// How far a long job has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    done: u64,
    total: Option<u64>,
    lower_bound: Option<u64>,
    upper_bound: Option<u64>,
}

impl Progress {
    /// The progress of a job that knows how many positions it has to visit.
    pub fn sweeping(done: u64, total: u64) -> Self {
        Self {
            done,
            total: Some(total),
            lower_bound: None,
            upper_bound: None,
        }
    }

    /// The progress of a search that has proved a lower bound.
    pub fn searching(done: u64, lower_bound: u64) -> Self {
        Self {
            done,
            total: None,
            lower_bound: Some(lower_bound),
            upper_bound: None,
        }
    }

    /// The progress of a job that only counts the positions that it has visited.
    pub fn counting(done: u64) -> Self {
        Self {
            done,
            total: None,
            lower_bound: None,
            upper_bound: None,
        }
    }

    /// Adds the length of the shortest solution found, if there is one.
    #[must_use]
    pub fn with_upper_bound(self, upper_bound: Option<u64>) -> Self {
        Self {
            upper_bound,
            ..self
        }
    }

    /// The positions visited so far.
    pub fn done(self) -> u64 {
        self.done
    }

    /// The most positions that the job can visit, where that is known.
    pub fn total(self) -> Option<u64> {
        self.total
    }

    /// In a search, the fewest moves not yet ruled out.
    pub fn lower_bound(self) -> Option<u128> {
        self.lower_bound.map(u128::from)
    }

    /// In a search that improves its solution as it goes, the length of the shortest so far.
    pub fn upper_bound(self) -> Option<u128> {
        self.upper_bound.map(u128::from)
    }
}
