//! What one job may spend: time, memory and threads.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::Instant;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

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
}

impl Progress {
    pub(crate) fn sweeping(done: u64, total: u64) -> Self {
        Self {
            done,
            total: Some(total),
            lower_bound: None,
        }
    }

    pub(crate) fn searching(done: u64, lower_bound: u64) -> Self {
        Self {
            done,
            total: None,
            lower_bound: Some(lower_bound),
        }
    }

    pub(crate) fn tracing(done: u64) -> Self {
        Self {
            done,
            total: None,
            lower_bound: None,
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
}

pub(crate) type Observer<'a> = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a;

/// The threads of a solver: rayon's current pool, or so many of its own, started on first use.
#[derive(Debug, Default)]
pub(crate) struct Workers {
    count: Option<usize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    pub(crate) fn new(count: usize) -> Self {
        Self {
            count: (count > 0).then_some(count),
            pool: OnceLock::new(),
        }
    }

    fn map<T: Send, R: Send>(&self, items: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
        let pool = match self.count {
            _ if items.len() < 2 => None,
            None => return items.into_par_iter().map(work).collect(),
            Some(1) => None,
            // If the system refuses the threads, the caller's own will do.
            Some(count) => self
                .pool
                .get_or_init(|| ThreadPoolBuilder::new().num_threads(count).build().ok())
                .as_ref(),
        };
        match pool {
            Some(pool) => pool.install(|| items.into_par_iter().map(work).collect()),
            None => items.into_iter().map(work).collect(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub(crate) deadline: Option<Instant>,
    /// The bytes that may still be taken.
    pub(crate) memory: u64,
    /// The solver's whole limit. Methods are chosen by it, so that a share of it changes no answer.
    pub(crate) memory_limit: u64,
    pub(crate) workers: &'a Workers,
    pub(crate) observer: Option<&'a Observer<'a>>,
}

impl Budget<'_> {
    /// Reports progress, and fails if the job must stop.
    pub(crate) fn check(&self, progress: Progress) -> Result<(), Limit> {
        if self
            .observer
            .is_some_and(|observer| observer(progress).is_break())
        {
            Err(Limit::Cancelled)
        } else if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn fits(&self, bytes: u64) -> Result<(), Limit> {
        if bytes <= self.memory {
            Ok(())
        } else {
            Err(Limit::Memory)
        }
    }

    /// What is left once `bytes` are taken.
    pub(crate) fn less(&self, bytes: u64) -> Self {
        Self {
            memory: self.memory.saturating_sub(bytes),
            ..*self
        }
    }

    /// Works on the items in parallel. The results keep their order.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        self.workers.map(items, work)
    }

    /// As [`map`](Self::map), but on this thread alone unless the work is `large`.
    pub(crate) fn map_if<T: Send, R: Send>(
        &self,
        large: bool,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        if large {
            self.map(items, work)
        } else {
            items.into_iter().map(work).collect()
        }
    }
}
