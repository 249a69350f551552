//! Ball sort and water sort. A* proves the minimum, and ever wider beams find solutions meanwhile.
//!
//! `disc-solver` calls this crate, and is the easier way to use it.
//!
//! ```
//! use disc_budget::{Finding, Limits};
//! use disc_core::{Family, Puzzle, RuleSet};
//!
//! let level = Puzzle::parse(RuleSet::Water, "ABAB;BABA;;", "grouped")?;
//! let Some(Finding::Shortest(moves)) = disc_sort::solve(&level, None, &Limits::new().budget()) else { panic!() };
//! assert_eq!(moves.len(), 7);
//! # Ok::<(), disc_core::ProblemError>(())
//! ```

mod astar;
#[cfg(any(test, fuzzing))]
mod audit;
mod beam;
mod bound;
mod contents;
mod steps;

use disc_budget::{Budget, Finding, Limit, Progress};
use disc_core::{Family, Goal, Links, Move, Position, Puzzle, WrittenMove};

use astar::{AStar, State};
use contents::{Id, Level};
use steps::{Stepper, UNMARKED};

#[cfg(fuzzing)]
pub use audit::any as audit;

/// Audits lower the thresholds of size, so that small problems take the paths of large ones.
const IS_AUDITED: bool = cfg!(any(test, fuzzing));

/// A* looks at the limits after this many steps.
const STEPS_PER_CHECK: usize = if IS_AUDITED { 2 } else { 1024 };

/// A* takes about this many steps for each position of the next beam.
const EXACT_SHARE: usize = if IS_AUDITED { 1 } else { 24 };

/// After this many steps without a solution, finding one matters more than the proof.
const PATIENT_STEPS: usize = if IS_AUDITED { 8 } else { 1 << 19 };

fn applies(puzzle: &Puzzle) -> bool {
    matches!(puzzle.family(), Family::Balls | Family::Water) && *puzzle.goal() == Goal::Grouped
}

/// No solution from this position of a level has fewer moves. It is 0 for any other puzzle.
pub fn lower_bound(puzzle: &Puzzle, position: &Position) -> u64 {
    if applies(puzzle) {
        bound::of(puzzle, position)
    } else {
        0
    }
}

/// A shortest solution, if it has fewer moves than `below`. `None` unless the puzzle is a level with
/// all links.
pub fn solve(
    puzzle: &Puzzle,
    below: Option<u64>,
    budget: &Budget<'_>,
) -> Option<Finding<Vec<Move>>> {
    search(puzzle, below.unwrap_or(u64::MAX), false, budget)
}

/// The first solution that is found, or none if that is proved. `None` as for [`solve`].
pub fn any_solution(
    puzzle: &Puzzle,
    budget: &Budget<'_>,
) -> Option<Result<Option<Vec<Move>>, Limit>> {
    Some(match search(puzzle, u64::MAX, true, budget)? {
        Finding::Shortest(moves) => Ok(Some(moves)),
        Finding::Nothing => Ok(None),
        Finding::Stopped { limit, .. } => Err(limit),
    })
}

fn search(
    puzzle: &Puzzle,
    below: u64,
    takes_first: bool,
    budget: &Budget<'_>,
) -> Option<Finding<Vec<Move>>> {
    let level = (applies(puzzle) && *puzzle.rules().links() == Links::All)
        .then(|| Level::new(puzzle))??;
    let bound = bound::of(puzzle, puzzle.start());
    if bound == 0 {
        return Some(Finding::proved((below > 0).then(Vec::new)));
    }
    let mut search = Search {
        puzzle,
        level: &level,
        bound: bound as u32,
        below: below.min(u32::MAX.into()) as u32,
        takes_first,
        best: None,
        proved: 0,
        expanded: 0,
    };
    let ended = search.run(&budget.less(level.bytes()));
    Some(match ended {
        Ok(()) => Finding::proved(search.best),
        Err(limit) => Finding::Stopped {
            limit,
            lower_bound: bound + u64::from(search.proved),
            best: search.best,
        },
    })
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    level: &'a Level,
    /// The start's lower bound.
    bound: u32,
    /// Only solutions of fewer moves are wanted.
    below: u32,
    /// Whether any solution ends the search.
    takes_first: bool,
    best: Option<Vec<Move>>,
    /// Every solution wastes at least so much.
    proved: u32,
    expanded: usize,
}

