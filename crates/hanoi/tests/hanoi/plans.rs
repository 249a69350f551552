use disc_core::Problem;
use hanoi::{Error, Links, Move, Plan, Position, Rules};

use crate::{bfs, ordered_pairs};

fn assert_replays(plan: &Plan, rules: &Rules, start: &Position, goal: &Position) {
    let mut position = start.clone();
    let mut played = 0;
    for step in plan.moves() {
        position.play(rules, step).unwrap();
        played += 1;
    }
    assert_eq!((&position, played), (goal, plan.length()));
}

fn lengths(rules: &Rules, to: usize, terms: usize) -> Vec<u128> {
    (1..=terms)
        .map(|discs| Plan::tower(rules, discs, 0, to).unwrap().length())
        .collect()
}

fn linked(links: Links) -> Rules {
    Rules::hanoi(3).unwrap().with_links(links).unwrap()
}

#[test]
fn three_pegs_equal_bfs_on_all_pairs() {
    let rules = Rules::hanoi(3).unwrap();
    // OEIS A290004 (sum over unordered pairs) and A340309 (ordered pairs with two shortest paths).
    let published = [(3, 0), (72, 6), (1419, 48), (26580, 282), (487839, 1476)];
    for (discs, (sum, with_two)) in (1..).zip(published) {
        let mut totals = (0, 0);
        for start in bfs(&rules, &Position::tower(3, discs, 0).unwrap()).keys() {
            for (goal, (distance, paths)) in bfs(&rules, start) {
                let problem = Problem::new(rules.clone(), start.clone(), goal.clone()).unwrap();
                let plans = Plan::all_shortest(&problem).unwrap();
                assert_eq!((plans[0].length(), plans.len()), (distance, paths));
                assert_eq!(Plan::three_peg_distance(start, &goal), Some(distance));
                plans
                    .iter()
                    .for_each(|plan| assert_replays(plan, &rules, start, &goal));
                totals = (totals.0 + distance, totals.1 + plans.len() - 1);
            }
        }
        assert_eq!(totals, (2 * sum, with_two));
    }
}

#[test]
fn all_64_sets_of_links_equal_bfs() {
    for set in 0..64 {
        let pairs = (0..6)
            .filter(|bit| set >> bit & 1 == 1)
            .map(|bit| ordered_pairs()[bit]);
        let rules = linked(Links::Custom(pairs.collect()));
        for discs in 0..=6 {
            for (from, to) in ordered_pairs() {
                let [start, goal] = [from, to].map(|peg| Position::tower(3, discs, peg).unwrap());
                match (
                    Plan::tower(&rules, discs, from, to),
                    bfs(&rules, &start).get(&goal),
                ) {
                    (Ok(plan), Some(&(distance, _))) => {
                        assert_eq!(plan.length(), distance);
                        assert_replays(&plan, &rules, &start, &goal);
                    }
                    (plan, found) => {
                        assert_eq!((plan.err(), found), (Some(Error::Unreachable), None))
                    }
                }
            }
        }
    }
}

#[test]
fn counts_match_the_oeis() {
    let a007664 = [
        1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129, 161, 193, 225, 257, 289,
    ];
    let a007665 = [1, 3, 5, 7, 11, 15, 19, 23, 27, 31, 39, 47, 55, 63, 71, 79];
    let a182058 = [1, 3, 5, 7, 9, 13, 17, 21, 25, 29, 33, 37, 41, 45];
    let a005665 = [1, 5, 15, 43, 119, 327, 895, 2447, 6687, 18271];
    let a005666 = [2, 7, 21, 59, 163, 447, 1223, 3343, 9135, 24959];
    assert_eq!(lengths(&Rules::hanoi(4).unwrap(), 3, 20), a007664);
    assert_eq!(lengths(&Rules::hanoi(5).unwrap(), 4, 16), a007665);
    assert_eq!(lengths(&Rules::hanoi(6).unwrap(), 5, 14), a182058);
    assert_eq!(lengths(&linked(Links::Cycle), 1, 10), a005665);
    assert_eq!(lengths(&linked(Links::Cycle), 2, 10), a005666);
}

