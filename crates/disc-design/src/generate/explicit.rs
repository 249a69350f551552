//! Lists the problems of a board that has no table, by a breadth-first search around each
//! centre, if those stay small.

use std::ops::RangeInclusive;
use std::sync::Arc;

use disc_core::{Disc, Position, Rules};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::GenerateError;
use super::counted::Population;
use super::job::Job;
use super::random::Random;

/// Positions kept, times the stacks and discs of each.
const MAX_CELLS: usize = 1 << 22;

/// Moves tried, in all the searches together.
const MAX_STEPS: usize = 1 << 28;

const MAX_PAIRS: usize = 1 << 23;

/// After this many centres, a listing that is on course to take too long is given up.
const CENTRES_TO_JUDGE_BY: usize = 256;

/// The positions met so far, by number.
pub(super) struct Graph {
    rules: Rules,
    positions: IndexSet<Position, FxBuildHasher>,
    neighbours: Vec<Option<Box<[u32]>>>,
    most_positions: usize,
    steps: usize,
}

pub(super) enum Survey {
    /// For each distance.
    Counted(Vec<Population>),
    /// With the whole graph, where that is small enough.
    Uncounted(Option<Graph>),
}

type Pairs = Vec<(u32, u32)>;

pub(super) fn survey(job: &Job, moves: RangeInclusive<u128>) -> Result<Survey, GenerateError> {
    let most_positions = MAX_CELLS / (4 * job.rules().stack_count() + job.discs() / 4);
    let centres = match &job.fixed {
        Some((_, position)) => Some(vec![position.clone()]),
        None => centres(job.rules(), job.discs(), most_positions),
    };
    let Some(centres) = centres else {
        return Ok(Survey::Uncounted(None));
    };
    let mut graph = Graph {
        rules: job.outward_rules(),
        positions: centres.into_iter().collect(),
        neighbours: Vec::new(),
        most_positions,
        steps: 0,
    };
    if let Some(pairs) = graph.list(job, moves)? {
        let positions: Arc<[Position]> = graph.positions.into_iter().collect();
        return Ok(Survey::Counted(
            pairs
                .into_iter()
                .map(|pairs| Population::Listed(Arc::clone(&positions), pairs))
                .collect(),
        ));
    }
    let has_every_position = job.rules().has_size_rule() && job.fixed.is_none();
    let is_whole = has_every_position
        && (0..graph.positions.len()).all(|position| graph.expand(position).is_some());
    Ok(Survey::Uncounted(is_whole.then_some(graph)))
}

impl Graph {
    /// The pairs at each distance around the positions so far, or `None` if they are too many.
    fn list(
        &mut self,
        job: &Job,
        moves: RangeInclusive<u128>,
    ) -> Result<Option<Vec<Pairs>>, GenerateError> {
        let mut pairs: Vec<Pairs> = moves.clone().map(|_| Vec::new()).collect();
        let (centres, mut last_seen_from, mut listed) = (self.positions.len(), Vec::new(), 0);
        let bytes_each = 128 + 64 * job.rules().stack_count() + 2 * job.discs();
        for centre in 0..centres as u32 {
            let judged = centre as usize;
            if judged >= CENTRES_TO_JUDGE_BY && self.steps / judged > MAX_STEPS / centres {
                return Ok(None);
            }
            let (mut layer, mut depth) = (vec![centre], 0);
            last_seen_from.resize(self.positions.len(), u32::MAX);
            last_seen_from[centre as usize] = centre;
            while !layer.is_empty() {
                if moves.contains(&depth) {
                    listed += layer.len();
                    pairs[(depth - moves.start()) as usize]
                        .extend(layer.iter().map(|&other| job.ends(centre, other)));
                }
                if listed > MAX_PAIRS || self.steps > MAX_STEPS {
                    return Ok(None);
                } else if depth == *moves.end() {
                    break;
                }
                for (&position, done) in layer.iter().zip(1..) {
                    let Some(count) = self.expand(position as usize) else {
                        return Ok(None);
                    };
                    self.steps += count;
                    if done % 256 == 0 {
                        job.check_limits(self.steps as u64, self.positions.len() * bytes_each)?;
                    }
                }
                last_seen_from.resize(self.positions.len(), u32::MAX);
                layer = self.next_layer(&layer, centre, &mut last_seen_from);
                depth += 1;
                if centres == 1 {
                    job.check_limits(self.steps as u64, self.positions.len() * bytes_each)?;
                }
            }
            job.check_limits(
                self.steps as u64,
                self.positions.len() * bytes_each + 12 * listed,
            )?;
        }
        Ok(Some(pairs))
    }

    /// The number of a position's neighbours, or `None` if there is no room for them.
    fn expand(&mut self, number: usize) -> Option<usize> {
        self.neighbours.resize(self.positions.len(), None);
        if self.neighbours[number].is_none() {
            let position = self.positions[number].clone();
            let neighbours = position.legal_moves(&self.rules).map(|step| {
                let mut next = position.clone();
                next.play(&self.rules, step).expect("the move is legal");
                (self.positions.len() <= self.most_positions)
                    .then(|| self.positions.insert_full(next).0 as u32)
            });
            self.neighbours[number] = Some(neighbours.collect::<Option<_>>()?);
        }
        Some(self.neighbours_of(number as u32).len())
    }

    /// One step of the search around `centre`, which marks what it has seen with that number.
    fn next_layer(&self, layer: &[u32], centre: u32, marks: &mut [u32]) -> Vec<u32> {
        let neighbours = layer
            .iter()
            .flat_map(|&position| self.neighbours_of(position))
            .copied();
        neighbours
            .filter(|&next| std::mem::replace(&mut marks[next as usize], centre) != centre)
            .collect()
    }

    fn neighbours_of(&self, number: u32) -> &[u32] {
        self.neighbours[number as usize]
            .as_deref()
            .unwrap_or_default()
    }

    /// Any of the positions at a distance from `centre`. The graph must be whole.
    pub(super) fn pick(
        &self,
        centre: &Position,
        distance: u128,
        random: &mut Random,
    ) -> Option<Position> {
        let centre = self.positions.get_index_of(centre)? as u32;
        let (mut layer, mut marks) = (vec![centre], vec![u32::MAX; self.positions.len()]);
        marks[centre as usize] = centre;
        for _ in 0..distance {
            layer = self.next_layer(&layer, centre, &mut marks);
            layer.first()?;
        }
        Some(self.positions[layer[random.below(layer.len())] as usize].clone())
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
