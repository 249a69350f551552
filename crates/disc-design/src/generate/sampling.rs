//! Ways to find a position at an exact distance from a centre.

use disc_core::{Disc, Move, Position};
use disc_solver::{Outcome, Solver, Waypoint};

use super::GenerateError;
use super::job::{Job, answer, deal_onto};
use super::random::Random;

/// A walk is given up after this many legs that bring it no further than it has been.
const MAX_IDLE_LEGS: u32 = 64;

const MAX_MOVES_IN_A_LEG: u128 = 1024;

/// A leg may end so much nearer than the walk has been, to get it out of dead ends.
const MAX_SETBACK: u128 = 2;

/// On three pegs, moving more discs than this may take more moves than can be counted.
const MAX_COUNTABLE_DISCS: usize = 127;

/// No search gets through more moving discs than this.
const MAX_SEARCHED_DISCS: usize = 40;

/// Each leg is as many random moves as are lacking, so none overshoots.
pub(super) fn walk(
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

/// The centre with its smallest discs dealt again, and then with them as a tower on each peg.
fn far_positions(
    job: &Job,
    centre: &Position,
    moving: usize,
    random: &mut Random,
) -> Vec<Position> {
    let kept = |stack: &[Disc]| {
        stack
            .iter()
            .copied()
            .filter(|&disc| usize::from(disc) > moving)
            .collect()
    };
    let kept: Vec<Vec<Disc>> = centre.stacks().map(kept).collect();
    let dealt = deal_onto(kept.clone(), job.rules(), moving, random);
    let mut pegs: Vec<usize> = (0..kept.len()).collect();
    random.shuffle(&mut pegs);
    let towers = pegs.into_iter().take(4).filter_map(|peg| {
        let mut stacks = kept.clone();
        stacks[peg].extend((1..=moving as Disc).rev());
        Position::new(stacks)
            .ok()
            .filter(|tower| tower.check(job.rules()).is_ok())
    });
    dealt.into_iter().chain(towers).collect()
}

/// Under the size rule a walk drifts slowly. But any part of a shortest solution is one too, so
/// this cuts the way to a far position, in which more and more discs have moved.
pub(super) fn cut(
    job: &Job,
    solver: &Solver,
    centre: &Position,
    minimum: u128,
    random: &mut Random,
) -> Result<Option<Position>, GenerateError> {
    for moving in 1..=job.discs().min(MAX_SEARCHED_DISCS) {
        let tries = if moving == job.discs() { usize::MAX } else { 1 };
        for far in far_positions(job, centre, moving, random)
            .into_iter()
            .take(tries)
        {
            let problem = job.problem(job.ends(centre.clone(), far));
            let beyond = match solver.distance(&problem)? {
                Outcome::Unreachable => None,
                distance => answer(distance)?.checked_sub(minimum),
            };
            let Some(beyond) = beyond else { continue };
            let remaining = job.ends(beyond, minimum).0;
            let corridor = answer(solver.corridor(&problem, 0)?)?;
            let at_the_cut = corridor
                .waypoints()
                .iter()
                .filter(|waypoint| waypoint.remaining() as u128 == remaining);
            let mut positions: Vec<&Position> = at_the_cut.map(Waypoint::position).collect();
            positions.sort_unstable();
            return Ok(Some(positions[random.below(positions.len())].clone()));
        }
    }
    Ok(None)
}

/// As [`cut`], for three pegs with all links, where any length can be cut at once.
pub(super) fn cut_by_formula(
    job: &Job,
    centre: &Position,
    minimum: u128,
    random: &mut Random,
) -> Option<Position> {
    far_positions(job, centre, job.discs().min(MAX_COUNTABLE_DISCS), random)
        .into_iter()
        .find_map(|far| {
            let plans = hanoi::Plan::all_shortest(&job.problem((centre.clone(), far))).ok()?;
            plans
                .iter()
                .filter_map(|plan| plan.position_after(minimum))
                .min()
        })
}
