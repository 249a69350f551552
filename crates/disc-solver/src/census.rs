//! The whole graph under the size rule: one sweep from every position, up to symmetry.

use disc_budget::{Budget, Shares};
use disc_core::{Position, Rules, WrittenMove};

use disc_graph::reach;

use crate::{Limit, Progress, Space, SpaceError, bfs};

/// The work grows with the square of this.
const MAX_ARRANGEMENTS: u64 = 1 << 24;

/// Finding like pegs takes time with the fourth power of their number.
const MAX_PEGS: usize = 16;

const SWEEPS_AT_ONCE: usize = 16;

pub(crate) fn census(
    rules: &Rules,
    discs: usize,
    budget: &Budget<'_>,
) -> Result<Space, SpaceError> {
    if !reach::has_room(rules, discs) {
        return Err(SpaceError::NoRoom { discs });
    }
    let pegs = rules.stack_count();
    let arrangements = u32::try_from(discs)
        .ok()
        .and_then(|discs| (pegs as u64).checked_pow(discs));
    let arrangements = arrangements
        .filter(|&all| all <= MAX_ARRANGEMENTS && pegs <= MAX_PEGS)
        .ok_or(SpaceError::Stopped(Limit::Size))?;
    let mut centres = disc_pegs::distinct_positions(rules, discs);
    let memory = Shares::new(SWEEPS_AT_ONCE);
    let mut space = Space::new();
    loop {
        let group: Vec<(Position, u64)> = centres.by_ref().take(SWEEPS_AT_ONCE).collect();
        if group.is_empty() {
            return Ok(space);
        }
        // Each sweep reports the progress of the whole.
        let progress = Progress::sweeping(space.position_count(), arrangements);
        let sweep = |centre: &Position, shares: usize| {
            layers_around(rules, centre, &budget.part(shares, progress))
        };
        let layers = budget.map(group.iter().collect(), |(centre, _)| {
            memory.run(
                |shares| sweep(centre, shares),
                |layers| *layers == Err(Limit::Memory),
            )
        });
        for ((centre, copies), layers) in group.iter().zip(layers) {
            space.add_layers(&layers.map_err(SpaceError::Stopped)?, *copies);
            space.add_neighbours(neighbours(rules, centre), *copies);
        }
    }
}

/// How many positions lie at each distance from `centre`.
pub(crate) fn layers_around(
    rules: &Rules,
    centre: &Position,
    budget: &Budget<'_>,
) -> Result<Vec<u64>, Limit> {
    if disc_pegs::applies(rules, centre.disc_count()) {
        disc_pegs::layers_around(rules, centre, budget)
    } else {
        bfs::layers(rules, centre, budget)
    }
}

/// A key for each position that one move joins to this one, either way.
fn neighbours(rules: &Rules, centre: &Position) -> impl Iterator<Item = u64> {
    let unlinked = rules
        .clone()
        .with_links(disc_core::Links::All)
        .expect("all links suit any board");
    let ways = rules
        .linked_pairs()
        .flat_map(|(from, to)| [(from, to), (to, from)]);
    ways.filter(move |&(from, to)| {
        centre
            .resolve(&unlinked, WrittenMove::between(from, to))
            .is_ok()
    })
    .map(|(from, to)| (from * MAX_PEGS + to) as u64)
}
