use std::collections::HashMap;

use disc_solver::disc_core::PuzzleReader;
use disc_solver::{Links, Outcome, Position, Puzzle, RuleSet, Rules, Solver, Strategy};

/// The minimum and the number of shortest solutions, by playing every move in every position.
fn count_plainly(puzzle: &Puzzle) -> Option<(u128, u128)> {
    let mut seen: HashMap<Position, u128> = HashMap::new();
    let mut layer = HashMap::from([(puzzle.start().clone(), 1)]);
    for length in 0.. {
        match layer
            .iter()
            .filter(|(position, _)| puzzle.is_goal(position))
            .map(|(_, ways)| ways)
            .sum()
        {
            0 if layer.is_empty() => break,
            0 => seen.extend(layer.clone()),
            ways => return Some((length, ways)),
        }
        for (position, ways) in std::mem::take(&mut layer) {
            for step in puzzle.legal_moves(&position) {
                let mut next = position.clone();
                puzzle.play(&mut next, step).unwrap();
                let next = puzzle.arrange(next.stacks()).unwrap();
                if !seen.contains_key(&next) {
                    *layer.entry(next).or_default() += ways;
                }
            }
        }
    }
    None
}

#[test]
fn every_combination_agrees_with_plain_counting() {
    let (solver, mut solved, mut unreachable) = (Solver::new(), 0, 0);
    let starts = [
        "2,2,1/3,1/",
        "3,1/2/4",
        "2,1,2/1,2/1",
        "1,2/2,1//",
        "3,3,1/2//2",
        "1/1/1",
    ];
    for (&rule_set, start) in RuleSet::ALL
        .iter()
        .flat_map(|set| starts.map(|start| (set, start)))
    {
        let stacks = start.split('/').count();
        let flipped = start.rsplit('/').collect::<Vec<_>>().join("/");
        let boards = [
            Rules::pegs(stacks),
            Rules::board(&[3; 4][..stacks]),
            Rules::board(&[3, 2, 4, 2][..stacks]),
        ];
        for (board, links) in boards
            .into_iter()
            .flatten()
            .flat_map(|board| [Links::All, Links::Cycle].map(|links| (board.clone(), links)))
        {
            for goal in ["sorted", "grouped", "any-tower", &flipped] {
                let reader = PuzzleReader::new(rule_set)
                    .with_board(board.clone().with_links(links.clone()).unwrap());
                let Ok(puzzle) = reader.read(start, goal) else {
                    continue;
                };
                let expected = count_plainly(&puzzle);
                for solver in [solver.clone(), solver.clone().with_strategy(Strategy::Bfs)] {
                    let outcome = solver.solve_puzzle(&puzzle).unwrap();
                    assert!(!matches!(outcome, Outcome::GaveUp(_)));
                    assert_eq!(
                        outcome.solved().map(|solution| solution.length()),
                        expected.map(|(length, _)| length),
                        "{puzzle}"
                    );
                }
                let Some(all) = solver.all_shortest(&puzzle).unwrap().solved() else {
                    assert_eq!(expected, None, "{puzzle}");
                    unreachable += 1;
                    continue;
                };
                assert_eq!(Some(all.length()).zip(all.count()), expected, "{puzzle}");
                assert_eq!(
                    solver.best_moves(&puzzle).unwrap().solved(),
                    Some(all.first_moves()),
                    "{puzzle}"
                );
                for solution in all
                    .iter()
                    .take(20)
                    .chain(solver.solve_puzzle(&puzzle).unwrap().solved())
                {
                    let mut position = puzzle.start().clone();
                    solution
                        .moves()
                        .for_each(|step| assert_eq!(puzzle.play(&mut position, step), Ok(step)));
                    assert!(puzzle.is_goal(&position), "{puzzle}");
                }
                solved += 1;
            }
        }
    }
    assert!(solved > 200 && unreachable > 50, "{solved} {unreachable}");
}

/// Graham, Knuth and Patashnik, Concrete Mathematics, exercise 1.11: 2^(n+1) − 2 moves where equal
/// discs cannot be told apart, and 2^(n+2) − 5 where their order must be kept.
#[test]
fn the_double_tower_of_hanoi() {
    for sizes in 1..=4 {
        let tower = |colours: [&str; 2]| {
            (1..=sizes)
                .rev()
                .flat_map(|size| colours.map(|colour| format!("{size}{colour}")))
                .collect::<Vec<_>>()
                .join(",")
        };
        for (tower, minimum) in [
            (tower(["", ""]), (2 << sizes) - 2),
            (tower(["r", "b"]), (4 << sizes) - 5),
        ] {
            let puzzle =
                Puzzle::parse(RuleSet::Hanoi, &format!("{tower}//"), &format!("//{tower}"))
                    .unwrap();
            assert_eq!(
                Solver::new()
                    .solve_puzzle(&puzzle)
                    .unwrap()
                    .solved()
                    .unwrap()
                    .length(),
                minimum
            );
        }
    }
}

#[test]
fn a_tall_tower_on_any_peg_needs_no_search() {
    let smaller: Vec<String> = (1..60).rev().map(|disc| disc.to_string()).collect();
    let puzzle = Puzzle::parse(
        RuleSet::Hanoi,
        &format!("{}/60/", smaller.join(",")),
        "any-tower",
    )
    .unwrap();
    assert_eq!(
        Solver::new()
            .solve_puzzle(&puzzle)
            .unwrap()
            .solved()
            .unwrap()
            .length(),
        (1 << 59) - 1
    );
}
