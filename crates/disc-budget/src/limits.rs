//! The settings from which each job's budget is made.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use crate::budget::Observer;
use crate::workers::Workers;
use crate::{Budget, Instant, Progress};

/// The limits of many jobs. Clones share their threads.
#[derive(Clone)]
pub struct Limits {
    time_limit: Option<Duration>,
    deadline: Option<Instant>,
    memory_limit: u64,
    shares: u64,
    workers: Arc<Workers>,
    observer: Option<Arc<Observer<'static>>>,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl Limits {
    /// No time limit, 2 GiB of memory, and all cores.
    pub fn new() -> Self {
        Self {
            time_limit: None,
            deadline: None,
            memory_limit: 2 << 30,
            shares: 1,
            workers: Arc::default(),
            observer: None,
        }
    }

    /// Sets the time that each job may take.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Sets the moment at which every job gives up.
    #[must_use]
    #[doc(hidden)]
    pub fn with_deadline(mut self, deadline: Instant) -> Self {
        self.deadline = Some(deadline);
        self
    }

    /// Sets the bytes that each job may hold.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// Lets each job hold only an equal share of the memory, as `jobs` of them run side by side.
    #[must_use]
    #[doc(hidden)]
    pub fn with_memory_shares(mut self, jobs: usize) -> Self {
        self.shares = jobs.max(1) as u64;
        self
    }

    /// Sets the number of threads. With 0, work runs on rayon's current pool.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.workers = Arc::new(Workers::new(threads));
        self
    }

    /// Sets a callback that long jobs call often, from any thread. Breaking cancels the job.
    #[must_use]
    pub fn with_progress(
        mut self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// The budget of a job that starts now.
    pub fn budget(&self) -> Budget<'_> {
        let own = self
            .time_limit
            .and_then(|limit| Instant::now().checked_add(limit));
        Budget {
            deadline: own.into_iter().chain(self.deadline).min(),
            memory: self.memory_limit / self.shares,
            memory_limit: self.memory_limit,
            shares: self.shares,
            workers: Some(&self.workers),
            observer: self.observer.as_deref(),
            progress: None,
        }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time_limit", &self.time_limit)
            .field("memory_limit", &self.memory_limit)
            .finish_non_exhaustive()
    }
}
