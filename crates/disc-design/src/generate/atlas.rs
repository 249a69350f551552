//! Lists the problems of a board that has no table, by a breadth-first search around each
//! centre, if those stay small.

use std::ops::RangeInclusive;
use std::sync::Arc;

use disc_core::{Disc, Position, Rules};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::counted::Population;
use super::job::Job;

/// Positions kept, times the stacks and discs of each.
const MAX_CELLS: usize = 1 << 22;

/// Moves tried, in all the searches together.
const MAX_STEPS: usize = 1 << 28;

const MAX_PAIRS: usize = 1 << 23;

/// The positions met so far, by number.
struct Atlas {
    rules: Rules,
    positions: IndexSet<Position, FxBuildHasher>,
    neighbours: Vec<Option<Box<[u32]>>>,
    most_positions: usize,
    steps: usize,
}

/// For each distance in `moves`, or `None` if they are too many to list.
pub(super) fn populations(job: &Job, moves: RangeInclusive<u128>) -> Option<Vec<Population>> {
    let most_positions = MAX_CELLS / (4 * job.rules().stack_count() + job.discs() / 4);
    let centres = match &job.fixed {
        Some((_, position)) => vec![position.clone()],
        None => centres(job.rules(), job.discs(), most_positions)?,
    };
    let mut atlas = Atlas {
        rules: job.outward_rules(),
        positions: centres.into_iter().collect(),
        neighbours: Vec::new(),
        most_positions,
        steps: 0,
    };
    let mut pairs: Vec<Vec<(u32, u32)>> = moves.clone().map(|_| Vec::new()).collect();
    let (mut last_seen_from, mut listed) = (Vec::new(), 0);
    for centre in 0..atlas.positions.len() as u32 {
        let (mut layer, mut depth) = (vec![centre], 0);
        last_seen_from.resize(atlas.positions.len(), u32::MAX);
        last_seen_from[centre as usize] = centre;
        while !layer.is_empty() {
            if moves.contains(&depth) {
                listed = Some(listed + layer.len()).filter(|&listed| listed <= MAX_PAIRS)?;
                pairs[(depth - moves.start()) as usize]
                    .extend(layer.iter().map(|&other| job.ends(centre, other)));
            }
            if depth == *moves.end() {
                break;
            }
            for position in std::mem::take(&mut layer) {
                atlas.expand(position as usize)?;
                last_seen_from.resize(atlas.positions.len(), u32::MAX);
                let neighbours = atlas.neighbours[position as usize].as_deref()?.iter();
                layer.extend(neighbours.filter(|&&next| {
                    std::mem::replace(&mut last_seen_from[next as usize], centre) != centre
                }));
            }
            depth += 1;
        }
    }
    let positions: Arc<[Position]> = atlas.positions.into_iter().collect();
    Some(
        pairs
            .into_iter()
            .map(|pairs| Population::Listed(Arc::clone(&positions), pairs))
            .collect(),
    )
}

impl Atlas {
    fn expand(&mut self, number: usize) -> Option<()> {
        self.neighbours.resize(self.positions.len(), None);
        if self.neighbours[number].is_none() {
            let position = self.positions[number].clone();
            let neighbours = position.legal_moves(&self.rules).map(|step| {
                let mut next = position.clone();
                next.play(&self.rules, step).expect("the move is legal");
                (self.positions.len() < self.most_positions)
                    .then(|| self.positions.insert_full(next).0 as u32)
            });
            self.neighbours[number] = Some(neighbours.collect::<Option<_>>()?);
        }
        self.steps += self.neighbours[number].as_ref()?.len();
        (self.steps <= MAX_STEPS).then_some(())
    }
}

/// Every position under the size rule; else one of each shape, since any other is a renaming.
fn centres(rules: &Rules, discs: usize, most: usize) -> Option<Vec<Position>> {
    let room = |stack: usize| rules.capacity(stack).unwrap_or(discs);
    let stacks = rules.stack_count();
    let mut room_from = vec![0; stacks + 1];
    (0..stacks)
        .rev()
        .for_each(|stack| room_from[stack] = room_from[stack + 1] + room(stack));
    // Depth first: the stack of each disc so far, and the next stack to try.
    let (mut choices, mut next) = (Vec::<usize>::new(), 0);
    let (mut setup, mut centres) = (vec![Vec::<Disc>::new(); stacks], Vec::new());
    loop {
        let left = discs - choices.len();
        let fits = |&stack: &usize| {
            setup[stack].len() < room(stack)
                && (rules.has_size_rule() || setup[stack].len() + left <= room_from[stack])
        };
        if left == 0 {
            centres.push(
                Position::new(setup.clone())
                    .ok()
                    .filter(|_| centres.len() < most)?,
            );
        } else if let Some(stack) = (next..stacks).find(fits) {
            setup[stack].push(left as Disc);
            choices.push(stack);
            next = if rules.has_size_rule() { 0 } else { stack };
            continue;
        }
        let Some(stack) = choices.pop() else {
            return Some(centres);
        };
        setup[stack].pop();
        next = stack + 1;
    }
}