impl Search<'_> {
    fn allowed_waste(&self) -> u32 {
        self.below.saturating_sub(self.bound)
    }

    fn progress(&self) -> Progress {
        let upper_bound = self.best.as_ref().map(|best| best.len() as u64);
        Progress::searching(self.expanded as u64, (self.bound + self.proved).into())
            .with_upper_bound(upper_bound)
    }

    /// Ends well once the best solution is proved shortest, or there is none.
    fn run(&mut self, budget: &Budget<'_>) -> Result<(), Limit> {
        let mut start = self.level.start.clone();
        start.sort_unstable();
        start.extend(UNMARKED);
        let mut exact = Some(AStar::new(self.level, &start, self.bound, budget)?);
        let mut width = 4;
        loop {
            let beside = budget
                .less(exact.as_ref().map_or(0, AStar::bytes))
                .part(1, self.progress());
            match beam::search(
                self.level,
                &start,
                self.bound,
                width,
                self.allowed_waste(),
                &beside,
            ) {
                Ok(path) => path.iter().for_each(|path| self.keep(path)),
                Err(Limit::Memory) if exact.is_some() => {}
                Err(limit) => return Err(limit),
            }
            if self.proved >= self.allowed_waste() || (self.takes_first && self.best.is_some()) {
                return Ok(());
            }
            width = width
                .checked_mul(4)
                .filter(|&width| exact.is_some() || width <= self.expanded)
                .ok_or(Limit::Memory)?;
            let share = if self.best.is_none() && self.expanded > PATIENT_STEPS {
                2
            } else {
                EXACT_SHARE
            };
            let until = self.expanded.saturating_add(
                share
                    .saturating_mul(width)
                    .saturating_mul(self.bound as usize),
            );
            while let Some(astar) = exact.as_mut().filter(|_| self.expanded < until) {
                let state = astar.advance(STEPS_PER_CHECK, self.allowed_waste(), budget);
                (self.proved, self.expanded) = (astar.waste, self.expanded + STEPS_PER_CHECK);
                match state {
                    Ok(State::Searching) => budget.check(self.progress())?,
                    Ok(State::Found(path)) => {
                        self.keep(&path);
                        return Ok(());
                    }
                    Ok(State::Exhausted) => return Ok(()),
                    // A wider beam may still meet the bound, in the memory that this frees.
                    Err(Limit::Memory) => exact = None,
                    Err(limit) => return Err(limit),
                }
            }
        }
    }

    /// Makes the moves of a path, whose positions have their tubes in order, the best solution.
    fn keep(&mut self, path: &[Vec<Id>]) {
        let (level, mut stepper) = (self.level, Stepper::new(self.level));
        let (mut position, mut moves) = (self.puzzle.start().clone(), Vec::new());
        let mut row = [&level.start[..], &UNMARKED].concat();
        for wanted in &path[1..] {
            // Merging two tubes either way leads to the same position, at different costs.
            let mut steps = Vec::new();
            stepper.for_each(&row, |step, _| {
                let mut next = row.clone();
                step.take(level, &mut next);
                next[..level.start.len()].sort_unstable();
                steps.extend((next == *wanted).then_some(step));
            });
            let step = steps
                .into_iter()
                .min()
                .expect("the search took such a step");
            step.take(level, &mut row);
            let written = WrittenMove::between(step.source.into(), step.target.into());
            moves.extend((0..step.moves(level)).map(|_| {
                self.puzzle
                    .play(&mut position, written)
                    .expect("steps are legal")
            }));
        }
        (self.below, self.best) = (moves.len() as u32, Some(moves));
    }
}
