//! Finds problems that are too many to count, by walking away from a random position.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use disc_core::{Disc, Move, Position, Problem, Rules};
use disc_solver::Solver;

use super::job::{Job, answer, deal};
use super::random::{self, Random, Seed};
use super::{GenerateError, Generated};
use crate::renaming;

/// A walk is given up after so many legs that bring it no further than it has been.
const MAX_IDLE_LEGS: u32 = 64;

const MAX_MOVES_IN_A_LEG: u128 = 1024;

/// A leg may end so much nearer than the walk has been, to get it out of dead ends.
const MAX_SETBACK: u128 = 2;

/// The search ends after so many tries in a row, for each shard, that gave nothing new.
const MAX_MISSES: u64 = 10_000;

/// A walk that falls short has cost as much as so many other misses.
const MISSES_PER_LOST_WALK: u64 = 400;

/// On three pegs, moving more discs than this may take more moves than can be counted.
const MAX_COUNTABLE_DISCS: usize = 127;

enum Try {
    Found(Problem, String),
    Missed,
    Lost,
}

pub(super) struct Walks {
    job: Arc<Job>,
    minimum: u128,
    wanted: u64,
    tries: u64,
    misses: u64,
    seen: HashSet<String>,
    ready: VecDeque<Result<Generated, GenerateError>>,
}

impl Walks {
    pub(super) fn new(job: Arc<Job>, minimum: u128, count: u64) -> Self {
        let (shard, shards) = job.shard;
        let wanted = count / shards + u64::from(shard < count % shards);
        Self {
            job,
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
        for result in job.for_each(streams, |solver, stream| {
            try_once(job, solver, minimum, Seed(job.seed, minimum).stream(stream))
        }) {
            match result? {
                Try::Found(problem, key) if self.seen.insert(key.clone()) => {
                    self.misses = 0;
                    self.ready.push_back(Ok(Generated { problem, minimum }));
                }
                Try::Lost => self.misses += MISSES_PER_LOST_WALK.saturating_mul(shards),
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
    let by_formula = *job.rules() == Rules::hanoi(3).expect("three pegs are a board");
    let found = if by_formula {
        cut(job, &centre, minimum, &mut random)
    } else {
        walk(job, solver, &centre, minimum, &mut random)?
    };
    let Some(other) = found else {
        return Ok(if by_formula { Try::Missed } else { Try::Lost });
    };
    let problem = job.problem(job.ends(centre, other));
    let key = renaming::key(&problem);
    let is_own = by_start || random::hash(&key) % shards == shard;
    let qualifies =
        is_own && !job.is_excluded(&problem) && job.passes(solver, &problem, minimum)?;
    Ok(if qualifies {
        Try::Found(problem, key)
    } else {
        Try::Missed
    })
}

/// Each leg is as many random moves as are lacking, so none overshoots.
fn walk(
    job: &Job,
    solver: &Solver,
    centre: &Position,
    minimum: u128,
    random: &mut Random,
) -> Result<Option<Position>, GenerateError> {
    let rules = job.outward_rules();
    let (mut here, mut last, mut distance) = (centre.clone(), None::<Move>, 0);
    let (mut furthest, mut idle_legs) = (0, 0);
    while distance < minimum && idle_legs < MAX_IDLE_LEGS {
        let (mut there, mut latest) = (here.clone(), last);
        for _ in 0..(minimum - distance).min(MAX_MOVES_IN_A_LEG) {
            let mut moves: Vec<Move> = there.legal_moves(&rules).collect();
            if moves.len() > 1 {
                moves.retain(|step| Some(step.reversed()) != latest);
            }
            if !moves.is_empty() {
                latest = there.play(&rules, moves[random.below(moves.len())]).ok();
            }
        }
        let reached =
            answer(solver.distance(&job.problem(job.ends(centre.clone(), there.clone())))?)?;
        idle_legs = if reached > furthest { 0 } else { idle_legs + 1 };
        furthest = furthest.max(reached);
        if reached + MAX_SETBACK >= furthest {
            (here, last, distance) = (there, latest, reached);
        } else {
            last = None;
        }
    }
    Ok((distance == minimum).then_some(here))
}

/// On three pegs a walk drifts too slowly. But any part of a shortest solution is one too, so this
/// cuts the way to a random position, or else to a tower, which is as far as any.
fn cut(job: &Job, centre: &Position, minimum: u128, random: &mut Random) -> Option<Position> {
    let moving = job.discs().min(MAX_COUNTABLE_DISCS);
    let mut small = vec![deal(job.rules(), moving, random).expect("pegs have no capacity")];
    let mut pegs = [0, 1, 2];
    random.shuffle(&mut pegs);
    small.extend(
        pegs.map(|peg| Position::tower(3, moving, peg))
            .into_iter()
            .flatten(),
    );
    small.into_iter().find_map(|small| {
        let stack = |(kept, moved): (&[Disc], &[Disc])| {
            let kept = kept.iter().filter(|&&disc| usize::from(disc) > moving);
            kept.chain(moved).copied().collect::<Vec<Disc>>()
        };
        let far = Position::new(centre.stacks().zip(small.stacks()).map(stack)).ok()?;
        let plans = hanoi::Plan::all_shortest(&job.problem((centre.clone(), far))).ok()?;
        plans
            .iter()
            .filter_map(|plan| plan.position_after(minimum))
            .min()
    })
}
