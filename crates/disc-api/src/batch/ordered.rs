//! Works on a stream in parallel, and delivers each result as soon as those before it are done.
//!
//! Rayon's `par_bridge` keeps no order, and working in chunks would hold back answers from a
//! program that sends one row and waits.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex};

/// How far the other threads may run ahead of a slow item.
const MAX_WAITING_BYTES: usize = 4 << 20;

struct Delivery<R, F, B> {
    waiting: BTreeMap<usize, (R, usize)>,
    bytes: usize,
    delivered: usize,
    deliver: F,
    stopped: Option<B>,
    is_abandoned: bool,
}

impl<R, F, B> Delivery<R, F, B> {
    fn goes_on(&self) -> bool {
        self.stopped.is_none() && !self.is_abandoned
    }
}

/// `work` also gives its result's size in bytes. Returns what `deliver` broke with, if it did.
pub(super) fn map<T, R: Send, B: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> (R, usize) + Sync,
    deliver: impl FnMut(R) -> ControlFlow<B> + Send,
) -> Option<B> {
    const INTACT: &str = "no thread panics";
    let items = Mutex::new(items.fuse().enumerate());
    let next = || items.lock().expect(INTACT).next();
    let delivery = Mutex::new(Delivery {
        waiting: BTreeMap::new(),
        bytes: 0,
        delivered: 0,
        deliver,
        stopped: None,
        is_abandoned: false,
    });
    let progressed = Condvar::new();
    let worker = || {
        while let Some((index, item)) = next() {
            // A panic is passed on once the other threads have stopped waiting for this item.
            let result = catch_unwind(AssertUnwindSafe(|| work(item))).unwrap_or_else(|panic| {
                delivery.lock().expect(INTACT).is_abandoned = true;
                progressed.notify_all();
                resume_unwind(panic)
            });
            let mut guard = delivery.lock().expect(INTACT);
            let state = &mut *guard;
            state.bytes += result.1;
            state.waiting.insert(index, result);
            let was_full = state.bytes >= MAX_WAITING_BYTES;
            while state.stopped.is_none()
                && let Some((result, bytes)) = state.waiting.remove(&state.delivered)
            {
                (state.delivered, state.bytes) = (state.delivered + 1, state.bytes - bytes);
                state.stopped = (state.deliver)(result).break_value();
            }
            if was_full {
                progressed.notify_all();
            }
            let guard = progressed.wait_while(guard, |state| {
                state.goes_on() && state.bytes >= MAX_WAITING_BYTES
            });
            if !guard.expect(INTACT).goes_on() {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        // If the system refuses a thread, fewer will do.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
    delivery.into_inner().expect(INTACT).stopped
}

#[test]
fn a_panic_ends_the_work_of_every_thread() {
    let work = |item: u64| {
        assert_ne!(item, 3);
        (item, MAX_WAITING_BYTES)
    };
    assert!(catch_unwind(|| map(0.., 2, work, |_| ControlFlow::<()>::Continue(()))).is_err());
}
