use std::ops::ControlFlow;

use disc_budget::Limit;
use disc_core::{Goal, RuleSet, Rules};

use super::*;

const RULE_SETS: [RuleSet; 3] = [RuleSet::Ball, RuleSet::Water, RuleSet::WaterWhole];

fn next(rule_set: RuleSet, rooms: &[usize], tubes: &Stacks) -> Vec<Stacks> {
    let mut all = Vec::new();
    for (from, source) in tubes.iter().enumerate() {
        let Some(top) = source.last() else { continue };
        let run = source
            .iter()
            .rev()
            .take_while(|&colour| colour == top)
            .count();
        for to in (0..tubes.len())
            .filter(|&to| to != from && tubes[to].last().is_none_or(|under| under == top))
        {
            let gap = rooms[to] - tubes[to].len();
            let amount = match rule_set {
                RuleSet::Ball => gap.min(1),
                RuleSet::WaterWhole if gap < run => 0,
                _ => gap.min(run),
            };
            if amount > 0 {
                let mut after = tubes.clone();
                after[from].truncate(source.len() - amount);
                after[to].extend(vec![top; amount]);
                all.push(after);
            }
        }
    }
    all
}

fn is_grouped(tubes: &Stacks) -> bool {
    let is_together = |colour: &u8| tubes.iter().filter(|tube| tube.contains(colour)).count() == 1;
    tubes.iter().all(|tube| {
        tube.iter()
            .all(|colour| *colour == tube[0] && is_together(colour))
    })
}

fn level(rule_set: RuleSet, rooms: &[usize], tubes: &Stacks) -> Puzzle {
    Puzzle::new(Rules::board(rooms).unwrap(), rule_set, tubes, Goal::Grouped).unwrap()
}

fn discs(counts: &[usize]) -> Vec<u8> {
    counts
        .iter()
        .zip(1..)
        .flat_map(|(&count, colour)| vec![colour; count])
        .collect()
}

/// Checks one in `every` of the positions that the starts reach, and returns how many of those have
/// a solution and how many have none.
fn compare(rooms: &[usize], starts: &[Stacks], every: usize) -> [usize; 2] {
    let mut counts = [0; 2];
    for rule_set in RULE_SETS {
        let all = distances(
            rooms,
            starts.to_vec(),
            |tubes| next(rule_set, rooms, tubes),
            is_grouped,
        );
        for (tubes, minimum) in all.into_iter().step_by(every) {
            assert_minimum(&level(rule_set, rooms, &tubes), minimum);
            counts[usize::from(minimum.is_none())] += 1;
        }
    }
    counts
}

#[test]
fn every_small_level_is_solved_as_by_breadth_first_search() {
    let boards: [(&[usize], &[usize]); 9] = [
        (&[4, 4, 4], &[4, 4]),
        (&[5, 5, 5, 5], &[5, 5]),
        (&[6, 6, 6], &[6, 6]),
        (&[3, 3, 3, 3], &[3, 3, 3]),
        (&[2; 5], &[2; 4]),
        (&[4, 4, 4], &[4, 3, 2]),
        (&[4, 4, 2, 1], &[4, 4]),
        (&[4, 3, 2, 2], &[4, 3, 1]),
        (&[5, 3, 3], &[4, 4]),
    ];
    for (rooms, counts) in boards {
        assert!(
            compare(rooms, &every_position(rooms, &discs(counts)), 1)
                .iter()
                .sum::<usize>()
                > 300
        );
    }
}

#[test]
fn random_levels_and_what_they_lead_to() {
    let (mut random, mut totals) = (Random::new(13), [0; 2]);
    for round in 0..200 {
        let (colours, height) = (3 + random.below(3), 4 + random.below(3));
        let mut rooms = vec![height; colours + 1];
        rooms.extend((round % 3 == 0).then(|| {
            if colours < 5 {
                1 + random.below(height)
            } else {
                1
            }
        }));
        let counts: Vec<usize> = (0..colours)
            .map(|_| height - usize::from(random.below(5) == 0))
            .collect();
        let mut start = random.deal(&rooms[..colours + round % 2], discs(&counts));
        start.resize(rooms.len(), Vec::new());
        let found = compare(&rooms, &[start], 7);
        totals = [0, 1].map(|kind| totals[kind] + found[kind]);
    }
    assert!(totals.iter().all(|&total| total > 1000), "{totals:?}");
}

#[test]
fn recorded_levels() {
    let levels = recorded(
        include_str!("../../../../tests/data/tubes.jsonl"),
        "grouped",
    );
    assert_eq!(levels.len(), 39);
    levels
        .iter()
        .for_each(|(level, minimum)| assert_minimum(level, *minimum));
}

#[test]
fn a_limit_leaves_a_solution_and_a_bound() {
    let levels = recorded(
        include_str!("../../../../tests/data/tubes.jsonl"),
        "grouped",
    );
    let with = |moves: usize| {
        &levels
            .iter()
            .find(|(_, minimum)| *minimum == Some(moves))
            .unwrap()
            .0
    };
    let level = with(40);
    let stop = |progress: disc_budget::Progress| {
        progress
            .upper_bound()
            .map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    };
    let Some(Finding::Stopped {
        limit,
        lower_bound,
        best: Some(best),
    }) = disc_sort::solve(level, None, &Limits::new().with_progress(stop).budget())
    else {
        panic!()
    };
    assert_solves(level, &best);
    assert!(limit == Limit::Cancelled && (37..=40).contains(&lower_bound) && best.len() >= 40);
    let cramped = disc_sort::solve(
        with(111),
        None,
        &Limits::new().with_memory_limit(1 << 20).budget(),
    );
    assert!(matches!(
        cramped,
        Some(Finding::Stopped {
            limit: Limit::Memory,
            lower_bound: 75..=111,
            ..
        })
    ));
}
