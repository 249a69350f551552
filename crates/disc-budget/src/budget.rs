//! What one job may still spend.

use std::fmt;
use std::ops::ControlFlow;

use crate::workers::Workers;
use crate::{Instant, Limit, Progress, system};

pub(crate) type Observer<'a> = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a;

/// The time, memory and threads of one job.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub(crate) deadline: Option<Instant>,
    pub(crate) memory: u64,
    pub(crate) memory_limit: u64,
    pub(crate) shares: u64,
    pub(crate) workers: Option<&'a Workers>,
    pub(crate) observer: Option<&'a Observer<'a>>,
    /// What a part reports in place of its own progress.
    pub(crate) progress: Option<Progress>,
}

impl Budget<'_> {
    /// Reports progress. A job calls this at least every few milliseconds.
    ///
    /// # Errors
    ///
    /// If the time is up, or the job is cancelled.
    pub fn check(&self, progress: Progress) -> Result<(), Limit> {
        let progress = self.progress.unwrap_or(progress);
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

    /// Asks to hold `bytes` in all. A job calls this before it grows.
    ///
    /// # Errors
    ///
    /// If that is more than the budget has, or than the system would give.
    #[inline]
    pub fn grant(&self, bytes: u64) -> Result<(), Limit> {
        let is_granted =
            bytes <= self.memory && system::has_room(bytes.saturating_mul(self.shares));
        if is_granted {
            Ok(())
        } else {
            Err(Limit::Memory)
        }
    }

    /// The bytes that the job may hold.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The whole limit, of which the job may have only a share. Choose methods by this, so that a
    /// share changes no answer.
    #[doc(hidden)]
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit
    }

    /// Whether the job has only a share of the memory.
    #[doc(hidden)]
    pub fn is_share(&self) -> bool {
        self.shares > 1
    }

    /// What is left once `bytes` are taken.
    #[must_use]
    #[doc(hidden)]
    pub fn less(self, bytes: u64) -> Self {
        Self {
            memory: self.memory.saturating_sub(bytes),
            ..self
        }
    }

    /// The budget with the whole limit, for what is built once and serves every share.
    #[must_use]
    #[doc(hidden)]
    pub fn unshared(self) -> Self {
        Self {
            memory: self.memory_limit,
            shares: 1,
            ..self
        }
    }

    /// The budget of one of `parts` equal parts that run side by side. A part has one thread and an equal
    /// share of the memory, and reports the `progress` of the whole.
    #[must_use]
    #[doc(hidden)]
    pub fn part(self, parts: usize, progress: Progress) -> Self {
        let parts = parts.max(1) as u64;
        Self {
            memory: self.memory / parts,
            shares: self.shares * parts,
            workers: None,
            progress: Some(progress),
            ..self
        }
    }

    /// The same budget for a step that reports the `progress` of the whole.
    #[must_use]
    #[doc(hidden)]
    pub fn reporting(self, progress: Progress) -> Self {
        Self {
            progress: Some(progress),
            ..self
        }
    }

    /// Works on the items in parallel. The results keep their order.
    #[doc(hidden)]
    pub fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        self.map_if(true, items, work)
    }

    /// As [`map`](Self::map), but on this thread alone unless the work is `large`.
    #[doc(hidden)]
    pub fn map_if<T: Send, R: Send>(
        &self,
        large: bool,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        match self.workers.filter(|_| large) {
            Some(workers) => workers.map(items, work),
            None => items.into_iter().map(work).collect(),
        }
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("deadline", &self.deadline)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
