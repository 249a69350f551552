//! Finds problems that are too many to count, by going away from one random position after another.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use disc_core::Problem;
use disc_solver::Solver;

use super::explicit::Graph;
use super::job::{Job, deal};
use super::random::{self, Random, Seed};
use super::sampling;
use super::{GenerateError, Generated};
use crate::renaming;

/// The search ends after this many tries in a row, for each shard, that gave nothing new.
const MAX_MISSES: u64 = 10_000;

/// A walk that falls short has cost as much as this many other misses.
const MISSES_PER_LOST_WALK: u64 = 400;
const MISSES_PER_LOST_CUT: u64 = 40;

enum Try {
    Found(Problem, String),
    Missed,
    /// At the cost of this many misses.
    Lost(u64),
}

pub(super) struct Walks {
    job: Arc<Job>,
    graph: Arc<Option<Graph>>,
    minimum: u128,
    wanted: u64,
    tries: u64,
    misses: u64,
    seen: HashSet<String>,
    ready: VecDeque<Result<Generated, GenerateError>>,
}

impl Walks {
    pub(super) fn new(job: Arc<Job>, graph: Arc<Option<Graph>>, minimum: u128, count: u64) -> Self {
        let shards = job.shard.1;
        let wanted = count / shards + u64::from(job.first_place(minimum) < count % shards);
        Self {
            job,
            graph,
            minimum,
            wanted,
            tries: 0,
            misses: 0,
            seen: HashSet::new(),
            ready: VecDeque::new(),
        }
    }

    /// Each try has its own stream, and they count in order, so the batch's size changes nothing.
    fn try_batch(&mut self) -> Result<(), GenerateError> {
        let (job, minimum) = (&*self.job, self.minimum);
        let (shard, shards) = job.shard;
        let batch = (self.wanted - self.seen.len() as u64)
            .max(self.misses / MISSES_PER_LOST_WALK)
            .min(8 * rayon::current_num_threads() as u64);
        let streams = (self.tries..self.tries + batch)
            .map(|number| number.wrapping_mul(shards).wrapping_add(shard));
        self.tries += batch;
        job.check_limits(self.tries, self.seen.len() * (128 + 8 * job.discs()))?;
        let graph = self.graph.as_ref().as_ref();
        for result in job.for_each(streams, |solver, stream| {
            try_once(
                job,
                graph,
                solver,
                minimum,
                Seed(job.seed, minimum).stream(stream),
            )
        }) {
            match result? {
                Try::Found(problem, key) if self.seen.insert(key.clone()) => {
                    self.misses = 0;
                    self.ready.push_back(Ok(Generated { problem, minimum }));
                }
                Try::Lost(cost) => self.misses += cost.saturating_mul(shards),
                Try::Found(..) | Try::Missed => self.misses += 1,
            }
            if self.seen.len() as u64 == self.wanted {
                break;
            } else if self.misses >= MAX_MISSES.saturating_mul(shards) {
                return Err(GenerateError::NotFound {
                    minimum,
                    found: self.seen.len() as u64,
                });
            }
        }
        Ok(())
    }
}

impl Iterator for Walks {
    type Item = Result<Generated, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && (self.seen.len() as u64) < self.wanted {
            if let Err(error) = self.try_batch() {
                self.ready.push_back(Err(error));
            }
        }
        self.ready.pop_front()
    }
}

fn try_once(
    job: &Job,
    graph: Option<&Graph>,
    solver: &Solver,
    minimum: u128,
    mut random: Random,
) -> Result<Try, GenerateError> {
    let centre = match &job.fixed {
        Some((_, position)) => position.clone(),
        None => deal(job.rules(), job.discs(), &mut random).expect("the discs fit"),
    };
    // A shard owns problems by their start where it can, which is known before any search.
    let (shard, shards) = job.shard;
    let by_start = job.fixed.is_none() && !(job.can_rename() && job.up_to_renaming);
    if by_start && random::hash(&centre.to_string()) % shards != shard {
        return Ok(Try::Missed);
    }
    let (found, failure) = if let Some(graph) = graph {
        (graph.pick(&centre, minimum, &mut random), Try::Missed)
    } else if job.is_classic_hanoi() {
        (
            sampling::cut_by_formula(job, &centre, minimum, &mut random),
            Try::Missed,
        )
    } else if job.rules().has_size_rule() {
        (
            sampling::cut(job, solver, &centre, minimum, &mut random)?,
            Try::Lost(MISSES_PER_LOST_CUT),
        )
    } else {
        (
            sampling::walk(job, solver, &centre, minimum, &mut random)?,
            Try::Lost(MISSES_PER_LOST_WALK),
        )
    };
    let Some(other) = found else {
        return Ok(failure);
    };
    let problem = job.problem(job.ends(centre, other));
    let key = renaming::key(&problem);
    let is_own = by_start || random::hash(&key) % shards == shard;
    let qualifies =
        is_own && !job.has_excluded_twin(&problem) && job.passes(solver, &problem, minimum)?;
    Ok(if qualifies {
        Try::Found(problem, key)
    } else {
        Try::Missed
    })
}
