//! Numbers the pairs of positions that lie at one distance, so that any can be had at once.

use std::ops::Range;
use std::sync::Arc;

use disc_core::{Disc, Position, Side};

use super::layout::{self, Shape};
use super::{Table, TableError, UNREACHABLE};

/// The counts take at most 8 bytes for each of these.
const MAX_CHUNKS: usize = 1 << 16;

/// Counted without a branch, in a byte.
const STRIDE: usize = 64;

/// The pairs of positions at one distance, in an order that no later version changes.
///
/// ```
/// use std::sync::Arc;
/// use disc_solver::{Pairs, Rules, Solver};
///
/// let table = Arc::new(Solver::new().build_table(&Rules::london(), 3)?);
/// let hardest = Pairs::new(Arc::clone(&table), 8, None)?;
/// assert_eq!(hardest.count(), 11);
/// let (start, goal) = hardest.get(0).unwrap();
/// assert_eq!(table.distance(&start, &goal)?, Some(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pairs {
    table: Arc<Table>,
    distance: u8,
    fixed: Option<(Side, Position)>,
    chunk: usize,
    /// For each chunk of entries, and for the end, how many before it hold the distance.
    before: Vec<u64>,
    runs: Vec<Run>,
    count: u64,
}

/// The pairs with one shape of goal.
#[derive(Clone, Copy, Debug)]
struct Run {
    goal: usize,
    first_pair: u64,
    /// How many entries before its first hold the distance.
    first_hit: u64,
}

fn hits(entries: &[u8], distance: u8) -> u64 {
    let few = |entries: &[u8]| {
        entries
            .iter()
            .map(|&entry| u8::from(entry == distance))
            .sum::<u8>()
    };
    let (strides, tail) = entries.as_chunks::<STRIDE>();
    strides
        .iter()
        .map(|stride| u64::from(few(stride)))
        .sum::<u64>()
        + u64::from(few(tail))
}

impl Pairs {
    /// With a `fixed` start or goal, all the pairs that have it. Without, one of each set of pairs
    /// that differ only by a renaming of the discs.
    ///
    /// # Errors
    ///
    /// If the `fixed` position does not fit the table's board and number of discs.
    pub fn new(
        table: Arc<Table>,
        distance: u32,
        fixed: Option<(Side, &Position)>,
    ) -> Result<Self, TableError> {
        if let Some((_, position)) = fixed {
            table.layout.index(position, position)?;
        }
        let mut pairs = Self {
            table: Arc::clone(&table),
            distance: distance.min(UNREACHABLE.into()) as u8,
            fixed: fixed.map(|(side, position)| (side, position.clone())),
            chunk: (table.entries().len() / MAX_CHUNKS)
                .next_power_of_two()
                .max(STRIDE),
            before: vec![0],
            runs: Vec::new(),
            count: 0,
        };
        if pairs.distance == UNREACHABLE {
            return Ok(pairs);
        }
        let mut total = 0;
        pairs
            .before
            .extend(table.entries().chunks(pairs.chunk).map(|chunk| {
                total += hits(chunk, pairs.distance);
                total
            }));
        for (goal, shape) in table.layout.shapes.iter().enumerate() {
            let entries = pairs.entries_toward(shape);
            let [first_hit, end] =
                [entries.start, entries.end].map(|entry| pairs.hits_before(entry));
            if first_hit < end {
                pairs.runs.push(Run {
                    goal,
                    first_pair: pairs.count,
                    first_hit,
                });
                pairs.count += end - first_hit;
            }
        }
        Ok(pairs)
    }

    fn entries_toward(&self, goal: &Shape) -> Range<usize> {
        let layout = &self.table.layout;
        let first = goal.class * layout.positions();
        match &self.fixed {
            Some((Side::Start, start)) => {
                let shape =
                    layout.shape_number(|slot| start.stack(goal.stack_in_slot[slot].into()).len());
                first + shape * layout.orders()..first + (shape + 1) * layout.orders()
            }
            Some((Side::Goal, fixed)) if layout.shape_of(fixed).heights != goal.heights => 0..0,
            _ => first..first + layout.positions(),
        }
    }

    fn hits_before(&self, entry: usize) -> u64 {
        let chunk = entry / self.chunk;
        self.before[chunk]
            + hits(
                &self.table.entries()[chunk * self.chunk..entry],
                self.distance,
            )
    }

    /// The index of the `hit`th entry with this distance, counted from 0.
    fn find_hit(&self, hit: u64) -> Option<usize> {
        let chunk = self.before.partition_point(|&before| before <= hit) - 1;
        let (mut first, mut left) = (chunk * self.chunk, hit - self.before[chunk]);
        for stride in self.table.entries()[first..].chunks(STRIDE) {
            match left.checked_sub(hits(stride, self.distance)) {
                Some(rest) => (first, left) = (first + STRIDE, rest),
                None => {
                    let mut mask = stride.iter().rev().fold(0u64, |mask, &entry| {
                        mask << 1 | u64::from(entry == self.distance)
                    });
                    (0..left).for_each(|_| mask &= mask - 1);
                    return Some(first + mask.trailing_zeros() as usize);
                }
            }
        }
        None
    }

    /// How many pairs there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// A start and a goal; `None` from the [`count`](Self::count) on.
    pub fn get(&self, index: u64) -> Option<(Position, Position)> {
        if index >= self.count {
            return None;
        }
        let layout = &self.table.layout;
        let run = self.runs[self.runs.partition_point(|run| run.first_pair <= index) - 1];
        let goal = &layout.shapes[run.goal];
        let entry = self.find_hit(run.first_hit + (index - run.first_pair))?
            - goal.class * layout.positions();
        // Each side as the heights of its slots, and the order of the goal's discs in them.
        let sides = [
            (
                &layout.shapes[entry / layout.orders()].heights,
                layout::unrank(entry % layout.orders(), layout.discs),
            ),
            (
                &layout.shapes[layout.goals[goal.class]].heights,
                0xfedc_ba98_7654_3210,
            ),
        ];
        let slots = &goal.stack_in_slot[..layout.stacks];
        let mut discs: [Disc; 16] = std::array::from_fn(|name| name as Disc + 1);
        if let Some((side, fixed)) = &self.fixed {
            let order = sides[usize::from(*side == Side::Goal)].1;
            for (place, &disc) in slots
                .iter()
                .flat_map(|&stack| fixed.stack(stack.into()))
                .enumerate()
            {
                discs[layout::disc_at(order, place)] = disc;
            }
        }
        let [start, goal] = sides.map(|(heights, order)| {
            let (mut stacks, mut first) = (vec![Vec::new(); layout.stacks], 0);
            for (&stack, height) in slots.iter().zip(heights.map(usize::from)) {
                stacks[usize::from(stack)] = (first..first + height)
                    .map(|place| discs[layout::disc_at(order, place)])
                    .collect();
                first += height;
            }
            Position::new(stacks).ok()
        });
        start.zip(goal)
    }
}
