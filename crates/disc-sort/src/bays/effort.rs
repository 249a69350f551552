//! Counts a search's work, so that it gives up at the same point on every machine.

use disc_budget::{Budget, Progress};

/// A unit is about one choice for one container.
const PER_CHECK: i64 = 1 << 15;
const SET_UP: i64 = 16;

#[derive(Default)]
pub(super) struct Effort<'a> {
    /// What is left before the limits are looked at, and what is left after that.
    left: i64,
    reserve: i64,
    handed_out: i64,
    pub(super) budget: Option<Budget<'a>>,
}

impl Effort<'_> {
    /// Begins a search that may spend so much.
    pub(super) fn allow(&mut self, effort: i64) {
        self.handed_out -= self.left;
        (self.left, self.reserve) = (effort.min(PER_CHECK), effort - PER_CHECK);
        self.handed_out += self.left + SET_UP;
    }

    /// Returns whether the search must give up.
    #[inline]
    pub(super) fn spend(&mut self, effort: i64) -> bool {
        self.left -= effort;
        self.has_run_out() && !self.refill()
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.left < 0
    }

    #[cold]
    fn refill(&mut self) -> bool {
        if self.reserve <= 0 || self.is_stopped() {
            self.reserve = 0;
            return false;
        }
        let more = self.reserve.min(PER_CHECK);
        (self.left, self.reserve) = (self.left + more, self.reserve - more);
        self.handed_out += more;
        self.left >= 0 || self.refill()
    }

    /// Whether the time is up, or the job is cancelled.
    pub(super) fn is_stopped(&self) -> bool {
        self.budget
            .is_some_and(|budget| budget.check(Progress::counting(0)).is_err())
    }

    /// By all searches so far.
    pub(super) fn spent(&self) -> u64 {
        (self.handed_out - self.left) as u64
    }
}