#[test]
fn frame_stewart_equals_its_recurrence_and_replays() {
    let mut fewer: Vec<u128> = (0..=60).map(|discs| (1 << discs) - 1).collect();
    for pegs in 4..=12 {
        let rules = Rules::hanoi(pegs).unwrap();
        let mut counts = vec![0, 1];
        for discs in 2..=60 {
            counts.push(
                (1..discs)
                    .map(|top| 2 * counts[top] + fewer[discs - top])
                    .min()
                    .unwrap(),
            );
            let plan = Plan::tower(&rules, discs, 2, 1).unwrap();
            assert_eq!(plan.length(), counts[discs]);
            assert_eq!(
                plan.is_optimal(),
                pegs == 4 || discs <= pegs * (pegs - 1) / 2
            );
            let [start, goal] = [2, 1].map(|peg| Position::tower(pegs, discs, peg).unwrap());
            assert_replays(&plan, &rules, &start, &goal);
        }
        fewer = counts;
    }
}

#[test]
fn frame_stewart_equals_bfs() {
    for (pegs, most) in [(4, 7), (5, 6), (6, 6)] {
        let rules = Rules::hanoi(pegs).unwrap();
        for discs in 1..=most {
            let [start, goal] = [0, 1].map(|peg| Position::tower(pegs, discs, peg).unwrap());
            let plan = Plan::tower(&rules, discs, 0, 1).unwrap();
            assert_eq!(plan.length(), bfs(&rules, &start)[&goal].0);
        }
    }
}

#[test]
fn random_access_and_text_equal_iteration() {
    let format = |text: &mut String, step: Move| text.push_str(&format!("{step:?}\n"));
    for (rules, discs) in [
        (Rules::hanoi(3).unwrap(), 14),
        (Rules::hanoi(4).unwrap(), 55),
        (linked(Links::Cycle), 9),
    ] {
        let plan = Plan::tower(&rules, discs, 0, 2).unwrap();
        let all: Vec<Move> = plan.moves().collect();
        let mut position = plan.position_after(0).unwrap();
        for (&step, number) in all.iter().zip(1..) {
            position.play(&rules, step).unwrap();
            assert_eq!(plan.move_at(number), Some(step));
            assert_eq!(plan.position_after(number).as_ref(), Some(&position));
        }
        assert!(plan.moves().rev().eq(all.iter().rev().copied()));
        for (stepped, skip, take) in [
            (0, 0, usize::MAX),
            (1, 0, 3),
            (3, 2, 5000),
            (1, 4097, 2048),
            (0, 1 << 20, 1),
        ] {
            let mut moves = plan.moves();
            moves.by_ref().take(stepped).for_each(drop);
            moves.skip_moves(skip as u128);
            moves.truncate(take as u128);
            let (mut out, mut expected) = (Vec::new(), String::new());
            let count = moves.write_to(&mut out, format).unwrap();
            all.iter()
                .skip(stepped + skip)
                .take(take)
                .for_each(|&step| format(&mut expected, step));
            assert!(out == expected.as_bytes());
            assert_eq!(count, expected.lines().count() as u128);
        }
    }
}

#[test]
fn large_plans_are_lazy_or_refused() {
    for pegs in [5, 20, 1000] {
        let rules = Rules::hanoi(pegs).unwrap();
        let plan = Plan::tower(&rules, 10_000, 0, 1).unwrap();
        let mut position = plan.position_after(plan.length() - 1000).unwrap();
        let mut moves = plan.moves();
        moves.skip_moves(plan.length() - 1000);
        moves.for_each(|step| assert!(position.play(&rules, step).is_ok()));
        assert_eq!(position, Position::tower(pegs, 10_000, 1).unwrap());
    }
    let refusal = |rules: Rules, discs| Plan::tower(&rules, discs, 0, 1).unwrap_err();
    assert_eq!(refusal(Rules::hanoi(4).unwrap(), 10_000), Error::TooLong);
    assert_eq!(refusal(linked(Links::Row), 50_000), Error::TooLong);
    assert_eq!(
        refusal(linked(Links::Custom(vec![(0, 1)])), 50_000),
        Error::Unreachable
    );
    assert_eq!(refusal(Rules::hanoi(2).unwrap(), 2), Error::Unreachable);
    assert_eq!(
        refusal(Rules::default().with_size_rule(true), 3),
        Error::NoFormula
    );
    assert_eq!(refusal(Rules::pegs(3).unwrap(), 3), Error::NoFormula);
}

#[test]
fn a_hundred_discs_between_points_of_the_classic_path() {
    let tower = hanoi::Tower::new(100).unwrap();
    let (early, late) = (tower.length() / 7, tower.length() / 11 * 9);
    let [start, goal] = [early, late].map(|moves| tower.position_after(moves).unwrap());
    let plan = Plan::solve(&Problem::new(Rules::hanoi(3).unwrap(), start, goal).unwrap()).unwrap();
    assert_eq!(plan.length(), late - early);
    assert_eq!(plan.move_at(1 << 90), tower.move_at(early + (1 << 90)));
}
