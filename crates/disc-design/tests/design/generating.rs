use crate::*;

fn made(generator: &Generator) -> Vec<Generated> {
    generator.generate().unwrap().map(Result::unwrap).collect()
}

/// Also checks that none is repeated.
fn ids(generator: &Generator) -> BTreeSet<String> {
    let made = made(generator);
    let ids: BTreeSet<String> = made.iter().map(|one| one.problem().id()).collect();
    assert_eq!(ids.len(), made.len());
    ids
}

fn available(generator: &Generator) -> u64 {
    match generator.generate() {
        Err(GenerateError::TooFew {
            available,
            is_exact: true,
            ..
        }) => available,
        other => panic!("{other:?}"),
    }
}

fn london(moves: u128) -> Generator {
    Generator::new(Rules::london(), 3, moves..=moves)
}

fn twins(problems: &[Generated]) -> usize {
    let mut duplicates = Duplicates::new();
    problems
        .iter()
        .filter(|one| duplicates.record(one.problem(), ()).is_some())
        .count()
}

#[test]
fn all_lists_what_plain_search_finds() {
    for (rules, discs) in small_puzzles() {
        let problems = all_problems(&rules, discs);
        let fixed = problems[problems.len() / 3].0.start();
        let every = Generator::new(rules, discs, 0..=40).with_all();
        let check = |generator: Generator, wanted: &dyn Fn(&Problem) -> bool| {
            let mut found: Vec<_> = made(&generator)
                .iter()
                .map(|one| (one.problem().id(), one.minimum()))
                .collect();
            let mut expected: Vec<_> = problems
                .iter()
                .filter(|(problem, _)| wanted(problem))
                .map(|(problem, distance)| (problem.id(), *distance))
                .collect();
            found.sort();
            expected.sort();
            assert!(found == expected, "{generator:?}");
        };
        check(every.clone().with_start(fixed.clone()), &|problem| {
            problem.start() == fixed
        });
        check(every.clone().with_goal(fixed.clone()), &|problem| {
            problem.goal() == fixed
        });
        check(every, &|_| true);
    }
}

#[test]
fn a_board_without_a_table_is_listed_near_its_centres() {
    let rules = Rules::pegs(17).unwrap();
    let start = Position::tower(17, 2, 0).unwrap();
    let from_start = distances(&rules, &start)
        .values()
        .filter(|&&distance| distance == 2)
        .count();
    let two = Generator::new(rules.clone(), 2, 2..=2).with_all();
    assert_eq!(ids(&two.clone().with_start(start)).len(), from_start);
    assert_eq!(
        ids(&two).len(),
        all_problems(&rules, 2)
            .iter()
            .filter(|(_, distance)| *distance == 2)
            .count()
    );
}

#[test]
fn the_tower_of_london_in_numbers() {
    let start = Position::parse(&Rules::london(), "2,1/3/0").unwrap();
    let goals = [1, 2, 3, 4, 5, 6, 7, 8, 9]
        .map(|moves| available(&london(moves).with_start(start.clone()).with_count(99)));
    assert_eq!(goals, [4, 4, 6, 4, 6, 5, 5, 1, 0]);
    assert_eq!(available(&london(4).with_count(175)), 174);
    assert_eq!(
        available(&london(4).with_count(30).with_distinct_up_to_renaming(true)),
        29
    );
    assert_eq!(ids(&london(4).with_count(174)), ids(&london(4).with_all()));
    assert_eq!(
        [29, 30].map(|count| twins(&made(&london(4).with_count(count)))),
        [0, 1]
    );
}

/// Whether the counts could come from equal chances: chi-squared within five standard deviations.
fn is_uniform(counts: &[u32]) -> bool {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    let chi_squared: f64 = counts
        .iter()
        .map(|&count| (f64::from(count) - expected).powi(2) / expected)
        .sum();
    let freedom = (counts.len() - 1) as f64;
    chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt()
}

#[test]
fn every_problem_is_equally_likely() {
    let hanoi = Generator::new(Rules::hanoi(3).unwrap(), 2, 2..=2);
    for generator in [
        london(4),
        london(5).with_filter("shortest_paths=2".parse().unwrap()),
        hanoi,
    ] {
        let mut counts: BTreeMap<String, u32> = ids(&generator.clone().with_all())
            .into_iter()
            .map(|id| (id, 0))
            .collect();
        for id in (0..2000).flat_map(|seed| ids(&generator.clone().with_count(3).with_seed(seed))) {
            *counts.get_mut(&id).unwrap() += 1;
        }
        assert!(is_uniform(&counts.into_values().collect::<Vec<_>>()));
    }
}

