//! The planner against breadth-first search, and PDDL there and back.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use disc_blocks::pddl::Task;
use disc_budget::{Finding, Limits};
use disc_core::{Fact, Goal, Position, Puzzle, RuleSet};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

fn tower(blocks: usize) -> Puzzle {
    let text = ["a", "b", "c", "d", "e", "f", "g"][..blocks].join(",");
    Puzzle::parse(RuleSet::Blocks, &text, &text).unwrap()
}

fn distances(puzzle: &Puzzle) -> Vec<(Position, usize)> {
    let (mut known, mut queue) = (
        HashMap::new(),
        VecDeque::from([(puzzle.start().clone(), 0)]),
    );
    let mut all = Vec::new();
    while let Some((position, distance)) = queue.pop_front() {
        if known.insert(position.clone(), ()).is_none() {
            for step in puzzle.legal_moves(&position) {
                let mut next = position.clone();
                puzzle.play(&mut next, step).unwrap();
                queue.push_back((next, distance + 1));
            }
            all.push((position, distance));
        }
    }
    all
}

fn played(puzzle: &Puzzle, moves: &[disc_core::Move]) -> usize {
    let mut position = puzzle.start().clone();
    moves
        .iter()
        .for_each(|&step| _ = puzzle.play(&mut position, step).unwrap());
    assert!(
        puzzle.is_goal(&position)
            && disc_blocks::lower_bound(puzzle, puzzle.start()) <= moves.len() as u64,
        "{puzzle}"
    );
    moves.len()
}

fn minimum(puzzle: &Puzzle) -> Option<usize> {
    match disc_blocks::solve(puzzle, &Limits::new().budget()).unwrap() {
        Finding::Shortest(moves) => Some(played(puzzle, &moves)),
        Finding::Nothing => None,
        stopped => panic!("{stopped:?}"),
    }
}

/// One start of each shape. Every pair is one of theirs, with its blocks renamed.
fn shapes(blocks: usize) -> Vec<Puzzle> {
    let (pattern, mut seen) = (tower(blocks), std::collections::HashSet::new());
    let is_new = |(position, _): &(Position, usize)| {
        let mut heights: Vec<usize> = position.stacks().map(<[_]>::len).collect();
        heights.sort_unstable();
        seen.insert(heights)
    };
    distances(&pattern)
        .into_iter()
        .filter(is_new)
        .map(|(start, _)| pattern.with_start(start).unwrap())
        .collect()
}

#[test]
fn all_pairs_up_to_six_blocks() {
    for (blocks, arrangements) in [(1, 1), (2, 3), (3, 13), (4, 73), (5, 501), (6, 4051)] {
        for puzzle in shapes(blocks) {
            let all = distances(&puzzle);
            assert_eq!(all.len(), arrangements);
            for (goal, distance) in all {
                let puzzle = puzzle.clone().with_goal(Goal::Position(goal)).unwrap();
                assert_eq!(minimum(&puzzle), Some(distance), "{puzzle}");
            }
        }
    }
}

#[test]
fn random_partial_goals() {
    let (mut random, mut impossible) = (ChaCha8Rng::seed_from_u64(1), 0);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    for puzzle in shapes(5).into_iter().chain(shapes(6)) {
        let (all, blocks) = (distances(&puzzle), puzzle.start().disc_count());
        for _ in 0..60 {
            let mut facts: Vec<Fact> = Fact::all_of(&all[below(all.len())].0)
                .into_iter()
                .filter(|_| below(3) > 0)
                .collect();
            let [first, second] = [(); 2].map(|()| 1 + below(blocks) as u16);
            facts.extend([Fact::Clear(first), Fact::On(first, second)].get(below(4)));
            let puzzle = puzzle.clone().with_goal(Goal::Facts(facts)).unwrap();
            let nearest = all
                .iter()
                .find(|(position, _)| puzzle.is_goal(position))
                .map(|&(_, distance)| distance);
            assert_eq!(
                (
                    minimum(&puzzle),
                    disc_blocks::contradiction(&puzzle).is_some()
                ),
                (nearest, nearest.is_none()),
                "{puzzle}"
            );
            assert_eq!(Puzzle::from_id(&puzzle.id()).as_ref(), Ok(&puzzle));
            assert_eq!(
                Task::read(&Task::new(puzzle.clone()).unwrap().problem())
                    .unwrap()
                    .puzzle(),
                &puzzle
            );
            impossible += usize::from(nearest.is_none());
        }
    }
    assert!(impossible > 50);
}

