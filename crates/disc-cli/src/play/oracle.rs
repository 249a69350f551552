//! Searches on another thread, so that keys are answered however long they take.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use disc_core::{Move, Problem};
use disc_solver::{Outcome, Solver};

/// What is known of the way from one position to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Searching,
    /// The distance, and a best move unless it is 0.
    Best(u128, Option<Move>),
    Unreachable,
    /// A limit came first.
    Unknown,
}

/// Dropping it stops the search.
pub struct Question(Arc<OnceLock<Advice>>);

impl Question {
    pub fn ask(solver: &Solver, problem: Problem) -> Self {
        let answer = Arc::new(OnceLock::new());
        let asker = Arc::downgrade(&answer);
        let (solver, reply) = (solver.clone(), asker.clone());
        let solver = solver.with_progress(move |_| {
            if asker.strong_count() == 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let search = std::thread::Builder::new().spawn(move || {
            let advice = match solver.solve(&problem) {
                Ok(Outcome::Solved(solution)) => {
                    Advice::Best(solution.length(), solution.moves().next())
                }
                Ok(Outcome::Unreachable) => Advice::Unreachable,
                Ok(Outcome::GaveUp(_)) | Err(_) => Advice::Unknown,
            };
            reply.upgrade().map(|answer| answer.set(advice))
        });
        if search.is_err() {
            answer.get_or_init(|| Advice::Unknown);
        }
        Self(answer)
    }

    pub fn advice(&self) -> Advice {
        self.0.get().copied().unwrap_or(Advice::Searching)
    }
}
