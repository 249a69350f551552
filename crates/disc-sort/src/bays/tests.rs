//! The bound and the shortcuts by themselves, where no heuristic can hide a fault by finding the
//! best plan first.

use std::collections::HashSet;

use disc_budget::Limits;
use disc_core::Rules;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::*;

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

/// Breadth-first search. With `has_buffer`, a last stack takes any number and gives up any of them.
fn plain_minimum(rooms: &[usize], start: &Stacks, has_buffer: bool) -> u32 {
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
                    to != from
                        && rooms
                            .get(to)
                            .map_or(has_buffer, |&room| stacks[to].len() < room)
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

/// The minimum by the exact search alone.
fn exact_minimum(puzzle: &Puzzle, shortcuts: u8) -> u32 {
    let ((bay, row), limits) = (
        Bay::new(puzzle, puzzle.start()).unwrap(),
        Limits::new().with_threads(1),
    );
    let bay = Bay { shortcuts, ..bay };
    let mut exact = Exact::<1>::new(&bay);
    let has_plan = |&length: &u32| {
        exact.begin(&row, length);
        while !exact.is_exhausted() {
            if let Some(plan) = exact.advance(length + 1, &limits.budget()).unwrap() {
                let mut search = Search {
                    puzzle,
                    below: u32::MAX,
                    best: None,
                    proved: 0,
                    positions: 0,
                };
                search.keep(Some(plan));
                assert_eq!(search.below, length, "{puzzle}");
                return true;
            }
        }
        false
    };
    (Yard::new(&bay, &row).least_length()..)
        .find(has_plan)
        .unwrap()
}

#[test]
fn the_bound_is_the_minimum_with_a_buffer() {
    let mut is_below = 0;
    for (rooms, stacks, puzzle) in bays(1500, 7) {
        let (bay, row) = Bay::new(&puzzle, puzzle.start()).unwrap();
        let mut relaxed = Relaxed::<1>::new(&bay);
        relaxed.load(&row);
        let bound = (0..)
            .find(|&slack| relaxed.solve(slack, None, 1 << 40) == Answer::Possible)
            .unwrap()
            + relaxed.bad;
        assert_eq!(bound, plain_minimum(&rooms, &stacks, true), "{puzzle}");
        is_below += u32::from(bound < exact_minimum(&puzzle, u8::MAX));
    }
    assert!(is_below > 50, "{is_below}");
}

#[test]
fn each_shortcut_is_sound_alone_and_with_any_others() {
    for ((rooms, stacks, puzzle), round) in bays(1500, 8).zip(0u32..) {
        let minimum = plain_minimum(&rooms, &stacks, false);
        // Without remembering positions, a long plan takes too long.
        let always = if minimum > 9 {
            1 << bay::Shortcut::Repeats as u8
        } else {
            0
        };
        for shortcuts in [0, 1, 2, 4 | 16, 8, 16, 32, 31, 63, (round % 64) as u8] {
            assert_eq!(
                exact_minimum(&puzzle, shortcuts | always),
                minimum,
                "{puzzle} with {shortcuts:b}"
            );
        }
    }
}

#[test]
fn shortcuts_change_no_minimum_of_bays_too_large_for_plain_search() {
    for (.., puzzle) in bays(300, 13) {
        assert_eq!(
            exact_minimum(&puzzle, 31),
            exact_minimum(&puzzle, 8),
            "{puzzle}"
        );
    }
}
