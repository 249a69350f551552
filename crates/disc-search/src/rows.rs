//! Any puzzle as a graph, guided by the blocking bound. A position is a row of bytes: each
//! stack's discs, then a 0.

use disc_core::{Disc, Position, Problem, Rules};

use crate::IS_AUDITED;
use crate::blocking::{Blocking, Discs};
use crate::graph::{BACKWARD, ENDLESS, FORWARD, Graph};
use disc_graph::reach::room;

const MOVES_PER_PIECE: usize = if IS_AUDITED { 16 } else { 256 };

/// The bytes in a row.
pub(crate) fn length(problem: &Problem) -> usize {
    problem.start().disc_count() + problem.rules().stack_count()
}

pub(crate) fn encode(position: &Position) -> impl DoubleEndedIterator<Item = u8> + '_ {
    position
        .stacks()
        .flat_map(|stack| stack.iter().map(|&disc| disc as u8).chain([0]))
}

pub(crate) fn decode(row: &[u8], stacks: usize) -> Position {
    let stacks = row.split(|&disc| disc == 0).take(stacks);
    let stacks = stacks.map(|discs| {
        discs
            .iter()
            .map(|&disc| Disc::from(disc))
            .collect::<Vec<Disc>>()
    });
    Position::new(stacks).expect("moves keep every disc")
}

/// For each end of a search and each source, the destinations.
fn destinations(rules: &Rules) -> [Vec<Vec<usize>>; 2] {
    let mut destinations = [(); 2].map(|()| vec![Vec::new(); rules.stack_count()]);
    for (from, to) in rules.linked_pairs() {
        destinations[FORWARD][from].push(to);
        destinations[BACKWARD][to].push(from);
    }
    destinations
}

pub(crate) struct Rows<'a, D, const BYTES: usize> {
    problem: &'a Problem,
    rooms: Vec<usize>,
    destinations: [Vec<Vec<usize>>; 2],
    blocking: [Blocking<D>; 2],
}

impl<'a, D: Discs, const BYTES: usize> Rows<'a, D, BYTES> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let (rules, discs) = (problem.rules(), problem.start().disc_count());
        Self {
            problem,
            rooms: (0..rules.stack_count())
                .map(|stack| room(rules, stack, discs))
                .collect(),
            destinations: destinations(rules),
            blocking: Blocking::of(problem),
        }
    }

    fn potential(&self, row: &[u8; BYTES]) -> Option<i64> {
        let discs = row[..length(self.problem) - 1].iter().copied();
        let [made, left] = self
            .blocking
            .each_ref()
            .map(|blocking| blocking.bound(discs.clone()));
        (made.max(left) != ENDLESS).then_some(i64::from(left) - i64::from(made))
    }

    /// Where each stack's closing 0 is.
    fn closers(&self, row: &[u8; BYTES]) -> [u8; BYTES] {
        let mut closers = [0; BYTES];
        let mut stack = 0;
        for (place, &disc) in row[..length(self.problem)].iter().enumerate() {
            closers[stack] = place as u8;
            stack += usize::from(disc == 0);
        }
        closers
    }
}

fn shifted<const BYTES: usize>(
    mut row: [u8; BYTES],
    closers: &[u8],
    from: usize,
    to: usize,
) -> [u8; BYTES] {
    let (top, closer) = (usize::from(closers[from]) - 1, usize::from(closers[to]));
    if top < closer {
        row[top..closer].rotate_left(1);
    } else {
        row[closer..=top].rotate_right(1);
    }
    row
}

impl<D: Discs, const BYTES: usize> Graph for Rows<'_, D, BYTES> {
    type Node = [u8; BYTES];
    type Key = [u8; BYTES];

    fn ends(&self) -> Option<[(Self::Node, i64); 2]> {
        let end = |position: &Position| {
            let mut bytes = encode(position);
            let row = [(); BYTES].map(|()| bytes.next().unwrap_or(0));
            Some((row, self.potential(&row)?))
        };
        Some([end(self.problem.start())?, end(self.problem.goal())?])
    }

    fn key(&self, node: &Self::Node) -> Self::Key {
        *node
    }

    fn moves(
        &self,
        row: &Self::Node,
        end: usize,
        mut wanted: impl FnMut(i64) -> bool,
        mut visit: impl FnMut(Self::Node, i64),
    ) {
        let closers = self.closers(row);
        let height = |stack: usize| {
            usize::from(closers[stack] - stack.checked_sub(1).map_or(0, |left| closers[left] + 1))
        };
        let top = |stack: usize| (height(stack) > 0).then(|| row[usize::from(closers[stack]) - 1]);
        let size_rule = self.problem.rules().has_size_rule();
        for (from, destinations) in self.destinations[end].iter().enumerate() {
            let Some(disc) = top(from) else { continue };
            for &to in destinations {
                if height(to) < self.rooms[to]
                    && !(size_rule && top(to).is_some_and(|under| under < disc))
                    && let child = shifted(*row, &closers, from, to)
                    && let Some(potential) = self.potential(&child)
                    && wanted(potential)
                {
                    visit(child, potential);
                }
            }
        }
    }

    fn bound(&self, row: &Self::Node, end: usize, enough: u32) -> u32 {
        self.blocking[1 - end].bound_to(row[..length(self.problem) - 1].iter().copied(), enough)
    }

    fn position(&self, row: &Self::Node) -> Position {
        decode(row, self.rooms.len())
    }

    fn piece_size(&self) -> usize {
        (MOVES_PER_PIECE / self.rooms.len().pow(2)).max(1)
    }
}

/// The bound on a whole problem of at most 31 discs.
pub(crate) fn bound(problem: &Problem) -> u32 {
    let [_, to_goal] = Blocking::<u32>::of(problem);
    to_goal.bound(encode(problem.start()).take(length(problem) - 1))
}
