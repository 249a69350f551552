//! What can be said about a problem without search.

use disc_core::{Move, Position, Problem, Rules};

use crate::distances;

/// How many of `discs` discs a stack can take.
#[inline]
pub fn room(rules: &Rules, stack: usize, discs: usize) -> usize {
    rules
        .capacity(stack)
        .map_or(discs, |capacity| capacity.min(discs))
}

/// Whether `discs` discs fit on the board.
pub fn has_room(rules: &Rules, discs: usize) -> bool {
    cells(rules, discs) >= discs as u128
}

fn cells(rules: &Rules, discs: usize) -> u128 {
    (0..rules.stack_count())
        .map(|stack| room(rules, stack, discs) as u128)
        .sum()
}

/// Groups of stacks that can trade places without changing the puzzle.
pub fn like_stacks(rules: &Rules, discs: usize) -> Vec<Vec<usize>> {
    let alike = |a: usize, b: usize| {
        let swap = |stack: usize| {
            if stack == a {
                b
            } else if stack == b {
                a
            } else {
                stack
            }
        };
        room(rules, a, discs) == room(rules, b, discs)
            && rules
                .linked_pairs()
                .all(|(from, to)| rules.is_linked(swap(from), swap(to)))
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for stack in 0..rules.stack_count() {
        match groups.iter_mut().find(|group| alike(group[0], stack)) {
            Some(group) => group.push(stack),
            None => groups.push(vec![stack]),
        }
    }
    groups
}

/// For each stack, how many discs at its bottom can never move, since the other stacks cannot
/// take them and all that lies above.
pub fn frozen_heights(rules: &Rules, discs: usize) -> Vec<usize> {
    let free = cells(rules, discs) as usize - discs;
    (0..rules.stack_count())
        .map(|stack| room(rules, stack, discs).saturating_sub(free))
        .collect()
}

/// How many discs at the bottom of a stack are as the goal has them.
pub fn settled_height(position: &Position, goal: &Position, stack: usize) -> usize {
    position
        .stack(stack)
        .iter()
        .zip(goal.stack(stack))
        .take_while(|(here, there)| here == there)
        .count()
}

/// For each disc, from 1, its stack and level.
pub fn places(position: &Position) -> Vec<(usize, usize)> {
    let mut places = vec![(0, 0); position.disc_count() + 1];
    for (stack, discs) in position.stacks().enumerate() {
        for (level, &disc) in discs.iter().enumerate() {
            places[usize::from(disc)] = (stack, level);
        }
    }
    places
}

/// By source and destination, the fewest moves (at least one) in which a lone disc gets there.
pub fn hops(rules: &Rules) -> Vec<Vec<Option<u16>>> {
    let stacks = rules.stack_count();
    let mut linked = vec![Vec::new(); stacks];
    rules
        .linked_pairs()
        .for_each(|(from, to)| linked[from].push(to));
    // Starting from its neighbours also gives the way back to the source.
    let from_source = |source: usize| {
        let distances = distances(stacks, &linked[source], |from| linked[from].iter().copied());
        distances
            .into_iter()
            .map(|hops| hops.map(|hops| hops as u16 + 1))
            .collect()
    };
    (0..stacks).map(from_source).collect()
}

/// The moves that the misplaced discs would need if each were alone, or `None` where the goal
/// is plainly out of reach: a frozen disc is misplaced, or no links lead a disc to its stack.
///
/// With free rules, all links and three or more stacks, every other goal can be reached;
/// `construct` shows how.
pub fn lone_disc_bound(problem: &Problem) -> Option<u64> {
    let (rules, start, goal) = (problem.rules(), problem.start(), problem.goal());
    let (hops, homes) = (hops(rules), places(goal));
    let mut bound = 0;
    for (stack, frozen) in frozen_heights(rules, start.disc_count())
        .into_iter()
        .enumerate()
    {
        let settled = settled_height(start, goal, stack);
        if settled < frozen {
            return None;
        }
        for &disc in &start.stack(stack)[settled..] {
            bound += u64::from(hops[stack][homes[usize::from(disc)].0]?);
        }
    }
    Some(bound)
}

/// On two stacks the discs can only be poured one way or the other.
pub fn pour(problem: &Problem) -> Option<Vec<Move>> {
    let (mut position, goal) = (problem.start().clone(), problem.goal());
    let from = usize::from(position.stack(0).len() < goal.stack(0).len());
    let surplus = position.stack(from).len() - goal.stack(from).len();
    let written = disc_core::WrittenMove::between(from, 1 - from);
    let moves: Option<Vec<Move>> = (0..surplus)
        .map(|_| position.play(problem.rules(), written).ok())
        .collect();
    moves.filter(|_| position == *goal)
}
