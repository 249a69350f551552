use crate::*;

/// Every solution of at most `longest` moves that repeats no position.
fn solutions(problem: &Problem, longest: usize) -> Vec<Vec<Move>> {
    let (rules, goal) = (problem.rules(), problem.goal());
    let back = Links::Custom(rules.linked_pairs().map(|(from, to)| (to, from)).collect());
    let left = distances(&rules.clone().with_links(back).unwrap(), goal);
    let (mut found, mut agenda) = (
        Vec::new(),
        vec![(vec![problem.start().clone()], Vec::new())],
    );
    while let Some((path, moves)) = agenda.pop() {
        let here = &path[path.len() - 1];
        if here == goal {
            found.push(moves);
            continue;
        }
        for step in here.legal_moves(rules) {
            let next = after(rules, here, step);
            if !path.contains(&next)
                && left
                    .get(&next)
                    .is_some_and(|&left| moves.len() + (left as usize) < longest)
            {
                agenda.push((
                    [&path[..], &[next]].concat(),
                    [&moves[..], &[step]].concat(),
                ));
            }
        }
    }
    found
}

fn measured(problem: &Problem, moves: &[Move], measure: Measure) -> u128 {
    let in_place = |position: &Position, disc| {
        let (stack, level) = position.find(disc).unwrap();
        problem.goal().find(disc) == Some((stack, level))
            && position.stack(stack)[..level] == problem.goal().stack(stack)[..level]
    };
    let (mut position, mut lifts, mut kinds) = (problem.start().clone(), 0, Vec::new());
    for &step in moves {
        lifts += usize::from(in_place(&position, step.disc()));
        position = after(problem.rules(), &position, step);
        kinds.push(
            (!in_place(&position, step.disc())).then_some((step.source(), step.destination())),
        );
    }
    (match measure {
        Measure::GoalMoves => kinds.iter().filter(|kind| kind.is_none()).count(),
        Measure::IntermediateMoves => kinds.iter().flatten().count(),
        Measure::SearchDepth => kinds.iter().take_while(|kind| kind.is_some()).count(),
        Measure::SubgoalChunks => kinds
            .chunk_by(|a, b| a == b)
            .filter(|run| run[0].is_some())
            .count(),
        Measure::CounterIntuitiveMoves => lifts,
        _ => panic!("{measure:?} has no plain definition here"),
    }) as u128
}

fn assert_described(problem: &Problem, minimum: usize, solvers: &[Solver]) {
    let all = solutions(problem, minimum + 2);
    let of_length = |length| all.iter().filter(move |moves| moves.len() == length);
    let firsts: BTreeSet<_> = of_length(minimum)
        .filter_map(|moves| moves.first())
        .map(|step| (step.source(), step.destination()))
        .collect();
    for solver in solvers {
        let found = describe(solver, problem).unwrap().solved().unwrap();
        let id = problem.id();
        assert_eq!(
            (found.minimum(), found.limit()),
            (minimum as u128, None),
            "{id}"
        );
        let counts = [0, 1, 2].map(|extra| Some(of_length(minimum + extra).count() as u128));
        assert_eq!(
            [
                found.shortest_paths(),
                found.paths_plus_one(),
                found.paths_plus_two()
            ],
            counts,
            "{id}"
        );
        assert!(
            found
                .best_first_moves()
                .unwrap()
                .iter()
                .map(|step| (step.source(), step.destination()))
                .eq(firsts.iter().copied()),
            "{id}"
        );
        for &measure in Measure::ALL {
            let values = || of_length(minimum).map(|moves| measured(problem, moves, measure));
            assert_eq!(
                found.range(measure),
                Some(values().min().unwrap()..=values().max().unwrap()),
                "{id} {measure:?}"
            );
        }
    }
}

#[test]
fn every_figure_equals_plain_enumeration_by_table_formula_and_search() {
    let solvers = [Solver::new(), Solver::new().with_strategy(Strategy::Search)];
    for (rules, discs) in small_puzzles() {
        let problems = all_problems(&rules, discs);
        for (problem, minimum) in problems.iter().step_by((problems.len() / 1300) | 1) {
            assert_described(problem, *minimum as usize, &solvers);
        }
    }
}

