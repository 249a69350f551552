//! Holds what a whole method finds to the true minimum.

use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use disc_budget::{Finding, Limits};
use disc_core::{Move, Puzzle};

use crate::Dice;

/// Limits as hard problems meet them: two threads, little memory, or an early stop.
pub fn hard_limits(dice: &mut Dice) -> Limits {
    static TWO_THREADS: LazyLock<Limits> = LazyLock::new(|| Limits::new().with_threads(2));

    let one_thread = Limits::new().with_threads(1);
    match dice.below(4) {
        0 => one_thread,
        1 => TWO_THREADS.clone(),
        2 => one_thread.with_memory_limit((4 + dice.below(4) as u64) << (8 + dice.below(10))),
        _ => stop_after(dice.below(16) << dice.below(4)),
    }
}

/// One thread, and a stop once a job has asked `allowed` times whether it may go on.
pub fn stop_after(allowed: usize) -> Limits {
    let checks = AtomicUsize::new(0);
    Limits::new().with_threads(1).with_progress(move |_| {
        if checks.fetch_add(1, Ordering::Relaxed) < allowed {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })
}

/// Panics unless the moves are legal, and end at the goal.
pub fn assert_solves(puzzle: &Puzzle, moves: &[Move]) {
    let mut position = puzzle.start().clone();
    for &step in moves {
        assert_eq!(puzzle.play(&mut position, step), Ok(step), "{puzzle}");
    }
    assert!(puzzle.is_goal(&position), "{puzzle}");
}

/// Panics unless a finding is true of a puzzle with this minimum, which is `None` if it has no solution.
pub fn assert_finding(puzzle: &Puzzle, finding: &Finding<Vec<Move>>, minimum: Option<u32>) {
    match finding {
        Finding::Shortest(moves) => {
            assert_solves(puzzle, moves);
            assert_eq!(Some(moves.len() as u32), minimum, "{puzzle}");
        }
        Finding::Nothing => assert_eq!(None, minimum, "{puzzle}"),
        Finding::Stopped {
            lower_bound, best, ..
        } => {
            let holds = minimum.is_none_or(|minimum| *lower_bound <= minimum.into());
            assert!(holds, "{puzzle}: {lower_bound} is above {minimum:?}");
            best.iter().for_each(|best| assert_solves(puzzle, best));
        }
    }
}
