//! Descriptions and generated sets against plain enumeration written here, and published figures.

mod describing;
mod generating;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use disc_core::{Links, Move};
use disc_design::*;
use disc_solver::Strategy;

fn after(rules: &Rules, position: &Position, step: Move) -> Position {
    let mut next = position.clone();
    next.play(rules, step).unwrap();
    next
}

fn distances(rules: &Rules, start: &Position) -> BTreeMap<Position, u128> {
    let mut found = BTreeMap::from([(start.clone(), 0)]);
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(position) = queue.pop_front() {
        for next in position
            .legal_moves(rules)
            .map(|step| after(rules, &position, step))
        {
            if !found.contains_key(&next) {
                found.insert(next.clone(), found[&position] + 1);
                queue.push_back(next);
            }
        }
    }
    found
}

fn all_positions(rules: &Rules, discs: usize) -> Vec<Position> {
    let stacks = rules.stack_count();
    let anywhere = distances(
        &Rules::pegs(stacks).unwrap(),
        &Position::tower(stacks, discs, 0).unwrap(),
    );
    anywhere
        .into_keys()
        .filter(|position| position.check(rules).is_ok())
        .collect()
}

/// Every pair that has a solution, with its distance.
fn all_problems(rules: &Rules, discs: usize) -> Vec<(Problem, u128)> {
    let from = |start: Position| {
        let goals = distances(rules, &start).into_iter();
        goals.map(move |(goal, distance)| {
            (
                Problem::new(rules.clone(), start.clone(), goal).unwrap(),
                distance,
            )
        })
    };
    all_positions(rules, discs)
        .into_iter()
        .flat_map(from)
        .collect()
}

fn small_puzzles() -> Vec<(Rules, usize)> {
    let linked = |rules: Rules, links| rules.with_links(links).unwrap();
    let lopsided = Links::Custom(vec![(0, 1), (1, 2), (2, 0), (0, 2)]);
    vec![
        (Rules::london(), 3),
        (Rules::default(), 4),
        (Rules::board(&[2, 1, 2, 1]).unwrap(), 3),
        (Rules::board(&[2, 2, 1]).unwrap(), 4),
        (linked(Rules::london(), Links::Cycle), 3),
        (linked(Rules::pegs(3).unwrap(), lopsided.clone()), 3),
        (Rules::hanoi(3).unwrap(), 3),
        (Rules::hanoi(4).unwrap(), 3),
        (linked(Rules::hanoi(3).unwrap(), lopsided), 3),
        (Rules::board(&[3, 2, 2]).unwrap().with_size_rule(true), 4),
    ]
}

fn described(problem: &Problem) -> Description {
    describe(&Solver::new(), problem).unwrap().solved().unwrap()
}
