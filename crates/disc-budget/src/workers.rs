//! The threads that a job may use.

use std::sync::OnceLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Rayon's current pool, or a fixed number of its own threads, started on first use.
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

    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        let pool = match self.count {
            // WebAssembly has one thread, and is much smaller without rayon.
            _ if cfg!(target_family = "wasm") || items.len() < 2 => None,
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
