//! Jobs that run side by side within one memory limit.

use std::sync::{PoisonError, RwLock};

/// Gives each of several jobs a share of the memory, and all of it to one that needs more.
///
/// ```
/// let shares = disc_budget::Shares::new(4);
/// let megabytes = shares.run(|shares| 100 / shares, |&megabytes| megabytes < 60);
/// assert_eq!(megabytes, 100);
/// ```
#[derive(Debug)]
pub struct Shares {
    jobs: usize,
    memory: RwLock<()>,
}

impl Shares {
    /// Shares for `jobs` that run side by side.
    pub fn new(jobs: usize) -> Self {
        Self {
            jobs,
            memory: RwLock::new(()),
        }
    }

    /// Runs `work`, telling it the number of shares. If its result `is_short` of memory, waits
    /// until no other job runs, and runs it again with one share.
    ///
    /// Where the jobs are rayon's, `work` must not use rayon: a thread that waits there takes up
    /// another job, which would wait for this one.
    pub fn run<T>(&self, work: impl Fn(usize) -> T, is_short: impl FnOnce(&T) -> bool) -> T {
        let shared = self.memory.read().unwrap_or_else(PoisonError::into_inner);
        let result = work(self.jobs);
        if self.jobs <= 1 || !is_short(&result) {
            return result;
        }
        drop((result, shared));
        let _alone = self.memory.write().unwrap_or_else(PoisonError::into_inner);
        work(1)
    }
}