#[test]
fn a_large_population_is_drawn_evenly_and_whole() {
    let generator = Generator::new(Rules::board(&[4, 4, 4]).unwrap(), 7, 15..=15)
        .with_distinct_up_to_renaming(true);
    let all = made(&generator.clone().with_all());
    assert!(all.len() > 1 << 16);
    let mut places = Duplicates::new();
    all.iter()
        .enumerate()
        .for_each(|(place, one)| assert!(places.record(one.problem(), place).is_none()));
    let drawn = made(&generator.with_count(all.len() as u64).with_seed(5));
    let order: Vec<usize> = drawn
        .iter()
        .map(|one| *places.record(one.problem(), usize::MAX).unwrap())
        .collect();
    assert_eq!(BTreeSet::from_iter(&order).len(), all.len());
    let mut pairs = [0; 100];
    for pair in order[..20_000].chunks(2) {
        pairs[10 * (10 * pair[0] / all.len()) + 10 * pair[1] / all.len()] += 1;
    }
    assert!(is_uniform(&pairs));
}

#[test]
fn filters_keep_what_describe_says() {
    let all = made(&london(6).with_all());
    let range = |found: &Description, measure| found.range(measure).unwrap();
    type Holds<'a> = &'a dyn Fn(&Description) -> bool;
    let cases: [(&str, Holds); 8] = [
        ("shortest_paths=1", &|found| {
            found.shortest_paths() == Some(1)
        }),
        ("paths_plus_two > 8", &|found| {
            found.paths_plus_two() > Some(8)
        }),
        ("best_first_moves<2", &|found| {
            found.best_first_moves().unwrap().len() < 2
        }),
        ("goal_shape!=tower", &|found| {
            found.goal_shape() != Shape::Tower
        }),
        ("start_shape=flat", &|found| {
            found.start_shape() == Shape::Flat
        }),
        ("search_depth.least<=2", &|found| {
            *range(found, Measure::SearchDepth).start() <= 2
        }),
        ("subgoal_chunks>=3", &|found| {
            *range(found, Measure::SubgoalChunks).start() >= 3
        }),
        ("search-depth != 3", &|found| {
            !range(found, Measure::SearchDepth).contains(&3)
        }),
    ];
    for (text, holds) in cases {
        let expected: BTreeSet<String> = all
            .iter()
            .filter(|one| holds(&described(one.problem())))
            .map(|one| one.problem().id())
            .collect();
        assert!(!expected.is_empty() && expected.len() < all.len(), "{text}");
        let generator = london(6).with_filter(text.parse().unwrap());
        assert_eq!(
            ids(&generator.clone().with_count(expected.len() as u64)),
            expected,
            "{text}"
        );
        assert_eq!(available(&generator.with_count(999)), expected.len() as u64);
    }
    for text in [
        "",
        "minimum",
        "depth=1",
        "shortest_paths=x",
        "shortest_paths.least=1",
        "goal_shape<flat",
        "minimum=>1",
    ] {
        assert!(text.parse::<Filter>().is_err(), "{text}");
    }
}

#[test]
fn excluded_problems_never_come() {
    let training = london(4).with_count(20).with_seed(1);
    let rest = london(4).with_excluded(made(&training).into_iter().map(Generated::into_problem));
    assert!(ids(&rest.clone().with_count(154)).is_disjoint(&ids(&training)));
    assert_eq!(available(&rest.clone().with_count(155)), 154);
    assert_eq!(
        available(
            &rest
                .clone()
                .with_count(10)
                .with_distinct_up_to_renaming(true)
        ),
        9
    );
    assert_eq!(
        available(&rest.with_count(99).with_disc_names(["r", "g", "b"])),
        9 * 6
    );
}

fn walked() -> [Generator; 6] {
    let cyclic = Rules::hanoi(4).unwrap().with_links(Links::Cycle).unwrap();
    [
        Generator::new(Rules::board(&[4, 4, 4, 4]).unwrap(), 12, 11..=12),
        Generator::new(Rules::board(&[4, 4, 4, 4]).unwrap(), 12, 12..=12)
            .with_distinct_up_to_renaming(true),
        Generator::new(cyclic.clone(), 11, 20..=20),
        Generator::new(cyclic, 11, 90..=90).with_goal(Position::tower(4, 11, 1).unwrap()),
        Generator::new(Rules::hanoi(4).unwrap(), 7, 22..=22),
        Generator::new(Rules::hanoi(3).unwrap(), 12, 3000..=3000)
            .with_goal(Position::tower(3, 12, 2).unwrap()),
    ]
}

