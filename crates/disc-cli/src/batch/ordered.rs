//! Works on a stream in parallel, and delivers each result as soon as those before it are done.
//!
//! Rayon's `par_bridge` keeps no order, and working in chunks would hold back answers from a
//! program that sends one row and waits.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Condvar, Mutex};

/// How far the other threads may run ahead of a slow item.
const MAX_WAITING_RESULTS: usize = 1024;

struct Delivery<R, F> {
    waiting: BTreeMap<usize, R>,
    delivered: usize,
    deliver: F,
    outcome: io::Result<()>,
}

pub fn map<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    deliver: impl FnMut(R) -> io::Result<()> + Send,
) -> io::Result<()> {
    const INTACT: &str = "no thread panics";
    let items = Mutex::new(items.fuse().enumerate());
    let next = || items.lock().expect(INTACT).next();
    let delivery = Mutex::new(Delivery {
        waiting: BTreeMap::new(),
        delivered: 0,
        deliver,
        outcome: Ok(()),
    });
    let progressed = Condvar::new();
    let worker = || {
        while let Some((index, item)) = next() {
            let result = work(item);
            let mut guard = delivery.lock().expect(INTACT);
            let state = &mut *guard;
            state.waiting.insert(index, result);
            let was_full = state.waiting.len() >= MAX_WAITING_RESULTS;
            while state.outcome.is_ok()
                && let Some(result) = state.waiting.remove(&state.delivered)
            {
                state.delivered += 1;
                state.outcome = (state.deliver)(result);
            }
            if was_full {
                progressed.notify_all();
            }
            let guard = progressed.wait_while(guard, |state| {
                state.outcome.is_ok() && state.waiting.len() >= MAX_WAITING_RESULTS
            });
            if guard.expect(INTACT).outcome.is_err() {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        // If the system refuses a thread, fewer will do.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
    delivery.into_inner().expect(INTACT).outcome
}
