//! Compares the methods with plain searches that share no code with them.

mod bays;
mod tubes;

use std::collections::{HashMap, VecDeque};

use disc_budget::{Finding, Limits};
use disc_core::{Move, Puzzle};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

type Stacks = Vec<Vec<u8>>;

struct Random(ChaCha8Rng);

impl Random {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// The discs in a random order, each on a random stack that has room.
    fn deal(&mut self, rooms: &[usize], mut discs: Vec<u8>) -> Stacks {
        let mut stacks = vec![Vec::new(); rooms.len()];
        while !discs.is_empty() {
            let stack = self.below(rooms.len());
            if stacks[stack].len() < rooms[stack] {
                stacks[stack].push(discs.swap_remove(self.below(discs.len())));
            }
        }
        stacks
    }
}

/// Stacks with equal capacities, which must stand together, in order.
fn folded(rooms: &[usize], mut stacks: Stacks) -> Stacks {
    let mut first = 0;
    for alike in rooms.chunk_by(PartialEq::eq) {
        stacks[first..first + alike.len()].sort();
        first += alike.len();
    }
    stacks
}

/// Every way to put the discs on the stacks, apart from the order of equal stacks.
fn every_position(rooms: &[usize], discs: &[u8]) -> Vec<Stacks> {
    let mut all = vec![vec![Vec::new(); rooms.len()]];
    for &disc in discs {
        let mut grown = Vec::new();
        for stacks in &all {
            for stack in (0..rooms.len()).filter(|&stack| stacks[stack].len() < rooms[stack]) {
                for level in 0..=stacks[stack].len() {
                    let mut next = stacks.clone();
                    next[stack].insert(level, disc);
                    grown.push(folded(rooms, next));
                }
            }
        }
        grown.sort();
        grown.dedup();
        all = grown;
    }
    all
}

/// The distance to a goal from each position that the starts reach.
fn distances(
    rooms: &[usize],
    starts: Vec<Stacks>,
    next: impl Fn(&Stacks) -> Vec<Stacks>,
    is_goal: impl Fn(&Stacks) -> bool,
) -> Vec<(Stacks, Option<usize>)> {
    let mut all: Vec<Stacks> = starts
        .into_iter()
        .map(|start| folded(rooms, start))
        .collect();
    let mut numbers: HashMap<Stacks, usize> = all.iter().cloned().zip(0..).collect();
    let mut before = vec![Vec::new(); all.len()];
    for number in 0.. {
        let Some(stacks) = all.get(number) else { break };
        for child in next(stacks) {
            let child = *numbers
                .entry(folded(rooms, child))
                .or_insert_with_key(|child| {
                    all.push(child.clone());
                    before.push(Vec::new());
                    all.len() - 1
                });
            before[child].push(number);
        }
    }
    let mut found: Vec<Option<usize>> = all
        .iter()
        .map(|stacks| is_goal(stacks).then_some(0))
        .collect();
    let mut queue: VecDeque<usize> = (0..all.len())
        .filter(|&number| found[number].is_some())
        .collect();
    while let Some(number) = queue.pop_front() {
        for &parent in &before[number] {
            if found[parent].is_none() {
                found[parent] = found[number].map(|distance| distance + 1);
                queue.push_back(parent);
            }
        }
    }
    all.into_iter().zip(found).collect()
}

fn assert_solves(puzzle: &Puzzle, moves: &[Move]) {
    let mut position = puzzle.start().clone();
    moves
        .iter()
        .for_each(|&step| assert_eq!(puzzle.play(&mut position, step), Ok(step), "{puzzle}"));
    assert!(puzzle.is_goal(&position), "{puzzle}");
}

/// The minimum and the lower bound must be right, and nothing may be found below the minimum.
fn assert_minimum(puzzle: &Puzzle, minimum: Option<usize>) {
    let limits = Limits::new().with_threads(1);
    let budget = limits.budget();
    let solve = |below| {
        disc_sort::solve(puzzle, below, &budget)
            .or_else(|| disc_bays::solve(puzzle, below, &budget))
    };
    let found = match solve(None).unwrap() {
        Finding::Shortest(moves) => {
            assert_solves(puzzle, &moves);
            Some(moves.len())
        }
        Finding::Nothing => None,
        stopped => panic!("{puzzle}: {stopped:?}"),
    };
    assert_eq!(found, minimum, "{puzzle}");
    if let Some(minimum) = minimum.map(|minimum| minimum as u64) {
        assert!(
            disc_sort::lower_bound(puzzle, puzzle.start())
                .max(disc_bays::lower_bound(puzzle, puzzle.start()))
                <= minimum,
            "{puzzle}"
        );
        assert_eq!(solve(Some(minimum)), Some(Finding::Nothing), "{puzzle}");
    }
}

/// The rows of a file of recorded minima, each with its puzzle.
fn recorded(rows: &str, goal: &str) -> Vec<(Puzzle, Option<usize>)> {
    let read = |line: &str| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let rule_set =
            disc_core::RuleSet::from_code(row["rules"].as_str().unwrap_or("free")).unwrap();
        let reader = disc_core::PuzzleReader::new(rule_set)
            .with_height(row["height"].as_u64().unwrap() as usize);
        (
            reader.read(&row["start"].to_string(), goal).unwrap(),
            row["minimum"].as_u64().map(|minimum| minimum as usize),
        )
    };
    rows.lines().map(read).collect()
}
