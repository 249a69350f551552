use disc_solver::{Links, Outcome, Rules, Solver, Strategy};

use crate::search::assert_finds;
use crate::*;

fn searcher() -> Solver {
    Solver::new()
        .with_strategy(Strategy::Search)
        .with_threads(1)
}

fn layers_of(reached: &BTreeMap<Position, Reached>) -> Vec<u64> {
    let mut layers = vec![
        0;
        1 + reached
            .values()
            .map(|reached| reached.moves.len())
            .max()
            .unwrap()
    ];
    reached
        .values()
        .for_each(|reached| layers[reached.moves.len()] += 1);
    layers
}

fn sized(capacities: &[usize]) -> Rules {
    Rules::board(capacities).unwrap().with_size_rule(true)
}

#[test]
fn search_formulas_and_spaces_equal_bfs_on_all_pairs() {
    let hanoi = |pegs| Rules::hanoi(pegs).unwrap();
    let boards = [
        (hanoi(2), 3),
        (hanoi(3), 4),
        (hanoi(4), 3),
        (hanoi(5), 2),
        (hanoi(9), 1),
        (sized(&[3, 2, 3]), 4),
        (sized(&[3, 1, 2, 2]), 4),
    ];
    for (board, most) in boards {
        for (rules, discs) in with_each_links(board)
            .flat_map(|rules| (0..=most).map(move |discs| (rules.clone(), discs)))
        {
            let positions = all_positions(&rules, discs);
            let (mut pairs, mut edges) = (vec![], std::collections::BTreeSet::new());
            for start in &positions {
                let reached = bfs(&rules, start);
                for goal in &positions {
                    let expected = reached.get(goal).map(|reached| reached.moves.len());
                    assert_finds(&searcher(), &problem(&rules, start, goal), expected);
                    if rules.stack_count() == 3 {
                        assert_finds(&Solver::new(), &problem(&rules, start, goal), expected);
                    }
                    pairs.extend(expected);
                    edges.extend(
                        (expected == Some(1)).then_some((start.min(goal), start.max(goal))),
                    );
                }
                assert_eq!(
                    Solver::new().layers(&rules, start).unwrap(),
                    layers_of(&reached)
                );
            }
            let space = Solver::new().space(&rules, discs.into()).unwrap();
            assert_eq!(
                (space.position_count(), space.edge_count()),
                (positions.len() as u64, edges.len() as u64)
            );
            let counted = (0..=*pairs.iter().max().unwrap())
                .map(|distance| pairs.iter().filter(|&&found| found == distance).count() as u128);
            assert_eq!(space.pairs_by_distance(), counted.collect::<Vec<_>>());
        }
    }
}

#[test]
fn many_blocks_equal_bfs() {
    let hanoi = |pegs| Rules::hanoi(pegs).unwrap();
    let boards = [
        (hanoi(3), 9),
        (hanoi(4), 8),
        (hanoi(5), 6),
        (hanoi(6), 5),
        (hanoi(8), 4),
        (hanoi(9), 3),
        (sized(&[7, 3, 3, 3]), 7),
        (sized(&[6, 2, 1, 2, 3]), 6),
    ];
    // With so little memory no layers are kept, and solutions are found by halves.
    let by_halves = searcher().with_memory_limit(400_000);
    for (board, discs) in boards {
        for rules in with_each_links(board) {
            let tower = Position::tower(rules.stack_count(), discs.into(), 0).unwrap();
            for start in [&tower, random_problem(&rules, discs, 99).start()] {
                let reached = bfs(&rules, start);
                assert_eq!(
                    Solver::new().layers(&rules, start).unwrap(),
                    layers_of(&reached),
                    "{rules:?} {start}"
                );
                for goal in (0..3).map(|seed| random_problem(&rules, discs, seed).goal().clone()) {
                    for solver in [&searcher(), &by_halves] {
                        assert_finds(
                            solver,
                            &problem(&rules, start, &goal),
                            reached.get(&goal).map(|reached| reached.moves.len()),
                        );
                    }
                }
            }
        }
    }
}

fn towers(links: Links, from: usize, to: usize, discs: usize) -> Problem {
    let [start, goal] = [from, to].map(|peg| Position::tower(4, discs, peg).unwrap());
    problem(
        &Rules::hanoi(4).unwrap().with_links(links).unwrap(),
        &start,
        &goal,
    )
}

