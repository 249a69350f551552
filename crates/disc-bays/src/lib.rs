//! Container pre-marshalling. An exact search raises the lower bound until it meets the best plan,
//! which a beam search helps to shorten. docs/methods.md has the arguments.
//!
//! `disc-solver` calls this crate, and is the easier way to use it.
//!
//! ```
//! use disc_budget::{Finding, Limits};
//! use disc_core::{Puzzle, RuleSet};
//!
//! let bay = Puzzle::parse(RuleSet::Free, "1,2/3/4", "sorted")?;
//! let Some(Finding::Shortest(moves)) = disc_bays::solve(&bay, None, &Limits::new().budget()) else { panic!() };
//! assert_eq!(moves.len(), 1);
//! # Ok::<(), disc_core::ProblemError>(())
//! ```

#[cfg(any(test, fuzzing))]
mod audit;
mod bay;
mod beam;
mod bits;
mod effort;
mod exact;
mod frontier;
mod greedy;
mod node;
mod parking;
mod relaxed;
mod sketch;
mod sortable;
mod supply;
#[cfg(test)]
mod tests;

use disc_budget::{Budget, Finding, Limit, Progress};
use disc_core::{Family, Links, Move, Position, Puzzle, WrittenMove};

use bay::{Bay, Rank, Shift};
use beam::Beam;
use exact::Exact;
use greedy::Yard;
use relaxed::{Answer, Relaxed};

#[cfg(fuzzing)]
pub use audit::any as audit;

/// Audits lower the thresholds of size, so that small problems take the paths of large ones.
const IS_AUDITED: bool = cfg!(any(test, fuzzing));

/// The effort of a lower bound that is asked for by itself.
const QUICK_EFFORT: i64 = 200;

/// With the bounds this far apart, the beam and the exact search get equal effort.
const EVEN_GAP: u64 = 16;
const HEAD_START: u64 = if IS_AUDITED { 100 } else { 100_000 };

fn applies(puzzle: &Puzzle) -> bool {
    let rules = puzzle.rules();
    puzzle.family() == Family::Bay && *rules.links() == Links::All && rules.stack_count() > 2
}

/// A sorted position that a bay of three or more stacks, with all links, can be brought to. `None` if
/// there is none, or the puzzle is no such bay.
pub fn sorted_position(puzzle: &Puzzle) -> Option<Position> {
    applies(puzzle).then(|| sortable::sorted_position(puzzle))?
}

/// No plan from this position of a bay has fewer moves. It is 0 for any other puzzle.
pub fn lower_bound(puzzle: &Puzzle, position: &Position) -> u64 {
    if puzzle.family() != Family::Bay {
        return 0;
    }
    match Bay::new(puzzle, position) {
        Some((bay, row)) if bay.containers <= 64 => quick_bound::<1>(&bay, &row),
        Some((bay, row)) => quick_bound::<4>(&bay, &row),
        None => position
            .stacks()
            .map(|stack| (stack.len() - puzzle.sorted_height(stack)) as u64)
            .sum(),
    }
}

fn quick_bound<const WORDS: usize>(bay: &Bay, row: &[Rank]) -> u64 {
    let mut relaxed = Relaxed::<WORDS>::new(bay);
    relaxed.load(row);
    // With every container through the buffer, there is always a sketch.
    let slack = (0..).find(|&slack| relaxed.solve(slack, None, QUICK_EFFORT) != Answer::Impossible);
    (relaxed.bad + slack.unwrap_or(0)).into()
}

/// A shortest plan, if it has fewer moves than `below`. `None` unless the puzzle is a bay of three or
/// more stacks, with all links.
pub fn solve(
    puzzle: &Puzzle,
    below: Option<u64>,
    budget: &Budget<'_>,
) -> Option<Finding<Vec<Move>>> {
    applies(puzzle).then(|| match sortable::sorted_position(puzzle) {
        Some(_) => improve(puzzle, None, below, budget),
        None => Finding::Nothing,
    })
}

