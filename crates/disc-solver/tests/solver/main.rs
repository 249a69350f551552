//! Tables and searches against a plain breadth-first search written here, and published figures.

mod files;
mod hidden;
mod limits;
mod pegs;
mod published;
mod puzzles;
mod search;
mod tables;

use std::collections::{BTreeMap, VecDeque};

use disc_solver::{Links, Move, Position, Problem, Rules};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

#[derive(Clone)]
struct Reached {
    /// The first shortest way there, in order of source and destination.
    moves: Vec<Move>,
    ways: u128,
}

fn bfs(rules: &Rules, start: &Position) -> BTreeMap<Position, Reached> {
    let mut found = BTreeMap::from([(
        start.clone(),
        Reached {
            moves: vec![],
            ways: 1,
        },
    )]);
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(position) = queue.pop_front() {
        let here = found[&position].clone();
        for step in position.legal_moves(rules) {
            let mut next = position.clone();
            next.play(rules, step).unwrap();
            let there = found.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                Reached {
                    moves: [&here.moves[..], &[step]].concat(),
                    ways: 0,
                }
            });
            if there.moves.len() == here.moves.len() + 1 {
                there.ways += here.ways;
            }
        }
    }
    found
}

fn all_positions(rules: &Rules, discs: u16) -> Vec<Position> {
    let mut setups = vec![vec![vec![]; rules.stack_count()]];
    for disc in 1..=discs {
        let mut grown = Vec::new();
        for setup in setups {
            for stack in 0..setup.len() {
                for level in 0..=setup[stack].len() {
                    let mut setup: Vec<Vec<u16>> = setup.clone();
                    setup[stack].insert(level, disc);
                    if Position::new(setup.clone()).unwrap().check(rules).is_ok() {
                        grown.push(setup);
                    }
                }
            }
        }
        setups = grown;
    }
    setups
        .into_iter()
        .map(|setup| Position::new(setup).unwrap())
        .collect()
}

/// Under free rules every start is one of these with its discs renamed.
fn one_of_each_shape(positions: &[Position]) -> impl Iterator<Item = &Position> {
    positions
        .iter()
        .filter(|position| position.stacks().flatten().is_sorted())
}

/// Every list of so many capacities, each from 1 to `most`.
fn boards(stacks: u32, most: usize) -> impl Iterator<Item = Rules> {
    (0..most.pow(stacks)).map(move |code| {
        let capacities: Vec<usize> = (0..stacks)
            .map(|stack| 1 + code / most.pow(stack) % most)
            .collect();
        Rules::board(&capacities).unwrap()
    })
}

/// The rules with each named kind of links, and with two lopsided one-way sets.
fn with_each_links(rules: Rules) -> impl Iterator<Item = Rules> {
    let stacks = rules.stack_count();
    let onwards: Vec<_> = rules
        .linked_pairs()
        .filter(|(from, to)| from < to)
        .collect();
    let with_way_back = [&onwards[..], &[(stacks - 1, 0)]].concat();
    let kinds = [
        Links::All,
        Links::Row,
        Links::Cycle,
        Links::Star,
        Links::Custom(onwards),
        Links::Custom(with_way_back),
    ];
    kinds
        .into_iter()
        .map(move |links| rules.clone().with_links(links).unwrap())
}

fn problem(rules: &Rules, start: &Position, goal: &Position) -> Problem {
    Problem::new(rules.clone(), start.clone(), goal.clone()).unwrap()
}

/// Returns the number of moves.
fn assert_replays(problem: &Problem, moves: impl IntoIterator<Item = Move>) -> usize {
    let mut position = problem.start().clone();
    let played = moves
        .into_iter()
        .inspect(|&step| assert!(position.play(problem.rules(), step).is_ok()))
        .count();
    assert_eq!(&position, problem.goal());
    played
}

fn random_problem(rules: &Rules, discs: u16, seed: u64) -> Problem {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut position = || {
        let mut order: Vec<u16> = (1..=discs).rev().collect();
        if !rules.has_size_rule() {
            order.sort_by_cached_key(|_| random.next_u32());
        }
        let mut stacks = vec![vec![]; rules.stack_count()];
        for disc in order {
            let open = |&stack: &usize| {
                rules
                    .capacity(stack)
                    .is_none_or(|room| stacks[stack].len() < room)
            };
            let open: Vec<usize> = (0..stacks.len()).filter(open).collect();
            stacks[open[random.next_u32() as usize % open.len()]].push(disc);
        }
        Position::new(stacks).unwrap()
    };
    problem(rules, &position(), &position())
}
