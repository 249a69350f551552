//! Optimal search for problems past the reach of formulas and tables.

mod batch;
mod blocking;
mod engine;
mod graph;
mod outline;
mod outlined;
mod retrace;
mod rows;
mod visited;

use std::collections::HashSet;

use disc_core::{Move, Position, Problem};

use crate::budget::Budget;
use crate::{Limit, Outcome, bfs, pegs};
use engine::Search;
use graph::Graph;
use outline::Outline;
use outlined::Outlined;
use rows::Rows;

/// An outline costs about as much to sweep as one expansion under the blocking bound does for so
/// many of its entries. The cheap search gets a fraction of that time to make it needless.
const OUTLINE_ENTRIES_PER_TRIAL_STEP: u64 = 1024;

/// The end of a search for a solution below some length.
pub(crate) struct Finding {
    /// The shortest found. Unless the search stopped, there is none shorter.
    pub(crate) moves: Option<Vec<Move>>,
    /// The limit that cut the search short, and the lower bound proved by then.
    pub(crate) stopped: Option<(Limit, u64)>,
}

/// A shortest solution, if it has fewer moves than `below`.
pub(crate) fn shortest(problem: &Problem, below: Option<u128>, budget: &Budget<'_>) -> Finding {
    if pegs::applies(problem.rules(), problem.start().disc_count()) {
        return pegs::shortest(
            problem,
            below
                .and_then(|length| length.try_into().ok())
                .unwrap_or(u64::MAX),
            budget,
        );
    }
    if !fits_a_row(problem) {
        return by_plain_bfs(problem, below, budget);
    }
    let below = below
        .and_then(|length| u32::try_from(length).ok())
        .unwrap_or(u32::MAX);
    let mut job = Shortest {
        below,
        moves: None,
        lower_bound: 0,
    };
    let stopped = run(problem, &mut job, budget)
        .err()
        .map(|limit| (limit, job.lower_bound.into()));
    Finding {
        moves: job.moves,
        stopped,
    }
}

/// At least every position on a solution of up to `longest` moves, where the minimum is `length`.
pub(crate) fn waypoints(
    problem: &Problem,
    length: u128,
    longest: u128,
    budget: &Budget<'_>,
) -> Result<HashSet<Position>, Limit> {
    let longest = u32::try_from(longest)
        .ok()
        .filter(|&moves| moves < u32::MAX)
        .ok_or(Limit::Size)?;
    if pegs::applies(problem.rules(), problem.start().disc_count()) {
        return pegs::waypoints(problem, length as usize..=longest as usize, budget);
    }
    let mut job = Waypoints {
        longest,
        found: HashSet::new(),
    };
    run(problem, &mut job, budget).map(|()| job.found)
}

fn fits_a_row(problem: &Problem) -> bool {
    problem.start().disc_count() <= blocking::MAX_DISCS && rows::length(problem) <= 256
}

/// A problem too large to pack may still be only a few moves long.
fn by_plain_bfs(problem: &Problem, below: Option<u128>, budget: &Budget<'_>) -> Finding {
    match bfs::solve(problem, budget) {
        Outcome::GaveUp(bounds) => Finding {
            moves: None,
            stopped: Some((bounds.limit(), bounds.lower_bound() as u64)),
        },
        outcome => {
            let shorter = outcome
                .solved()
                .filter(|solution| below.is_none_or(|below| solution.length() < below));
            Finding {
                moves: shorter.map(|solution| solution.moves().collect()),
                stopped: None,
            }
        }
    }
}

/// A use of the search, whatever the graph.
trait Job {
    /// Returns whether it finished within `most_steps` expansions.
    fn attempt<G: Graph>(
        &mut self,
        graph: &G,
        most_steps: u64,
        budget: &Budget<'_>,
    ) -> Result<bool, Limit>;
}

struct Shortest {
    below: u32,
    moves: Option<Vec<Move>>,
    lower_bound: u32,
}

impl Job for Shortest {
    fn attempt<G: Graph>(
        &mut self,
        graph: &G,
        most_steps: u64,
        budget: &Budget<'_>,
    ) -> Result<bool, Limit> {
        let mut search = Search::new(graph, self.below, false);
        let finished = search.run(most_steps, budget);
        self.lower_bound = self.lower_bound.max(search.lower_bound());
        if let Some(moves) = search.solution() {
            self.below = moves.len() as u32;
            self.moves = Some(moves);
        }
        if self.lower_bound >= self.below {
            Ok(true)
        } else {
            finished
        }
    }
}

struct Waypoints {
    longest: u32,
    found: HashSet<Position>,
}

impl Job for Waypoints {
    fn attempt<G: Graph>(
        &mut self,
        graph: &G,
        most_steps: u64,
        budget: &Budget<'_>,
    ) -> Result<bool, Limit> {
        let mut search = Search::new(graph, self.longest + 1, true);
        let finished = search.run(most_steps, budget)?;
        if finished {
            self.found = search.waypoints(budget)?;
        }
        Ok(finished)
    }
}

fn run(problem: &Problem, job: &mut impl Job, budget: &Budget<'_>) -> Result<(), Limit> {
    let outline =
        Outline::plan(problem, budget.memory_limit / 3).filter(|_| outlined::fits::<u128>(problem));
    let trial_steps = outline.as_ref().map_or(u64::MAX, |outline| {
        outline.entries() / OUTLINE_ENTRIES_PER_TRIAL_STEP
    });
    let finished = match rows::length(problem) {
        _ if !fits_a_row(problem) => return Err(Limit::Size),
        ..=32 => job.attempt(&Rows::<32>::new(problem), trial_steps, budget),
        33..=64 => job.attempt(&Rows::<64>::new(problem), trial_steps, budget),
        _ => job.attempt(&Rows::<256>::new(problem), trial_steps, budget),
    }?;
    let Some(outline) = outline.filter(|_| !finished) else {
        return Ok(());
    };
    let guide = outline.sweep(budget)?;
    let budget = &budget.less(guide.bytes());
    if outlined::fits::<u64>(problem) {
        job.attempt(&Outlined::<u64>::new(problem, &guide), u64::MAX, budget)?;
    } else {
        job.attempt(&Outlined::<u128>::new(problem, &guide), u64::MAX, budget)?;
    }
    Ok(())
}