/// As [`solve`], for a bay that has a [`sorted_position`]. A `known` plan comes back if none is shorter.
pub fn improve(
    puzzle: &Puzzle,
    known: Option<Vec<Move>>,
    below: Option<u64>,
    budget: &Budget<'_>,
) -> Finding<Vec<Move>> {
    let below = below.unwrap_or(u64::MAX);
    let (known, below) = (
        known.filter(|known| (known.len() as u64) < below),
        below.min(u32::MAX.into()) as u32,
    );
    let mut search = Search {
        puzzle,
        below: known.as_ref().map_or(below, |known| known.len() as u32),
        best: known,
        proved: 0,
        positions: 0,
    };
    let ended = match Bay::new(puzzle, puzzle.start()) {
        Some((bay, row)) if bay.containers <= 64 => search.run::<1>(&bay, &row, budget),
        Some((bay, row)) if bay.containers <= 128 => search.run::<2>(&bay, &row, budget),
        Some((bay, row)) => search.run::<4>(&bay, &row, budget),
        None => {
            search.proved = lower_bound(puzzle, puzzle.start()) as u32;
            Err(Limit::Size)
        }
    };
    match ended {
        Err(limit) if search.proved < search.below => Finding::Stopped {
            limit,
            lower_bound: search.proved.into(),
            best: search.best,
        },
        _ => Finding::proved(search.best),
    }
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    /// Only plans of fewer moves are wanted.
    below: u32,
    best: Option<Vec<Move>>,
    /// No plan is shorter.
    proved: u32,
    positions: u64,
}

impl Search<'_> {
    fn progress(&self) -> Progress {
        Progress::searching(self.positions, self.proved.into())
            .with_upper_bound(self.best.as_ref().map(|best| best.len() as u64))
    }

    fn keep(&mut self, plan: Option<Vec<Shift>>) {
        let Some(plan) = plan else { return };
        let mut position = self.puzzle.start().clone();
        let play = |(from, to): Shift| {
            self.puzzle
                .play(&mut position, WrittenMove::between(from.into(), to.into()))
                .expect("the plan is legal")
        };
        let moves: Vec<Move> = plan.into_iter().map(play).collect();
        assert!(self.puzzle.is_goal(&position), "the plan sorts the bay");
        assert!(
            moves.len() >= self.proved as usize,
            "internal error: {} has a plan below its proved bound; please report this",
            self.puzzle.id()
        );
        (self.below, self.best) = (moves.len() as u32, Some(moves));
    }

    /// Ends well once the bounds meet. The two searches take turns by their effort, never by the
    /// clock, so that the plan is always the same.
    fn run<const WORDS: usize>(
        &mut self,
        bay: &Bay,
        row: &[Rank],
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let (mut greedy, mut beam, mut exact) = (
            Yard::new(bay, row),
            Beam::new(Yard::new(bay, row)),
            Exact::<WORDS>::new(bay),
        );
        self.proved = greedy.least_length();
        let is_finished = greedy.finish(self.below);
        self.keep(is_finished.then_some(greedy.moves));
        exact.begin(row, self.proved);
        while self.proved < self.below {
            let reporting = budget.reporting(self.progress());
            // The further apart the bounds, the less likely a proof, and the more a better plan is worth.
            let gap = u64::from(self.below - self.proved).min(64);
            let plan = if (beam.effort * EVEN_GAP * EVEN_GAP).saturating_add(HEAD_START)
                < exact.effort * gap * gap
            {
                beam.advance(self.below, &reporting)
            } else {
                exact.advance(self.below, &reporting.less(2 * beam.bytes()))
            };
            self.keep(plan?);
            self.positions = exact.positions;
            if self.proved < self.below && exact.is_exhausted() {
                self.proved += 1;
                exact.begin(row, self.proved);
            } else if self.proved < self.below {
                budget.check(self.progress())?;
            }
        }
        Ok(())
    }
}
