//! Searches on another thread, so that keys are answered however long they take.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use disc_api::{Advice, Engine, Puzzle};

/// Dropping it stops the search.
pub struct Question(Arc<OnceLock<Advice>>);

impl Question {
    pub fn ask(engine: &Engine, puzzle: Puzzle) -> Self {
        let answer = Arc::new(OnceLock::new());
        let asker = Arc::downgrade(&answer);
        let reply = asker.clone();
        let engine = engine.clone().with_progress(move |_| {
            if asker.strong_count() == 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let search = std::thread::Builder::new().spawn(move || {
            let advice = engine.advise(&puzzle);
            reply.upgrade().map(|answer| answer.set(advice))
        });
        if search.is_err() {
            answer.get_or_init(|| Advice::Unknown);
        }
        Self(answer)
    }

    /// `None` while the search goes on.
    pub fn advice(&self) -> Option<Advice> {
        self.0.get().copied()
    }
}
