//! Search under the size rule, where a position is just the peg of each disc.
//!
//! The smallest discs make nearly all the moves. So positions are taken in blocks that agree on
//! the larger discs, a bit for each, and a whole block moves with a few shifts and masks. Only
//! blocks that a search is passing through take much memory.

#[cfg(any(test, fuzzing))]
pub(crate) mod audit;
mod census;
mod ends;
mod fence;
#[cfg(target_arch = "x86_64")]
mod four;
mod frontier;
mod geometry;
mod history;
mod meet;
mod post;
mod setting;
mod shard;
mod symmetry;
#[cfg(test)]
mod tests;
mod towers;
mod waypoints;

use disc_budget::Budget;
use disc_core::{Position, Problem, Rules};

use crate::finding::Finding;
use crate::{Limit, Progress};
pub(crate) use census::census;
use frontier::Frontier;
use geometry::Geometry;
pub(crate) use geometry::applies;
use setting::Setting;
use symmetry::Symmetry;
pub(crate) use waypoints::find as waypoints;

/// A shortest solution, if it has fewer moves than `below`.
pub(crate) fn shortest(problem: &Problem, below: u64, budget: &Budget<'_>) -> Finding {
    if below < u64::MAX && towers::applies(problem) {
        match towers::has_shorter(problem, below, budget) {
            Ok(true) => {}
            verdict => {
                return Finding {
                    moves: None,
                    stopped: verdict.err(),
                };
            }
        }
    }
    Setting::new(problem).shortest(below, budget)
}

/// How many positions lie at each distance from `centre`.
pub(crate) fn layers_around(
    rules: &Rules,
    centre: &Position,
    budget: &Budget<'_>,
) -> Result<Vec<u64>, Limit> {
    if !applies(rules, centre.disc_count()) {
        return crate::bfs::layers(rules, centre, budget);
    }
    let (geometry, symmetry) = (
        Geometry::new(rules, centre.disc_count(), false),
        Symmetry::fixing(rules, centre),
    );
    let mut frontier = Frontier::new(&geometry, &symmetry, &[geometry.encode(centre)]);
    let total = (rules.stack_count() as u64).saturating_pow(centre.disc_count() as u32);
    let (mut layers, mut done) = (Vec::new(), 0);
    while frontier.width() > 0 {
        layers.push(frontier.reached() - done);
        done = frontier.reached();
        frontier.step(
            Progress::sweeping(done, total),
            &budget.less(16 * layers.len() as u64),
        )?;
    }
    Ok(layers)
}
