use disc_solver::{
    BuildError, Method, MoveDiscsError, Rules, Solver, Strategy, TableError, move_discs,
};

use crate::*;

#[test]
fn the_323_tables_equal_bfs_on_every_pair() {
    let five = [
        1080, 3840, 9120, 17880, 30000, 45600, 67200, 106320, 143640, 161280, 171720, 192600,
        156240, 55320, 4560,
    ];
    let (rules, solver) = (Rules::default(), Solver::new());
    for (discs, count, diameter) in [(3, 54, 7), (4, 240, 10), (5, 1080, 14)] {
        let positions = all_positions(&rules, discs);
        assert_eq!(positions.len(), count);
        let mut pairs = vec![0; diameter + 1];
        for start in &positions {
            for (goal, reached) in bfs(&rules, start) {
                let problem = problem(&rules, start, &goal);
                let solution = solver.solve(&problem).unwrap().solved().unwrap();
                assert_eq!(solution.method(), Method::Table);
                assert!(solution.moves().eq(reached.moves));
                pairs[assert_replays(&problem, solution.moves())] += 1;
            }
        }
        assert_eq!(pairs.iter().sum::<u128>(), (count * count) as u128);
        assert!(pairs[diameter] > 0 && (discs < 5 || pairs == five));
        assert_eq!(
            solver
                .space(&rules, discs.into())
                .unwrap()
                .pairs_by_distance(),
            pairs
        );
    }
}

#[test]
fn the_bfs_strategy_takes_the_same_solution_as_a_table() {
    let (rules, plain) = (Rules::default(), Solver::new().with_strategy(Strategy::Bfs));
    for seed in 0..300 {
        let problem = random_problem(&rules, 3 + seed as u16 % 4, seed);
        let [expected, found] = [&Solver::new(), &plain].map(|solver| {
            solver
                .solve(&problem)
                .unwrap()
                .solved()
                .map(|solution| solution.moves().collect::<Vec<_>>())
        });
        assert_eq!(found, expected);
    }
}

#[test]
fn one_call_answers() {
    assert_eq!(move_discs("00012430", "00012340").unwrap().0, 6);
    assert_eq!(move_discs("15040230", "15040230").unwrap(), (0, vec![]));
    assert_eq!(
        move_discs("12345600", "21345600"),
        Err(MoveDiscsError::Unreachable)
    );
    assert_eq!(
        move_discs("12345678", "12345687"),
        Err(MoveDiscsError::Unreachable)
    );
    assert!(matches!(
        move_discs("10540230", "45000231"),
        Err(MoveDiscsError::Problem(_))
    ));
}

fn assert_table_equals_bfs(rules: &Rules, discs: u16) {
    let solver = Solver::new();
    let positions = all_positions(rules, discs);
    let table = match solver.build_table(rules, discs.into()) {
        Err(BuildError::NoRoom { .. }) => return assert!(positions.is_empty()),
        table => table.unwrap(),
    };
    solver.verify_table(&table).unwrap();
    let (mut pairs, mut edges) = (vec![0u128; 255], 0);
    let orders: u128 = (1..=u128::from(discs)).product();
    for start in one_of_each_shape(&positions) {
        let reached = bfs(rules, start);
        let mut layers = vec![0; 255];
        for goal in &positions {
            let expected = reached.get(goal).map(|reached| reached.moves.clone());
            assert_eq!(
                table.distance(start, goal).unwrap(),
                expected.as_ref().map(|moves| moves.len() as u32)
            );
            assert_eq!(
                table.solve(start, goal).unwrap(),
                expected,
                "{rules:?} {start} {goal}"
            );
            if let Some(moves) = expected {
                layers[moves.len()] += 1;
                pairs[moves.len()] += orders;
                if let [step] = moves[..] {
                    edges += orders
                        * if rules.is_linked(step.destination(), step.source()) {
                            1
                        } else {
                            2
                        };
                }
            }
        }
        layers.retain(|&count| count > 0);
        assert_eq!(solver.layers(rules, start).unwrap(), layers);
    }
    pairs.retain(|&count| count > 0);
    let space = solver.space(rules, discs.into()).unwrap();
    assert_eq!(
        (space.position_count(), space.edge_count()),
        (positions.len() as u64, edges as u64 / 2)
    );
    assert_eq!(space.pairs_by_distance(), pairs);
}

#[test]
fn tables_equal_bfs_on_small_boards_with_any_links() {
    for rules in boards(2, 3)
        .chain(boards(3, 3))
        .chain(boards(4, 2))
        .flat_map(with_each_links)
    {
        (0..=4).for_each(|discs| assert_table_equals_bfs(&rules, discs));
    }
}

#[test]
fn tables_equal_bfs_past_one_block_a_shape() {
    for rules in with_each_links(Rules::board(&[3, 3, 3]).unwrap()) {
        assert_table_equals_bfs(&rules, 6);
    }
    assert_table_equals_bfs(&Rules::board(&[4, 3, 3]).unwrap(), 7);
    assert_table_equals_bfs(&Rules::board(&[2, 1, 2, 2, 1]).unwrap(), 6);
    assert_table_equals_bfs(&Rules::pegs(3).unwrap(), 6);
}

#[test]
fn a_large_table_is_exact_and_the_same_at_any_thread_count() {
    let rules = Rules::board(&[5, 4, 4])
        .unwrap()
        .with_links(Links::All)
        .unwrap();
    let [one, three] = [1, 3].map(|threads| {
        Solver::new()
            .with_threads(threads)
            .build_table(&rules, 9)
            .unwrap()
    });
    assert!(one.as_bytes() == three.as_bytes());
    Solver::new().verify_table(&one).unwrap();
}

#[test]
fn a_table_refuses_other_positions() {
    let table = Solver::new().build_table(&Rules::london(), 3).unwrap();
    let own = Position::tower(3, 3, 0).unwrap();
    for (stacks, discs, on) in [(3, 3, 1), (3, 2, 0), (4, 3, 0), (3, 300, 0)] {
        let other = Position::tower(stacks, discs, on).unwrap();
        assert!(matches!(
            table.distance(&own, &other),
            Err(TableError::OtherBoard)
        ));
        assert!(matches!(
            table.solve(&other, &own),
            Err(TableError::OtherBoard)
        ));
    }
    assert!(!table.covers(&Rules::london().with_links(Links::Row).unwrap(), 3));
    assert!(!table.covers(&Rules::london().with_size_rule(true), 3));
}
