//! The options that bound a search.

use disc_api::Engine;
use disc_options::{Group, Opt};

use crate::interrupt;
use crate::options::{Options, Takes};
use crate::progress::{self, ProgressLine};

#[derive(Clone, Debug, clap::Args)]
pub struct LimitOptions {
    #[command(flatten)]
    options: Options<Self>,
}

impl Takes for LimitOptions {
    fn group() -> &'static Group {
        &disc_options::LIMITS
    }

    fn options() -> Vec<&'static Opt> {
        Self::group().all()
    }
}

impl LimitOptions {
    /// 0 is one for each core.
    pub fn threads(&self) -> usize {
        self.options.limits().threads.unwrap_or(0)
    }

    /// An engine within these limits that leaves Ctrl-C alone.
    pub fn plain_engine(&self) -> Engine {
        self.options.limits().apply(Engine::new())
    }

    /// An engine within these limits that Ctrl-C cancels, and that shows no progress.
    pub fn quiet_engine(&self) -> Engine {
        self.plain_engine().with_progress(|_| interrupt::check())
    }

    /// Does some work with an engine that also shows its progress on a terminal.
    pub fn watch<T>(&self, work: impl FnOnce(Engine) -> T) -> T {
        let line = ProgressLine::new();
        let shown = line.clone();
        let engine = self.plain_engine().with_progress(move |progress| {
            shown.show(|| progress::describe(progress));
            interrupt::check()
        });
        let result = interrupt::catching(|| work(engine));
        line.clear();
        result
    }
}

/// glibc keeps freed memory for the thread that had it, so searches that take turns on several threads
/// held 197 MiB under a limit of 150. Call this before any thread starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn share_freed_memory() {
    // SAFETY: this only sets one of the allocator's parameters, under the allocator's own lock.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
}