#[test]
fn known_minima_and_a_plan_at_a_limit() {
    for line in include_str!("../../../tests/data/blocks.jsonl").lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let puzzle = Puzzle::parse(
            RuleSet::Blocks,
            &row["start"].to_string(),
            &row["goal"].to_string(),
        )
        .unwrap();
        if let Some(known) = row["minimum"].as_u64() {
            assert_eq!(minimum(&puzzle), Some(known as usize), "{}", row["id"]);
        }
        match disc_blocks::solve(
            &puzzle,
            &Limits::new().with_time_limit(Duration::ZERO).budget(),
        )
        .unwrap()
        {
            Finding::Stopped {
                lower_bound, best, ..
            } => {
                let length = played(&puzzle, &best.unwrap()) as u64;
                assert!(
                    lower_bound < length
                        && row["minimum"]
                            .as_u64()
                            .is_none_or(|known| (lower_bound..=length).contains(&known))
                );
            }
            Finding::Shortest(moves) => assert_eq!(row["minimum"], played(&puzzle, &moves)),
            Finding::Nothing => panic!("{}", row["id"]),
        }
    }
}

const SUSSMAN: &str = "(define (problem p) (:domain blocks) (:objects a b c)
  (:init (handempty) (ontable a) (on c a) (ontable b) (clear b) (clear c)) (:goal (and (on a b) (on b c))))";

#[test]
fn dialects_state_the_same_problem() {
    let swapped = |pairs: &[(&str, &str)]| {
        pairs.iter().fold(SUSSMAN.to_owned(), |text, (old, new)| {
            text.replace(old, new)
        })
    };
    for (text, first) in [
        (SUSSMAN.to_uppercase(), "(unstack c a)\n(put-down c)\n"),
        (
            swapped(&[
                ("a b c)", "c b a - block) ; typed (\r"),
                ("ontable", "on-table"),
                ("handempty", "arm-empty"),
            ]),
            "(unstack c a)\n(putdown c)\n",
        ),
        (
            swapped(&[
                ("(on ", "(craves "),
                ("ontable", "planet"),
                ("clear", "province"),
                ("handempty", "harmony"),
            ]),
            "(feast c a)\n(succumb c)\n",
        ),
        (swapped(&[("(handempty)", "")]), "(move-b-to-t c a)\n"),
    ] {
        let task = Task::read(&text).unwrap();
        assert_eq!(task.puzzle().id(), "d2_blocks_table_a.c-b_.b.a-c.b");
        assert_eq!(
            task.plan([disc_core::Move::new(3, 1, 0)])
                .collect::<String>(),
            first
        );
    }
    let hanoi = Puzzle::parse(RuleSet::Hanoi, "3,1/2/", "//3,2,1").unwrap();
    assert_eq!(
        Task::read(&Task::new(hanoi.clone()).unwrap().problem())
            .unwrap()
            .puzzle()
            .id(),
        hanoi.id()
    );
}

#[test]
fn a_fault_is_named_and_placed() {
    for (old, new, cause, place) in [
        ("(on c a)", "(on c x)", "not among the :objects", "x"),
        (
            "(on c a)",
            "(on c a) (on c b)",
            "c lies in two places",
            "(on c b)",
        ),
        ("(ontable b)", "", "neither on the table", "b"),
        ("(clear b)", "", "not said to be clear", "b"),
        ("(clear b)", "(at b)", "no fact of a blocks", "(at b)"),
        ("(on a b)", "(not (on a b))", "joined by", "not"),
        ("(handempty)", "(holding a)", "a is in the hand", "a"),
        (
            "(problem p)",
            "(domain p)",
            "this is a domain",
            "(domain p)",
        ),
        ("c))))", "c)))", "never closed", "("),
        ("(on a b)", &"(".repeat(99), "nest at most", "("),
    ] {
        let text = SUSSMAN.replace(old, new);
        let error = Task::read(&text).unwrap_err();
        assert!(
            error.to_string().contains(cause) && text[error.span().unwrap()] == *place,
            "{new}: {error}"
        );
    }
}