#[test]
fn walks_give_exact_minima_at_any_thread_count() {
    for generator in walked().map(|generator| generator.with_count(5)) {
        let [alone, together] = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| made(&generator))
        });
        assert_eq!(alone, together);
        assert_eq!((alone.len() % 5, twins(&alone)), (0, 0));
        let plain = Solver::new().with_strategy(Strategy::Search);
        alone.iter().for_each(|one| {
            assert_eq!(
                plain.distance(one.problem()).unwrap().solved(),
                Some(one.minimum())
            )
        });
    }
}

#[test]
fn shards_never_overlap() {
    let union = |generator: &Generator| {
        let parts = [0, 1, 2].map(|index| ids(&generator.clone().with_shard(index, 3)));
        let union: BTreeSet<String> = parts.iter().flatten().cloned().collect();
        assert_eq!(union.len(), parts.iter().map(BTreeSet::len).sum());
        union
    };
    let excluding = london(4).with_excluded(
        made(&london(4).with_count(9))
            .into_iter()
            .map(Generated::into_problem),
    );
    for generator in [
        london(4).with_count(100),
        london(4).with_all(),
        excluding.with_count(50),
    ] {
        assert_eq!(union(&generator), ids(&generator));
    }
    assert_eq!(union(&walked()[1].clone().with_count(4)).len(), 4);
    assert_eq!(union(&walked()[2].clone().with_count(4)).len(), 4);
}

#[test]
fn what_walks_cannot_find_ends_in_an_error() {
    assert_eq!(
        available(&Generator::new(
            Rules::hanoi(3).unwrap(),
            20,
            1 << 20..=1 << 20
        )),
        0
    );
    let beyond = Generator::new(Rules::hanoi(3).unwrap(), 12, 9..=9)
        .with_filter("goal_moves=10".parse().unwrap());
    let items: Vec<_> = beyond.generate().unwrap().collect();
    assert!(matches!(
        items[..],
        [Err(GenerateError::NotFound { found: 0, .. })]
    ));
    assert!(matches!(
        beyond.with_all().generate(),
        Err(GenerateError::Uncounted)
    ));
    assert!(matches!(
        Generator::new(Rules::london(), 7, 1..=1).generate(),
        Err(GenerateError::NoRoom { .. })
    ));
}

#[test]
fn exclusion_sees_through_renamings_and_roomy_boards() {
    let training =
        made(&Generator::new(Rules::board(&[3, 9, 3]).unwrap(), 3, 4..=4).with_count(20));
    let test = Generator::new(Rules::pegs(3).unwrap(), 3, 4..=4)
        .with_excluded(training.iter().map(|one| one.problem().clone()));
    let whole = ids(&Generator::new(Rules::pegs(3).unwrap(), 3, 4..=4).with_all()).len();
    assert_eq!(ids(&test.clone().with_all()).len(), whole - 20);
    let fresh = made(&test.with_count(whole as u64 / 6 - 20).with_seed(9));
    assert_eq!(twins(&[training, fresh].concat()), 0);
}

#[test]
fn shards_are_even_over_a_range() {
    let job = Generator::new(Rules::default(), 5, 4..=9).with_count(2);
    assert_eq!(
        [0, 1, 2, 3].map(|index| made(&job.clone().with_shard(index, 4)).len()),
        [3; 4]
    );
}

#[test]
fn sifting_and_listing_can_be_cancelled() {
    let cancelling = Solver::new().with_progress(|progress| match progress.total() {
        Some(_) => std::ops::ControlFlow::Continue(()),
        None => std::ops::ControlFlow::Break(()),
    });
    let sifting = london(4).with_filter("goal_shape=flat".parse().unwrap());
    for generator in [sifting, Generator::new(Rules::hanoi(3).unwrap(), 5, 9..=9)] {
        assert!(matches!(
            generator.with_solver(cancelling.clone()).generate(),
            Err(GenerateError::Stopped(Limit::Cancelled))
        ));
    }
}
