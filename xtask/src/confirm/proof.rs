//! Decides whether a bay has a plan within some number of moves, by ever more exact formulas.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Bay;
use super::cnf::Verdict;
use super::formula::Formula;

#[derive(Debug, PartialEq)]
pub enum Answer {
    /// There is no such plan. It took so many formulas.
    None {
        formulas: usize,
    },
    /// A plan, which has been replayed.
    Plan(Vec<(usize, usize)>),
    OutOfTime {
        formulas: usize,
    },
}

pub fn plan_within(bay: &Bay, most_moves: usize, cadical: &Path, time: Duration) -> Result<Answer> {
    let (mut real_moves, began) = (vec![1; bay.stacks.concat().len()], Instant::now());
    let mut formulas = 0;
    loop {
        let Some(left) = time.checked_sub(began.elapsed()) else {
            return Ok(Answer::OutOfTime { formulas });
        };
        let formula = Formula::new(bay, most_moves, &real_moves);
        formulas += 1;
        let model = match formula.cnf.solve(cadical, left.as_secs() + 1)? {
            Verdict::Unsatisfiable => return Ok(Answer::None { formulas }),
            Verdict::OutOfTime => return Ok(Answer::OutOfTime { formulas }),
            Verdict::Satisfiable(model) => model,
        };
        let waiting = formula.waiting(&model);
        if waiting.is_empty() {
            let plan = formula.plan(&model);
            ensure!(
                plan.len() <= most_moves && bay.is_sorted_by(&plan),
                "the formula is wrong: its plan {plan:?} does not replay"
            );
            return Ok(Answer::Plan(plan));
        }
        for container in waiting {
            real_moves[container] += 1;
        }
    }
}

#[test]
#[ignore = "needs CaDiCaL"]
fn the_formula_has_a_plan_just_where_plain_search_does() {
    use disc_plain::{Board, Dice, Row, Rule, Space};

    let (mut refined, time) = (0, Duration::from_secs(600));
    for seed in 0..120 {
        let mut dice = Dice::seeded(seed);
        let stacks = 3 + dice.below(2);
        let board = Board::new(Rule::Free, &dice.rooms(stacks, 4));
        let count = board.rooms.iter().sum::<usize>().saturating_sub(3).min(8);
        let containers: Vec<u8> = (0..count).map(|_| 1 + dice.below(8) as u8).collect();
        let start = dice.deal(&board, &containers);
        let space = Space::up_to_goal(&board, start, Row::is_sorted, usize::MAX).unwrap();
        let Some(minimum @ 1..=12) = space.distances_to(Row::is_sorted)[0] else {
            continue;
        };
        let priorities = |stack: &[u8]| stack.iter().map(|&priority| priority.into()).collect();
        let bay = Bay {
            rooms: board.rooms,
            stacks: start.stacks().map(priorities).collect(),
        };
        let answers = [minimum - 1, minimum]
            .map(|moves| plan_within(&bay, moves as usize, "cadical".as_ref(), time).unwrap());
        let [Answer::None { formulas }, Answer::Plan(_)] = answers else {
            panic!("{start:?} on {:?}: {answers:?}", bay.rooms);
        };
        refined += u32::from(formulas > 1);
    }
    assert!(refined > 5, "{refined}");
}