#[test]
fn four_peg_distances_match_the_oeis() {
    let sequences: [(Links, usize, usize, &[usize]); 5] = [
        (
            Links::All,
            0,
            3,
            &[1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97],
        ), // A007664
        (Links::Row, 0, 3, &[3, 10, 19, 34, 57, 88, 123, 176, 253]), // A160002
        (Links::Star, 0, 1, &[1, 4, 7, 14, 23, 32, 47, 68, 93]),     // A291877
        (Links::Star, 1, 2, &[2, 6, 12, 20, 32, 48, 66, 90, 122]),   // A291876
        (Links::Cycle, 0, 2, &[2, 8, 18, 36, 66, 120, 210, 360]),    // A292764
    ];
    for (links, from, to, terms) in sequences {
        for (discs, &term) in (1..).zip(terms) {
            assert_finds(
                &searcher().with_threads(2),
                &towers(links.clone(), from, to, discs),
                Some(term),
            );
        }
    }
}

#[test]
fn four_peg_counts_and_radii_match_the_oeis() {
    let a143807 = [1, 2, 2, 22, 40, 18, 2468, 11698, 11426, 2178, 74_056_628];
    for (discs, term) in (1..).zip(a143807) {
        let all = Solver::new()
            .all_shortest(&towers(Links::All, 0, 3, discs))
            .unwrap()
            .solved()
            .unwrap();
        assert_eq!(all.count(), Some(term));
    }
    let a382111 = [1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 130];
    for (discs, term) in (1..).zip(a382111) {
        let layers = Solver::new()
            .layers(
                &Rules::hanoi(4).unwrap(),
                &Position::tower(4, discs, 0).unwrap(),
            )
            .unwrap();
        assert_eq!(
            (layers.len() - 1, layers.iter().sum()),
            (term, 1u64 << (2 * discs))
        );
    }
}

/// Any stretch of a shortest solution is one too.
#[test]
fn stretches_of_an_optimal_plan_for_many_discs() {
    for (discs, first, length) in [
        (18, 40, 20),
        (18, 75, 45),
        (18, 82, 60),
        (30, 500, 25),
        (60, 900, 10),
    ] {
        let rules = Rules::hanoi(4).unwrap();
        let plan = hanoi::Plan::tower(&rules, discs, 0, 3).unwrap();
        let [start, goal] =
            [first, first + length].map(|moves| plan.position_after(moves).unwrap());
        assert_finds(
            &Solver::new(),
            &problem(&rules, &start, &goal),
            Some(length as usize),
        );
    }
}

#[test]
fn frame_stewart_on_five_pegs_is_proved_by_search_or_marked() {
    let tower = |discs| {
        let [start, goal] = [0, 4].map(|peg| Position::tower(5, discs, peg).unwrap());
        problem(&Rules::hanoi(5).unwrap(), &start, &goal)
    };
    // OEIS A007665.
    for (discs, term) in (11..).zip([39, 47, 55, 63, 71, 79]) {
        assert_finds(&Solver::new(), &tower(discs), Some(term));
    }
    let Outcome::GaveUp(bounds) = Solver::new()
        .with_memory_limit(100_000)
        .solve(&tower(20))
        .unwrap()
    else {
        panic!()
    };
    assert_eq!(bounds.best().unwrap().length(), 111);
    assert!((71..111).contains(&bounds.lower_bound()));
}

#[test]
fn the_solution_is_the_same_at_any_thread_count() {
    let problem = random_problem(&Rules::hanoi(4).unwrap(), 14, 5);
    let [one, three] = [1, 3].map(|threads| {
        Solver::new()
            .with_threads(threads)
            .solve(&problem)
            .unwrap()
            .solved()
            .unwrap()
    });
    assert!(one.moves().eq(three.moves()));
}

#[test]
fn a_solutions_moves_can_be_skipped() {
    for problem in [
        random_problem(&Rules::hanoi(3).unwrap(), 6, 1),
        random_problem(&Rules::default(), 5, 1),
    ] {
        let solution = Solver::new().solve(&problem).unwrap().solved().unwrap();
        let all: Vec<Move> = solution.moves().collect();
        (0..all.len() + 2).for_each(|skipped| {
            assert!(
                solution
                    .moves()
                    .skip(skipped)
                    .eq(all.iter().copied().skip(skipped))
            )
        });
    }
}
