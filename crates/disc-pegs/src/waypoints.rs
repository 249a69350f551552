//! The positions of every solution up to some length.
//!
//! The two ends search until their depths add up to that length. Every solution then passes the
//! forward end's last layer at a position that the backward end knows, and is traced both ways. The
//! shortest solutions alone need no layers kept: their middles cut the problem into two far smaller ones.

use std::ops::RangeInclusive;

use disc_budget::Budget;
use disc_core::Problem;

use crate::ends::Ends;
use crate::frontier::Frontier;
use crate::geometry::{Code, Geometry};
use crate::history::{History, Sets};
use crate::setting::Setting;
use crate::symmetry::Symmetry;
use disc_budget::{Limit, Progress};
use disc_graph::PositionSet;

/// Every position on a solution with one of these lengths, the first of which is the minimum.
///
/// # Errors
///
/// If a limit is reached.
pub fn find(
    problem: &Problem,
    lengths: RangeInclusive<usize>,
    budget: &Budget<'_>,
) -> Result<PositionSet, Limit> {
    let (minimum, longest) = lengths.into_inner();
    let setting = Setting::new(problem);
    let geometries = &setting.geometries;
    if minimum == longest {
        return of_shortest(&setting, minimum, budget);
    }
    let (histories, middle) = sweep(problem, geometries, minimum, longest, budget)?;
    let budget = budget.less(histories.iter().map(History::bytes).sum());
    let crossing = Sets::of_layer(histories[0].layer(middle));
    let mut found = PositionSet::new(problem.start(), 0);
    for (side, history) in histories.iter().enumerate() {
        let geometry = &geometries[1 - side];
        let mut layer: Vec<Code> = Vec::new();
        // `behind` is the moves between the layer and the opposite end.
        for behind in [minimum - middle, middle][side]..=longest {
            let neighbours = Sets::of(
                geometry,
                layer.iter().flat_map(|&code| geometry.neighbours(code)),
            );
            let depths = minimum.saturating_sub(behind)..=longest - behind;
            layer = depths
                .clone()
                .flat_map(|depth| neighbours.among(geometry, history.layer(depth)))
                .collect();
            let joining = match side {
                0 => behind..behind + 1,
                _ if behind == middle => *depths.start()..depths.end() + 1,
                _ => 0..0,
            };
            layer.extend(
                joining.flat_map(|depth| crossing.among(geometry, histories[1].layer(depth))),
            );
            // The next layer's positions are found through a map of this one's neighbours.
            let rest = budget.less((layer.len() * geometry.pegs * 256) as u64);
            for piece in layer.chunks(1024) {
                budget.check(Progress::counting(found.len() as u64))?;
                for &code in piece {
                    found.insert(&geometry.decode(code), &rest)?;
                }
            }
        }
    }
    Ok(found)
}

/// Every position on a shortest solution, which has `length` moves.
pub(crate) fn of_shortest(
    setting: &Setting<'_>,
    length: usize,
    budget: &Budget<'_>,
) -> Result<PositionSet, Limit> {
    let mut found = PositionSet::new(setting.problem.start(), 0);
    found.insert(setting.problem.start(), budget)?;
    found.insert(setting.problem.goal(), budget)?;
    let ends = [&setting.ends[..1], &setting.ends[1..]];
    by_halves(setting, ends, length, &mut found, budget).map(|()| found)
}

/// Adds the positions between two sets that are `length` moves apart, on the shortest ways between them.
fn by_halves(
    setting: &Setting<'_>,
    ends: [&[Code]; 2],
    length: usize,
    found: &mut PositionSet,
    budget: &Budget<'_>,
) -> Result<(), Limit> {
    if length < 2 {
        return Ok(());
    }
    let budget = &budget.less(size_of_val(ends[1]) as u64);
    let (mut search, rest) = (Ends::new(setting, ends), budget.less(found.bytes()));
    for side in (0..length).map(|step| 1 - step % 2) {
        let progress = Progress::counting(found.len() as u64);
        search.step(side, Some(length as u64), progress, &rest)?;
    }
    let (middle, depths) = (search.common(budget), search.depths);
    drop(search);
    for &code in &middle {
        found.insert(&setting.geometries[0].decode(code), budget)?;
    }
    by_halves(setting, [ends[0], &middle], depths[0], found, budget)?;
    by_halves(setting, [&middle, ends[1]], depths[1], found, budget)
}

/// The layers of both ends, and the depth of the forward one, which is at most the minimum.
fn sweep(
    problem: &Problem,
    geometries: &[Geometry; 2],
    minimum: usize,
    longest: usize,
    budget: &Budget<'_>,
) -> Result<([History; 2], usize), Limit> {
    let (ends, no_symmetry) = ([problem.start(), problem.goal()], Symmetry::default());
    let mut frontiers = [0, 1].map(|side| {
        Frontier::new(
            &geometries[side],
            &no_symmetry,
            &[geometries[side].encode(ends[side])],
        )
    });
    let mut histories = [History::default(), History::default()];
    (0..2).for_each(|side| histories[side].push(frontiers[side].layer()));
    let (mut middle, mut done) = (0, 0);
    for _ in 0..longest {
        let side = usize::from(middle == minimum || frontiers[1].width() < frontiers[0].width());
        let kept: u64 = histories.iter().map(History::bytes).sum();
        let rest = budget.less(kept * 5 / 4 + frontiers[1 - side].bytes());
        done += frontiers[side].width() as u64 * 4;
        frontiers[side].step(Progress::counting(done), &rest)?;
        rest.grant(frontiers[side].bytes() + frontiers[side].bytes_of_layer())?;
        histories[side].push(frontiers[side].layer());
        middle += 1 - side;
    }
    Ok((histories, middle))
}