#[test]
fn larger_searches_equal_plain_enumeration() {
    let solvers = [Solver::new().with_strategy(Strategy::Search)];
    let cyclic = Rules::hanoi(4).unwrap().with_links(Links::Cycle).unwrap();
    for (rules, discs, moves) in [
        (Rules::hanoi(4).unwrap(), 6, 11),
        (cyclic, 5, 14),
        (Rules::board(&[3, 3, 3]).unwrap(), 6, 15),
        (Rules::board(&[2, 3, 2, 3]).unwrap(), 6, 11),
    ] {
        for generated in Generator::new(rules, discs, moves..=moves)
            .with_count(12)
            .generate()
            .unwrap()
        {
            assert_described(generated.unwrap().problem(), moves as usize, &solvers);
        }
    }
    let pouring = Problem::parse(Rules::pegs(2).unwrap(), "1,2,3/4", "1/4,3,2").unwrap();
    assert_described(&pouring, 2, &solvers);
}

/// The goals and minima are from Shallice (1982); 1 is red, 2 green and 3 blue.
#[test]
fn shallices_twelve() {
    let twelve = [
        ("0/32/1", 2, 1),
        ("2/1/3", 2, 1),
        ("23/1/0", 3, 2),
        ("2/13/0", 3, 1),
        ("12/3/0", 4, 2),
        ("3/12/0", 4, 1),
        ("13/0/2", 4, 1),
        ("0/13/2", 4, 1),
        ("123/0/0", 5, 2),
        ("132/0/0", 5, 1),
        ("32/1/0", 5, 1),
        ("3/1/2", 5, 2),
    ];
    for (goal, minimum, paths) in twelve {
        let found = described(&Problem::parse(Rules::london(), "21/3/0", goal).unwrap());
        assert_eq!(
            (found.minimum(), found.shortest_paths()),
            (minimum, Some(paths)),
            "{goal}"
        );
    }
}

/// OEIS A143807.
#[test]
fn shortest_solutions_on_four_pegs() {
    for (discs, paths) in (1..).zip([1, 2, 2, 22, 40, 18, 2468, 11698, 11426]) {
        let [start, goal] = [0, 3].map(|peg| Position::tower(4, discs, peg).unwrap());
        assert_eq!(
            described(&Problem::new(Rules::hanoi(4).unwrap(), start, goal).unwrap())
                .shortest_paths(),
            Some(paths)
        );
    }
}

#[test]
fn a_solution_too_long_to_trace_keeps_what_a_formula_knows() {
    let [start, goal] = [0, 2].map(|peg| Position::tower(3, 64, peg).unwrap());
    let found = described(&Problem::new(Rules::hanoi(3).unwrap(), start, goal).unwrap());
    assert_eq!(
        (found.minimum(), found.shortest_paths()),
        (u64::MAX.into(), Some(1))
    );
    assert_eq!(found.best_first_moves(), Some(&[Move::new(1, 0, 1)][..]));
    assert!(
        found.limit().is_some()
            && found.range(Measure::GoalMoves).is_none()
            && found.paths_plus_one().is_none()
    );
}

#[test]
fn shapes() {
    use Shape::*;
    let cases = [
        (Rules::london(), "123//", Tower),
        (Rules::london(), "1/23/", Partial),
        (Rules::london(), "1/2/3", Flat),
        (Rules::london(), "123/45/6", Flat),
        (Rules::default(), "123/4/5", Partial),
        (Rules::default(), "12/3/45", Flat),
    ];
    for (rules, text, shape) in cases {
        assert_eq!(
            Shape::of(&rules, &Position::parse(&rules, text).unwrap()),
            shape,
            "{text}"
        );
    }
}

#[test]
fn a_search_that_gives_up_still_refutes_what_its_bounds_rule_out() {
    let problem = Problem::parse(
        Rules::board(&[4, 4, 4, 4]).unwrap(),
        "6/12,2,10,4/1,3,9,11/8,5,7",
        "8,2/1,5/9,12,6,10/4,3,7,11",
    )
    .unwrap();
    let solver = Solver::new().with_memory_limit(1 << 12);
    let status = |stated| audit(&solver, &problem, stated).unwrap().status();
    assert_eq!([None, Some(28)].map(status), [AuditStatus::GaveUp; 2]);
    assert_eq!(
        [Some(3), Some(5000)].map(status),
        [AuditStatus::WrongMinimum; 2]
    );
}
