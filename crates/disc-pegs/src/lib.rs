//! Search under the size rule, where a position is just the peg of each disc.
//!
//! The smallest discs make nearly all the moves. So positions are taken in blocks that agree on
//! the larger discs, a bit for each, and a whole block moves with a few shifts and masks. Only
//! blocks that a search is passing through take much memory.
//!
//! `disc-solver` calls this crate, and is the way to use it.

#[cfg(any(test, fuzzing))]
mod audit;
mod ends;
mod fence;
#[cfg(target_arch = "x86_64")]
mod four;
mod frontier;
mod geometry;
mod history;
mod meet;
mod outbox;
mod setting;
mod shard;
mod symmetry;
#[cfg(test)]
mod tests;
mod towers;
mod waypoints;

use disc_budget::Budget;
use disc_core::{Move, Position, Problem, Rules};

use disc_budget::Finding;
use disc_budget::{Limit, Progress};
use frontier::Frontier;
pub use geometry::applies;
use geometry::{Geometry, position_of};
use setting::Setting;
use symmetry::Symmetry;
pub use waypoints::find as waypoints;

#[cfg(fuzzing)]
pub use audit::any as audit;

/// Audits lower the thresholds of size, so that small problems take the paths of large ones.
const IS_AUDITED: bool = cfg!(any(test, fuzzing));

/// A shortest solution, if it has fewer moves than `below`.
pub fn shortest(problem: &Problem, below: u64, budget: &Budget<'_>) -> Finding<Vec<Move>> {
    if below < u64::MAX && towers::applies(problem) {
        match towers::has_shorter(problem, below, budget) {
            Ok(true) => {}
            verdict => return Finding::new(None, verdict.err()),
        }
    }
    Setting::new(problem).shortest(below, budget)
}

/// How many positions lie at each distance from `centre`.
/// The search must [apply](applies).
///
/// # Errors
///
/// If a limit is reached.
pub fn layers_around(
    rules: &Rules,
    centre: &Position,
    budget: &Budget<'_>,
) -> Result<Vec<u64>, Limit> {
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

/// The positions of a board, apart from trades of like pegs, each with the number that it stands for.
/// The pegs to the power of the discs must fit a `usize`.
pub fn distinct_positions(rules: &Rules, discs: usize) -> impl Iterator<Item = (Position, u64)> {
    let pegs = rules.stack_count();
    let symmetry = Symmetry::among(rules, discs, |_| true);
    (0..pegs.pow(discs as u32)).filter_map(move |number| {
        let of_discs = (0..discs as u32).map(|disc| number / pegs.pow(disc) % pegs);
        let copies = symmetry.copies(symmetry.used(of_discs.clone().rev())?);
        let position = position_of(pegs, of_discs);
        position.check(rules).is_ok().then_some((position, copies))
    })
}
