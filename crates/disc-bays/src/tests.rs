//! The bound by itself, against a breadth-first search that has a buffer.

use std::collections::HashSet;

use disc_budget::Limits;
use disc_core::{Goal, RuleSet, Rules};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::*;

type Stacks = Vec<Vec<u8>>;

/// Sortable bays, with ties, empty stacks, full stacks and unequal capacities.
fn bays(
    count: usize,
    most_containers: usize,
) -> impl Iterator<Item = (Vec<usize>, Stacks, Puzzle)> {
    let mut random = ChaCha8Rng::seed_from_u64(most_containers as u64);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    let draw = move || {
        let (height, are_alike) = (2 + below(4), below(3) > 0);
        let rooms: Vec<usize> = (0..3 + below(3))
            .map(|_| if are_alike { height } else { 1 + below(5) })
            .collect();
        let containers = rooms
            .iter()
            .sum::<usize>()
            .saturating_sub(2 + below(4))
            .min(most_containers);
        let (mut stacks, ranks) = (vec![Vec::new(); rooms.len()], 2 + below(2 * containers + 1));
        for _ in 0..containers {
            let first = below(rooms.len()).min(below(rooms.len()));
            let open = (first..rooms.len())
                .chain(0..first)
                .find(|&stack| stacks[stack].len() < rooms[stack]);
            stacks[open.unwrap()].push(1 + below(ranks) as u8);
        }
        let puzzle = Puzzle::new(
            Rules::board(&rooms).unwrap(),
            RuleSet::Free,
            &stacks,
            Goal::Sorted,
        )
        .unwrap();
        (rooms, stacks, puzzle)
    };
    std::iter::repeat_with(draw)
        .filter(|(.., puzzle)| !puzzle.is_goal(puzzle.start()) && sorted_position(puzzle).is_some())
        .take(count)
}

/// Breadth-first search, where a last stack takes any number and gives up any of them.
fn plain_minimum(rooms: &[usize], start: &Stacks) -> u32 {
    let start = [start.clone(), vec![Vec::new()]].concat();
    let (mut seen, mut layer, buffer) = (HashSet::from([start.clone()]), vec![start], rooms.len());
    for moves in 0.. {
        for stacks in std::mem::take(&mut layer) {
            if stacks[buffer].is_empty()
                && stacks
                    .iter()
                    .all(|stack| stack.is_sorted_by(|lower, upper| lower >= upper))
            {
                return moves;
            }
            let tops =
                (0..buffer).filter_map(|from| Some((from, stacks[from].len().checked_sub(1)?)));
            for (from, level) in tops.chain((0..stacks[buffer].len()).map(|level| (buffer, level)))
            {
                for to in (0..=buffer).filter(|&to| {
                    to != from && rooms.get(to).is_none_or(|&room| stacks[to].len() < room)
                }) {
                    let mut next = stacks.clone();
                    let container = next[from].remove(level);
                    next[to].push(container);
                    next[buffer].sort_unstable();
                    if seen.insert(next.clone()) {
                        layer.push(next);
                    }
                }
            }
        }
    }
    unreachable!()
}

#[test]
fn the_bound_is_the_minimum_with_a_buffer() {
    let (limits, mut is_below) = (Limits::new().with_threads(1), 0);
    for (rooms, stacks, puzzle) in bays(1500, 7) {
        let (bay, row) = Bay::new(&puzzle, puzzle.start()).unwrap();
        let mut relaxed = Relaxed::<1>::new(&bay);
        relaxed.load(&row);
        let bound = (0..)
            .find(|&slack| relaxed.solve(slack, None, 1 << 40) == Answer::Possible)
            .unwrap()
            + relaxed.bad;
        assert_eq!(bound, plain_minimum(&rooms, &stacks), "{puzzle}");
        is_below += u32::from(
            solve(&puzzle, Some(u64::from(bound) + 1), &limits.budget()) == Some(Finding::Nothing),
        );
    }
    assert!(is_below > 50, "{is_below}");
}
